"""What goes wrong with a table that was built correctly."""

import errno

from doigt.errors import BadInput
from doigt.language import _
from doigt_sim.bus import Device
from doigt_sim.faults.devices import DropsThresholds
from doigt_sim.faults.target import Target
from doigt_sim.pads import PAD_PF

_ECR, _THRESHOLDS = 0x5E, 0x41
_SHORT_PF = 48_000.0  # reads about 13 counts at the highest charge
_DRIFT_PF_A_SECOND = 0.002  # about 12 counts a minute
_CHATTER_EVERY, _CHATTER_SECONDS = 0.13, 0.04
_NOISE_FACTOR = 25.0  # times the usual noise: enough to cross the default thresholds


def lead_clipped(target: Target) -> None:
    target.copper.shift(PAD_PF)
    target.afterwards(lambda: target.copper.shift(-PAD_PF))


def writes_dropped(target: Target) -> None:
    target.chip.reset()
    replace_chip(target, DropsThresholds(target.chip))


def stock_write(target: Target) -> None:
    """Another program sets a threshold, in the three transfers of the Adafruit driver."""
    for transfer in ((_ECR, 0), (_THRESHOLDS, 12), (_ECR, 0x8F)):
        target.chip.write(bytes(transfer))


def long_hold(target: Target) -> None:
    target.rig.move(target.pad, True)
    target.afterwards(lambda: target.rig.move(target.pad, False))


def slow_press(target: Target) -> None:
    target.set(target.copper, "land_seconds", 0.25, target.copper.land_seconds)


def pad_shorted(target: Target) -> None:
    target.lead.disturb(extra_pf=_SHORT_PF)
    target.afterwards(lambda: target.lead.disturb(extra_pf=0.0))


def every_input_drops(target: Target) -> None:
    """Each input drops by about a finger, as when the chip's supply or ground is disturbed."""

    def load(picofarads: float) -> None:
        for lead in target.chip.leads:
            lead.disturb(extra_pf=lead.extra_pf + picofarads)

    load(target.rig.tabletop.adult_pf)
    target.afterwards(lambda: load(-target.rig.tabletop.adult_pf))


def finger_at_start(target: Target) -> None:
    target.copper.move(True, target.rig.clock.now() - 0.5, 0.01)
    target.chip.reset()
    target.afterwards(lambda: target.rig.move(target.pad, False))


def all_ones(target: Target) -> None:
    target.set(target.rig.bus, "all_ones_rate", 0.2, 0.0)


def all_zeros(target: Target) -> None:
    target.set(target.rig.bus, "zeros_rate", 0.2, 0.0)


def bit_flips(target: Target) -> None:
    target.set(target.rig.bus, "flip_rate", 0.2, 0.0)


def bus_errors(target: Target) -> None:
    target.set(target.rig.bus, "error_rate", 0.1, 0.0)


def bus_lost(target: Target) -> None:
    target.set(target.rig.bus, "error_rate", 1.0, 0.0)


def reset(target: Target) -> None:
    target.chip.reset()


def overcurrent(target: Target) -> None:
    target.chip.trip()


def no_chip(target: Target) -> None:
    target.chip.reset()
    replace_chip(target, None)


def no_edge_detection(target: Target) -> None:
    target.set(target.rig.gpio, "edge_detection", False, True)


def unwritable_directory(target: Target) -> None:
    failure = FileNotFoundError(errno.ENOENT, "No such file or directory", ".lgd-nfy-3")
    target.set(target.rig, "gpio_failure", failure, None)


def noise(target: Target) -> None:
    target.lead.disturb(noise=_NOISE_FACTOR)
    target.afterwards(lambda: target.lead.disturb(noise=1.0))


def drift(target: Target) -> None:
    target.every(1.0, lambda: target.copper.shift(_DRIFT_PF_A_SECOND))


def stall(target: Target) -> None:
    """The processor is busy elsewhere: the chips and the fingers go on."""
    clock = target.rig.clock
    clock.at(clock.now(), lambda: clock.sleep(target.seconds))


def button_chatters(target: Target) -> None:
    """A worn contact opens for a moment, again and again, while it is held."""
    panel = target.rig.buttons
    if target.pad not in panel.wires:
        raise BadInput(_("Pad {pad} has no button.").format(pad=target.pad))
    target.every(_CHATTER_EVERY, lambda: panel.open_briefly(target.pad, _CHATTER_SECONDS))


def replace_chip(target: Target, device: Device | None) -> None:
    """Puts something else, or nothing, at the chip's address."""
    devices = target.rig.bus.devices
    devices.pop(target.address, None)
    if device:
        devices[target.address] = device
    target.afterwards(lambda: devices.update({target.address: target.chip}))

"""What goes wrong with a table that was built correctly."""

import errno

from doigt.errors import BadInput
from doigt.language import _
from doigt_sim.bus import Device
from doigt_sim.mishaps.devices import DropsThresholds
from doigt_sim.mishaps.site import Site
from doigt_sim.pads import PAD_PF

_ECR, _THRESHOLDS = 0x5E, 0x41
_SHORT_PF = 48_000.0  # reads about 13 counts at the highest charge
_DRIFT_PF_A_SECOND = 0.002  # about 12 counts a minute
_CHATTER_EVERY, _CHATTER_SECONDS = 0.13, 0.04
_NOISE_FACTOR = 25.0  # times the usual noise: enough to cross the default thresholds


def lead_clipped(site: Site) -> None:
    site.copper.shift(PAD_PF)
    site.afterwards(lambda: site.copper.shift(-PAD_PF))


def writes_dropped(site: Site) -> None:
    site.chip.reset()
    stand_in(site, DropsThresholds(site.chip))


def stock_write(site: Site) -> None:
    """Another program sets a threshold, in the three transfers of the Adafruit driver."""
    for transfer in ((_ECR, 0), (_THRESHOLDS, 12), (_ECR, 0x8F)):
        site.chip.write(bytes(transfer))


def long_hold(site: Site) -> None:
    site.rig.move(site.pad, True)
    site.afterwards(lambda: site.rig.move(site.pad, False))


def slow_press(site: Site) -> None:
    site.set(site.copper, "land_seconds", 0.25, site.copper.land_seconds)


def pad_shorted(site: Site) -> None:
    site.lead.disturb(extra_pf=_SHORT_PF)
    site.afterwards(lambda: site.lead.disturb(extra_pf=0.0))


def pad_dies(site: Site) -> None:
    """Its lead falls off."""
    lead, pads = site.lead, site.lead.pads
    lead.connect([])
    site.afterwards(lambda: lead.connect(pads))


def every_input_drops(site: Site) -> None:
    """Each input drops by about a finger, as when the chip's supply or ground is disturbed."""

    def load(picofarads: float) -> None:
        for lead in site.chip.leads:
            lead.disturb(extra_pf=lead.extra_pf + picofarads)

    load(site.rig.tabletop.adult_pf)
    site.afterwards(lambda: load(-site.rig.tabletop.adult_pf))


def finger_at_start(site: Site) -> None:
    site.copper.move(True, site.rig.clock.now() - 0.5, 0.01)
    site.chip.reset()
    site.afterwards(lambda: site.rig.move(site.pad, False))


def all_ones(site: Site) -> None:
    site.set(site.rig.bus, "all_ones_rate", 0.2, 0.0)


def all_zeros(site: Site) -> None:
    site.set(site.rig.bus, "zeros_rate", 0.2, 0.0)


def bit_flips(site: Site) -> None:
    site.set(site.rig.bus, "flip_rate", 0.2, 0.0)


def bus_errors(site: Site) -> None:
    site.set(site.rig.bus, "error_rate", 0.1, 0.0)


def bus_lost(site: Site) -> None:
    site.set(site.rig.bus, "error_rate", 1.0, 0.0)


def reset(site: Site) -> None:
    site.chip.reset()


def overcurrent(site: Site) -> None:
    site.chip.trip()


def no_chip(site: Site) -> None:
    site.chip.reset()
    stand_in(site, None)


def no_edge_detection(site: Site) -> None:
    site.set(site.rig.gpio, "edge_detection", False, True)


def unwritable_directory(site: Site) -> None:
    failure = FileNotFoundError(errno.ENOENT, "No such file or directory", ".lgd-nfy-3")
    site.set(site.rig, "gpio_failure", failure, None)


def noise(site: Site) -> None:
    site.lead.disturb(noise=_NOISE_FACTOR)
    site.afterwards(lambda: site.lead.disturb(noise=1.0))


def drift(site: Site) -> None:
    site.every(1.0, lambda: site.copper.shift(_DRIFT_PF_A_SECOND))


def stall(site: Site) -> None:
    """The processor is busy elsewhere: the chips and the fingers go on."""
    clock = site.rig.clock
    clock.at(clock.now(), lambda: clock.sleep(site.seconds))


def button_chatters(site: Site) -> None:
    """A worn contact opens for a moment, again and again, while it is held."""
    panel = site.rig.buttons
    if site.pad not in panel.wires:
        raise BadInput(_("Pad {pad} has no button.").format(pad=site.pad))
    site.every(_CHATTER_EVERY, lambda: panel.open_briefly(site.pad, _CHATTER_SECONDS))


def stand_in(site: Site, device: Device | None) -> None:
    """Puts something else, or nothing, at the chip's address."""
    devices = site.rig.bus.devices
    devices.pop(site.address, None)
    if device:
        devices[site.address] = device
    site.afterwards(lambda: devices.update({site.address: site.chip}))

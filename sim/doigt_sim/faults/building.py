"""What builders get wrong."""

import errno
from functools import partial
from random import Random

from doigt.referee.pads import Pad, other_pad
from doigt_sim.bus import Device, EmulatedBus
from doigt_sim.faults.devices import Mute, Tripping, Twins
from doigt_sim.faults.in_play import replace_chip
from doigt_sim.faults.target import Target
from doigt_sim.pads import FINGER_PF, CopperPad, Lead

_NEXT_GPIO = 22  # header pin 15, one row down from the IRQ pins
_DISPLAY = 0x3D


def i2c_disabled(target: Target) -> None:
    _bus_refuses(target, FileNotFoundError(errno.ENOENT, "No such file or directory"))


def i2c_forbidden(target: Target) -> None:
    _bus_refuses(target, PermissionError(errno.EACCES, "Permission denied"))


def slow_bus(target: Target) -> None:
    target.set(target.rig.bus, "hertz", 100_000, 400_000)


def idle_core(target: Target) -> None:
    """A Pi 3 or Zero 2 W with no `core_freq_min`: its core idles at 250 MHz in place of 400."""
    target.set(target.rig.bus, "core_share", 250 / 400, 1.0)


def fast_bus(target: Target) -> None:
    target.set(target.rig.bus, "hertz", 1_000_000, 400_000)
    target.set(target.rig.bus, "error_rate", 0.03, 0.0)


def no_gpio_library(target: Target) -> None:
    target.set(target.rig, "gpio_failure", ModuleNotFoundError("No module named 'RPi'"), None)


def gpio_forbidden(target: Target) -> None:
    target.set(target.rig, "gpio_failure", PermissionError(errno.EACCES, "Permission denied"), None)
    target.set(target.rig.gpio, "edge_detection", False, True)


def nothing_answers(target: Target) -> None:
    _rewire(target, {})


def sda_grounded(target: Target) -> None:
    _rewire(target, dict.fromkeys(range(0x80), Mute()))


def scl_grounded(target: Target) -> None:
    target.set(target.rig.bus, "jam", OSError(errno.ETIMEDOUT, "Connection timed out"), None)


def chip_on_display_bus(target: Target) -> None:
    rig = target.rig
    bus = rig.buses.get(rig.wiring.display_bus)
    if not isinstance(bus, EmulatedBus):
        bus = rig.buses[rig.wiring.display_bus] = EmulatedBus(rig.clock, Random(0), 100_000)
    bus.devices[target.address] = target.chip
    target.afterwards(lambda: bus.devices.pop(target.address, None))
    replace_chip(target, None)


def display_on_touch_bus(target: Target) -> None:
    _rewire(target, {**target.rig.bus.devices, _DISPLAY: Mute()})


def addr_to_3vo(target: Target) -> None:
    """On a table with one chip."""
    _rewire(target, {0x5B: target.chip})


def addr_to_sda(target: Target) -> None:
    _readdress(target, 0x5C)


def addr_to_scl(target: Target) -> None:
    _readdress(target, 0x5D)


def same_address(target: Target) -> None:
    chips = target.rig.chips
    first = next(iter(chips))
    _rewire(target, {first: Twins(chips[first], chips[target.second_address])})


def wrong_chip(target: Target) -> None:
    replace_chip(target, Mute())


def loose_power(target: Target) -> None:
    target.every(0.4, target.chip.reset)


def rext_shorted(target: Target) -> None:
    target.chip.trip()
    replace_chip(target, Tripping(target.chip))


def irq_unplugged(target: Target) -> None:
    _move_irqs(target, {target.address: None})


def irq_wrong_pin(target: Target) -> None:
    _move_irqs(target, {target.address: _NEXT_GPIO})


def irqs_swapped(target: Target) -> None:
    pins = target.rig.wiring.irq_pins
    _move_irqs(target, {next(iter(target.rig.chips)): pins[1], target.second_address: pins[0]})


def irq_grounded(target: Target) -> None:
    wiring = target.rig.wiring
    pin = wiring.irq_pins[wiring.addresses.index(target.address)]
    _move_irqs(target, {target.address: None})
    target.rig.gpio.pull(pin, True)
    target.afterwards(lambda: target.rig.gpio.pull(pin, False))


def noisy_supply(target: Target) -> None:
    def set_noise(noise: float) -> None:
        for chip in target.rig.chips.values():
            for lead in chip.leads:
                lead.disturb(noise=noise)

    set_noise(12.0)
    target.afterwards(lambda: set_noise(1.0))


def long_lead(target: Target) -> None:
    target.lead.disturb(extra_pf=80.0)
    target.afterwards(lambda: target.lead.disturb(extra_pf=0.0))


def pad_unplugged(target: Target) -> None:
    _reconnect(target, {target.lead: []})


def thick_overlay(target: Target) -> None:
    target.set(target.copper, "finger_pf", FINGER_PF / 5, target.copper.finger_pf)


def damp_pad(target: Target) -> None:
    """The first finger leaves a film of water behind, with as much capacitance as the finger."""
    copper, film = target.copper, CopperPad(rest_pf=0.0)
    touched = copper.down

    def wet() -> None:
        nonlocal touched
        touched |= copper.down
        if touched and not copper.down:
            film.move(True, target.rig.clock.now(), 0.001)

    copper.listeners.append(wet)
    _reconnect(target, {target.lead: [copper, film]})


def pads_bridged(target: Target) -> None:
    both = [target.copper, target.rig.pads[other_pad(target.pad)]]
    _reconnect(target, {target.lead: both, target.lead_of(other_pad(target.pad)): both})


def pads_swapped(target: Target) -> None:
    _shuffle(target, {target.pad: other_pad(target.pad), other_pad(target.pad): target.pad})


def pads_reversed(target: Target) -> None:
    """The chip's leads, clipped on from the wrong end of its row."""
    names = [pad for _number, pad in sorted(target.rig.wiring.pads_on(target.address).items())]
    _shuffle(target, dict(zip(names, reversed(names), strict=True)))


def _bus_refuses(target: Target, error: OSError) -> None:
    rig = target.rig
    rig.buses[rig.wiring.touch_bus] = error
    target.afterwards(lambda: rig.buses.update({rig.wiring.touch_bus: rig.bus}))


def _rewire(target: Target, devices: dict[int, Device]) -> None:
    target.set(target.rig.bus, "devices", devices, target.rig.bus.devices)


def _readdress(target: Target, address: int) -> None:
    others = {a: device for a, device in target.rig.bus.devices.items() if a != target.address}
    _rewire(target, {**others, address: target.chip})


def _move_irqs(target: Target, moves: dict[int, int | None]) -> None:
    rig, before = target.rig, target.rig.irq_wires

    def wire(wires: dict[int, int]) -> None:
        for pin in rig.irq_wires.values():
            rig.gpio.pull(pin, False)
        rig.irq_wires = wires
        for address, pin in wires.items():
            rig.gpio.pull(pin, address in rig.chips and rig.chips[address].irq_low)

    wire({address: pin for address, pin in {**before, **moves}.items() if pin is not None})
    target.afterwards(lambda: wire(before))


def _shuffle(target: Target, moves: dict[Pad, Pad]) -> None:
    _reconnect(target, {target.lead_of(pad): [target.rig.pads[to]] for pad, to in moves.items()})


def _reconnect(target: Target, changes: dict[Lead, list[CopperPad]]) -> None:
    for lead, pads in changes.items():
        target.afterwards(partial(lead.connect, lead.pads))
        lead.connect(pads)

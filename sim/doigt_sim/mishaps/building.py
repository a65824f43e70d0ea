"""What builders get wrong."""

import errno
from functools import partial
from random import Random

from doigt.referee.pads import Pad, other_pad
from doigt_sim.bus import Device, EmulatedBus
from doigt_sim.mishaps.devices import Mute, Tripping, Twins
from doigt_sim.mishaps.in_play import stand_in
from doigt_sim.mishaps.site import Site
from doigt_sim.pads import FINGER_PF, CopperPad, Lead

_NEXT_GPIO = 22  # header pin 15, one row down from the IRQ pins
_DISPLAY = 0x3D


def i2c_disabled(site: Site) -> None:
    _bus_refuses(site, FileNotFoundError(errno.ENOENT, "No such file or directory"))


def i2c_forbidden(site: Site) -> None:
    _bus_refuses(site, PermissionError(errno.EACCES, "Permission denied"))


def slow_bus(site: Site) -> None:
    site.set(site.rig.bus, "hertz", 100_000, 400_000)


def idle_core(site: Site) -> None:
    """A Pi 3 or Zero 2 W with no `core_freq_min`: its core idles at 250 MHz in place of 400."""
    site.set(site.rig.bus, "core_share", 250 / 400, 1.0)


def fast_bus(site: Site) -> None:
    site.set(site.rig.bus, "hertz", 1_000_000, 400_000)
    site.set(site.rig.bus, "error_rate", 0.03, 0.0)


def no_gpio_library(site: Site) -> None:
    site.set(site.rig, "gpio_failure", ModuleNotFoundError("No module named 'RPi'"), None)


def gpio_forbidden(site: Site) -> None:
    site.set(site.rig, "gpio_failure", PermissionError(errno.EACCES, "Permission denied"), None)
    site.set(site.rig.gpio, "edge_detection", False, True)


def nothing_answers(site: Site) -> None:
    _rewire(site, {})


def sda_grounded(site: Site) -> None:
    _rewire(site, dict.fromkeys(range(0x80), Mute()))


def scl_grounded(site: Site) -> None:
    site.set(site.rig.bus, "jam", OSError(errno.ETIMEDOUT, "Connection timed out"), None)


def chip_on_display_bus(site: Site) -> None:
    rig = site.rig
    bus = rig.buses.get(rig.wiring.display_bus)
    if not isinstance(bus, EmulatedBus):
        bus = rig.buses[rig.wiring.display_bus] = EmulatedBus(rig.clock, Random(0), 100_000)
    bus.devices[site.address] = site.chip
    site.afterwards(lambda: bus.devices.pop(site.address, None))
    stand_in(site, None)


def display_on_touch_bus(site: Site) -> None:
    _rewire(site, {**site.rig.bus.devices, _DISPLAY: Mute()})


def addr_to_3vo(site: Site) -> None:
    """On a table with one chip."""
    _rewire(site, {0x5B: site.chip})


def addr_to_sda(site: Site) -> None:
    _readdress(site, 0x5C)


def addr_to_scl(site: Site) -> None:
    _readdress(site, 0x5D)


def same_address(site: Site) -> None:
    chips = site.rig.chips
    first = next(iter(chips))
    _rewire(site, {first: Twins(chips[first], chips[site.second_address])})


def wrong_chip(site: Site) -> None:
    stand_in(site, Mute())


def loose_power(site: Site) -> None:
    site.every(0.4, site.chip.reset)


def rext_shorted(site: Site) -> None:
    site.chip.trip()
    stand_in(site, Tripping(site.chip))


def irq_unplugged(site: Site) -> None:
    _move_irqs(site, {site.address: None})


def irq_wrong_pin(site: Site) -> None:
    _move_irqs(site, {site.address: _NEXT_GPIO})


def irqs_swapped(site: Site) -> None:
    pins = site.rig.wiring.irq_pins
    _move_irqs(site, {next(iter(site.rig.chips)): pins[1], site.second_address: pins[0]})


def irq_grounded(site: Site) -> None:
    wiring = site.rig.wiring
    pin = wiring.irq_pins[wiring.addresses.index(site.address)]
    _move_irqs(site, {site.address: None})
    site.rig.gpio.pull(pin, True)
    site.afterwards(lambda: site.rig.gpio.pull(pin, False))


def noisy_supply(site: Site) -> None:
    def set_noise(noise: float) -> None:
        for chip in site.rig.chips.values():
            for lead in chip.leads:
                lead.disturb(noise=noise)

    set_noise(12.0)
    site.afterwards(lambda: set_noise(1.0))


def long_lead(site: Site) -> None:
    site.lead.disturb(extra_pf=80.0)
    site.afterwards(lambda: site.lead.disturb(extra_pf=0.0))


def pad_unplugged(site: Site) -> None:
    _reconnect(site, {site.lead: []})


def thick_overlay(site: Site) -> None:
    site.set(site.copper, "finger_pf", FINGER_PF / 5, site.copper.finger_pf)


def damp_pad(site: Site) -> None:
    """The first finger leaves a film of water behind, which weighs as much as it did."""
    copper, film = site.copper, CopperPad(rest_pf=0.0)
    touched = copper.down

    def wet() -> None:
        nonlocal touched
        touched |= copper.down
        if touched and not copper.down:
            film.move(True, site.rig.clock.now(), 0.001)

    copper.listeners.append(wet)
    _reconnect(site, {site.lead: [copper, film]})


def pads_bridged(site: Site) -> None:
    both = [site.copper, site.rig.pads[other_pad(site.pad)]]
    _reconnect(site, {site.lead: both, site.lead_of(other_pad(site.pad)): both})


def pads_swapped(site: Site) -> None:
    _shuffle(site, {site.pad: other_pad(site.pad), other_pad(site.pad): site.pad})


def pads_reversed(site: Site) -> None:
    """The chip's leads, clipped on from the wrong end of its row."""
    names = [pad for _number, pad in sorted(site.rig.wiring.pads_on(site.address).items())]
    _shuffle(site, dict(zip(names, reversed(names), strict=True)))


def _bus_refuses(site: Site, error: OSError) -> None:
    rig = site.rig
    rig.buses[rig.wiring.touch_bus] = error
    site.afterwards(lambda: rig.buses.update({rig.wiring.touch_bus: rig.bus}))


def _rewire(site: Site, devices: dict[int, Device]) -> None:
    site.set(site.rig.bus, "devices", devices, site.rig.bus.devices)


def _readdress(site: Site, address: int) -> None:
    others = {a: device for a, device in site.rig.bus.devices.items() if a != site.address}
    _rewire(site, {**others, address: site.chip})


def _move_irqs(site: Site, moves: dict[int, int | None]) -> None:
    rig, before = site.rig, site.rig.irq_wires

    def wire(wires: dict[int, int]) -> None:
        for pin in rig.irq_wires.values():
            rig.gpio.pull(pin, False)
        rig.irq_wires = wires
        for address, pin in wires.items():
            rig.gpio.pull(pin, address in rig.chips and rig.chips[address].irq_low)

    wire({address: pin for address, pin in {**before, **moves}.items() if pin is not None})
    site.afterwards(lambda: wire(before))


def _shuffle(site: Site, moves: dict[Pad, Pad]) -> None:
    _reconnect(site, {site.lead_of(pad): [site.rig.pads[to]] for pad, to in moves.items()})


def _reconnect(site: Site, changes: dict[Lead, list[CopperPad]]) -> None:
    for lead, pads in changes.items():
        site.afterwards(partial(lead.connect, lead.pads))
        lead.connect(pads)

"""Follows a chip's IRQ wire, by making the chip pull it with no finger."""

from collections.abc import Collection
from contextlib import ExitStack, suppress

from doigt.board.hardware import Gpio
from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.wiring import ELECTRODES, Thresholds, Wiring, hexadecimal
from doigt.checks.finding import Finding, Status, header_pin
from doigt.checks.probe import snapshot
from doigt.checks.problems import PROBLEMS
from doigt.language import _

_FREE_GPIOS = (4, 5, 6, 13, 16, 17, 22, 25, 26, 27)  # no other part of the kit drives these
_NEVER_TOUCHED = dict.fromkeys(range(ELECTRODES), Thresholds(200, 150))


def check_irq(
    chip: Chip, chips: list[Chip], gpio: Gpio | None, wiring: Wiring, lit: Collection[int]
) -> Finding:
    """Finds which pin the chip's IRQ wire reaches. `chips` are all those that work."""
    wanted = {*_FREE_GPIOS, *wiring.irq_pins} - {wiring.piezo_pin, *lit}
    with ExitStack() as borrowed:  # play may follow, and cannot watch a pin that is still held
        pins = _pulled_up(gpio, wanted, borrowed) if gpio else []
        return _follow(chip, chips, gpio, pins, wiring)


def _follow(chip: Chip, chips: list[Chip], gpio: Gpio, pins: list[int], wiring: Wiring) -> Finding:
    at = hexadecimal(chip.address)
    name = f"irq {at}"
    expected = dict(zip(wiring.addresses, wiring.irq_pins, strict=False)).get(chip.address)
    if expected is None:
        return Finding(name, Status.ABSENT, _("The settings give it no IRQ pin, so it is polled."))
    unknown = Finding(name, Status.UNKNOWN, _("The IRQ wire cannot be tested."))
    if expected not in pins:
        return unknown
    try:
        for each in chips:
            each.start(_NEVER_TOUCHED, each.tuning())  # so that no finger or noise pulls a line
        tuning = chip.tuning()
        before = _levels(gpio, pins)
        chip.feign_touch()
        during = _levels(gpio, pins)
        feigned = snapshot(chip).touched
        after = _levels(gpio, pins)
        chip.start(_NEVER_TOUCHED, tuning)
    except OSError:
        return unknown
    if not feigned:
        return unknown
    pulled = [pin for pin, high in after.items() if high and before[pin] and not during[pin]]
    values = {"address": at, "pin": header_pin(expected)}
    if expected in pulled:
        return Finding(name, Status.GOOD, _("IRQ reaches pin {pin}.").format(**values))
    if not pulled:
        always_low = not (before[expected] or after[expected])
        return (PROBLEMS["irq_low"] if always_low else PROBLEMS["no_irq"]).found(name, (), **values)
    swapped = pulled[0] in wiring.irq_pins
    problem = PROBLEMS["irqs_swapped"] if swapped else PROBLEMS["irq_wrong_pin"]
    return problem.found(name, (), found=header_pin(pulled[0]), **values)


def _pulled_up(gpio: Gpio, pins: Collection[int], borrowed: ExitStack) -> list[int]:
    """Sets up these pins as inputs, and returns those that are free and can be read."""
    usable = []
    for pin in sorted(pins):
        with suppress(Exception):  # lgpio raises a class of its own
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
            borrowed.callback(gpio.cleanup, pin)
            gpio.input(pin)
            usable.append(pin)
    return usable


def _levels(gpio: Gpio, pins: list[int]) -> dict[int, bool]:
    return {pin: bool(gpio.input(pin)) for pin in pins}

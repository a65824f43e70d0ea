"""Whether the memory card suits the kit. It gives pins to the screen and the amplifier at boot."""

from collections.abc import Collection, Iterator

from doigt.board.kits import KITS
from doigt.board.pins import AMPLIFIER_PINS, SCREEN_PINS
from doigt.board.remedies import prepare_for
from doigt.checks.finding import Finding, header_pin
from doigt.checks.problems import PROBLEMS
from doigt.files.settings import Settings

_NAME = "memory card"
_PINS = {"screen": SCREEN_PINS, "amplifier": AMPLIFIER_PINS}


def check_memory_card(settings: Settings, buses: Collection[str] | None) -> Iterator[Finding]:
    """`buses` are those that the card sets up, if that is known."""
    wiring, kit = settings.wiring, settings.kit
    if buses is None:
        return
    if wiring.sensor == "buttons":
        held = {pin for bus in buses for pin in _PINS.get(bus, ())}
        if taken := sorted(map(header_pin, held.intersection(wiring.button_pins.values()))):
            pins = ", ".join(map(str, taken))
            yield PROBLEMS["pins_taken"].found(_NAME, pins=pins, remedy=prepare_for("buttons"))
    elif kit:
        if KITS[kit].display and settings.parts.display and "screen" not in buses:
            yield PROBLEMS["no_screen_bus"].found(_NAME, remedy=prepare_for(kit))
        if KITS[kit].amplifier and settings.parts.speaker and "amplifier" not in buses:
            yield PROBLEMS["no_amplifier"].found(_NAME, remedy=prepare_for(kit))

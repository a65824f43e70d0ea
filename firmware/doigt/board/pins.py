"""Which pins may be driven. A pin driven high is shorted by a button that is wired to it."""

from collections.abc import Collection

from doigt.board.wiring import Wiring

AMPLIFIER_PINS = (18, 19, 20, 21)  # I2S
SCREEN_PINS = (23, 24)


def may_drive(pins: Collection[int], wiring: Wiring, chip_answered: bool) -> bool:
    """Whether no button can be on these pins. The kit may be wrong, so a chip must answer."""
    if wiring.sensor == "buttons":
        return set(pins).isdisjoint(wiring.button_pins.values())
    return chip_answered

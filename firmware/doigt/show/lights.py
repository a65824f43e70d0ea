"""A coloured LED for each pad."""

from doigt.board.parts.leds import Colour, Leds
from doigt.language import N_
from doigt.referee.pads import Pad, is_right
from doigt.show.looks import shown
from doigt.show.signs import Signboard


class Lights(Signboard):
    name = N_("the lights")

    def __init__(self, leds: Leds) -> None:
        super().__init__()
        self._leds = leds
        self._lit: dict[Pad, Colour] = {}

    def tick(self, now: float) -> float | None:
        signs, due = self.signs(now)
        lit = {}
        for pad, sign in signs.items():
            lit[pad], until = shown((is_right(pad) and sign.on_the_right) or sign.coloured, now)
            due = min(due, until)
        if lit != self._lit:
            self._lit = lit
            self._leds.show(lit)
        return due

    def close(self) -> None:
        self._leds.close()

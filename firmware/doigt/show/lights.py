"""A coloured LED for each pad. Every meaning has a rhythm of its own as well as a colour."""

from math import inf

from doigt.board.parts.leds import DARK, Colour, Leds
from doigt.language import N_
from doigt.referee.pads import Pad, is_right
from doigt.runtime.ports import Output
from doigt.show.rhythm import Rhythm, blink, flashes, shown, steady
from doigt.show.signs import Sign, Signboard
from doigt.table.events import Event
from doigt.table.view import View

WHITE, FAINT = (110, 110, 110), (14, 14, 14)
GREEN, DIM_GREEN = (0, 150, 20), (0, 40, 5)
BLUE, DIM_BLUE = (0, 50, 220), (0, 12, 60)
AMBER, GOLD = (170, 70, 0), (220, 150, 0)
RED, VIOLET = (200, 0, 0), (130, 0, 170)

Look = Rhythm[Colour]

FREE: Look = ((FAINT, 0.25), (DARK, 1.75))
CALLER = flashes(BLUE, DIM_BLUE, 2)
AWAITED = blink(AMBER, DARK, 0.5)
BROKEN = flashes(RED, DARK, 3)
FAULTS: dict[Sign, Look] = {
    Sign.EARLY: blink(RED, DARK, 0.125),
    Sign.LATE: ((VIOLET, 0.8), (DARK, 0.2)),
    Sign.RETURNED: flashes(AMBER, DARK, 2),
}


def _to_and_fro(left: Colour, right: Colour, seconds: float) -> tuple[Look, Look]:
    return blink(left, DARK, seconds), blink(DARK, right, seconds)


_ON_BOTH_PADS: dict[Sign, Look] = {
    **FAULTS,
    **dict.fromkeys((Sign.DOWN, Sign.YES, Sign.JOINED, Sign.TO_HOLD), steady(GREEN)),
    **dict.fromkeys((Sign.TICK, Sign.CALLERS_TICK, Sign.HOLD, Sign.CLAIMED), steady(WHITE)),
    **dict.fromkeys((Sign.NEXT_CALLER, Sign.CALLER, Sign.TO_TAP), CALLER),
    Sign.READY: steady(DIM_GREEN),
    Sign.FREE: FREE,
    Sign.BOT: steady(DIM_BLUE),
    Sign.PAUSED: blink(DIM_BLUE, DARK, 1.0),
    Sign.NO: steady(RED),
    Sign.CALLING: steady(BLUE),
    Sign.AWAITED: AWAITED,
    Sign.CALLER_AWAITED: ((AMBER, 0.5), (BLUE, 0.1), (DARK, 0.1), (BLUE, 0.1), (DARK, 0.2)),
    Sign.BROKEN: BROKEN,
    Sign.ROBBED: steady(VIOLET),
}
LOOKS = {sign: (look, look) for sign, look in _ON_BOTH_PADS.items()} | {
    Sign.STEERING: (steady(DIM_BLUE), steady(GREEN)),
    Sign.TO_VOTE: _to_and_fro(RED, GREEN, 0.5),
    Sign.CROWDED: _to_and_fro(AMBER, AMBER, 0.25),
    Sign.SCORER: _to_and_fro(GREEN, GREEN, 0.125),
    Sign.WINNER: _to_and_fro(GOLD, GOLD, 0.2),
}


class Lights(Output):
    name = N_("the lights")

    def __init__(self, leds: Leds) -> None:
        self._leds = leds
        self._signboard = Signboard()
        self._lit: dict[Pad, Colour] = {}

    def handle(self, event: Event, view: View) -> None:
        self._signboard.handle(event, view)

    def tick(self, now: float) -> float | None:
        signs, due = self._signboard.signs(now)
        lit = {}
        for pad, sign in signs.items():
            lit[pad], until = shown(LOOKS[sign][is_right(pad)], now)
            due = min(due, until)
        if lit != self._lit:
            self._lit = lit
            self._leds.show(lit)
        return None if due == inf else due

    def close(self) -> None:
        self._leds.close()

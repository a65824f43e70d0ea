"""One plain LED a seat, with few enough rhythms for a child to learn."""

from math import inf
from typing import Protocol

from doigt.language import N_
from doigt.referee.pads import seat_of
from doigt.runtime.ports import Output
from doigt.show.rhythm import Rhythm, blink, flashes, shown, steady
from doigt.show.signs import Sign, Signboard
from doigt.table.events import Event
from doigt.table.view import View

OFF = steady(False)
YOURS = steady(True)  # your call, your seat, your menu
FREE: Rhythm[bool] = ((True, 0.05), (False, 1.95))
AWAITED = blink(True, False, 0.5)
TAP = flashes(True, False, 2)
WRONG = blink(True, False, 0.06)
WON: Rhythm[bool] = ((True, 0.28), (False, 0.06))

_MEANINGS = {
    # The caller's light winks on each tick, while the others flash.
    OFF: (
        Sign.READY,
        Sign.DOWN,
        Sign.ROBBED,
        Sign.CALLERS_TICK,
        Sign.NO,
        Sign.YES,
        Sign.NEXT_CALLER,
    ),
    YOURS: (
        Sign.JOINED,
        Sign.BOT,
        Sign.STEERING,
        Sign.CALLER,
        Sign.CALLING,
        Sign.TICK,
        Sign.HOLD,
        Sign.TO_HOLD,
    ),
    FREE: (Sign.FREE, Sign.PAUSED),
    AWAITED: (Sign.AWAITED, Sign.CALLER_AWAITED, Sign.TO_VOTE),
    TAP: (Sign.TO_TAP,),
    WRONG: (Sign.CROWDED, Sign.EARLY, Sign.LATE, Sign.RETURNED, Sign.BROKEN),
    WON: (Sign.CLAIMED, Sign.SCORER, Sign.WINNER),
}
RHYTHMS = {sign: rhythm for rhythm, signs in _MEANINGS.items() for sign in signs}


_NAMES = {YOURS: "on", FREE: "free", AWAITED: "awaited", TAP: "tap", WRONG: "wrong", WON: "won"}


def by_seat(signs: dict[str, Sign]) -> dict[int, str]:
    """What each seat's light says, unless it is off."""
    urgent = {seat_of(pad): signs[pad] for pad in sorted(signs, key=signs.__getitem__)}
    rhythms = {seat: RHYTHMS[urgent[seat]] for seat in sorted(urgent)}
    return {seat: _NAMES[each] for seat, each in rhythms.items() if each in _NAMES}


class Lamps(Protocol):
    def show(self, lit: frozenset[int]) -> None:
        """The seats whose light is on."""

    def close(self) -> None: ...


class SeatLights(Output):
    name = N_("the seat lights")

    def __init__(self, lamps: Lamps) -> None:
        self._lamps = lamps
        self._signboard = Signboard()
        self._lit = frozenset[int]()

    def handle(self, event: Event, view: View) -> None:
        self._signboard.handle(event, view)

    def tick(self, now: float) -> float | None:
        signs, due = self._signboard.signs(now)
        most_urgent = {seat_of(pad): signs[pad] for pad in sorted(signs, key=signs.__getitem__)}
        states = {seat: shown(RHYTHMS[sign], now) for seat, sign in most_urgent.items()}
        lit = frozenset(seat for seat, (on, _until) in states.items() if on)
        if lit != self._lit:
            self._lit = lit
            self._lamps.show(lit)
        due = min([due, *(until for _on, until in states.values())])
        return None if due == inf else due

    def close(self) -> None:
        self._lamps.close()

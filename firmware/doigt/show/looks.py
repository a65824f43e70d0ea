"""How each sign looks, in colour and on a plain light. `signs` says which is shown when."""

from math import inf
from typing import NamedTuple, TypeVar

from doigt.board.parts.leds import DARK, Colour

State = TypeVar("State")
Rhythm = tuple[tuple[State, float], ...]  # states in turn, each for so many seconds, for ever

WHITE, FAINT = (110, 110, 110), (14, 14, 14)
GREEN, DIM_GREEN = (0, 150, 20), (0, 40, 5)
BLUE, DIM_BLUE = (0, 50, 220), (0, 12, 60)
AMBER, GOLD = (170, 70, 0), (220, 150, 0)
RED, VIOLET = (200, 0, 0), (130, 0, 170)


def _steady(state: State) -> Rhythm[State]:
    return ((state, inf),)


def _blink(on: State, off: State, seconds: float) -> Rhythm[State]:
    return ((on, seconds), (off, seconds))


def _flashes(on: State, off: State, a_second: int) -> Rhythm[State]:
    return (*_blink(on, off, 0.1) * a_second, (off, 1 - 0.2 * a_second))


def shown(rhythm: Rhythm[State], now: float) -> tuple[State, float]:
    """The state now, and when it next changes. All rhythms keep step with the clock."""
    now += 1e-6  # never a hair before the change that woke us
    into = now % sum(seconds for _state, seconds in rhythm)
    for state, seconds in rhythm:
        into -= seconds
        if into < 0:
            return state, now - into
    return rhythm[0][0], now + rhythm[0][1]


# A plain light has few enough rhythms for a child to learn. The more urgent come later.
PLAIN = {
    "off": _steady(False),
    "free": ((True, 0.05), (False, 1.95)),
    "on": _steady(True),  # your call, your seat
    "tap": _flashes(True, False, 2),
    "awaited": _blink(True, False, 0.5),
    "wrong": _blink(True, False, 0.06),
    "won": ((True, 0.28), (False, 0.06)),
}


class Sign(NamedTuple):
    plain: str  # a key of PLAIN
    coloured: Rhythm[Colour]
    on_the_right: Rhythm[Colour] | None = None  # where that pad's differs


def _to_and_fro(plain: str, left: Colour, right: Colour, seconds: float) -> Sign:
    return Sign(plain, _blink(left, DARK, seconds), _blink(DARK, right, seconds))


FREE = Sign("free", ((FAINT, 0.25), (DARK, 1.75)))
PAUSED = Sign("free", _blink(DIM_BLUE, DARK, 1.0))
BOT = Sign("on", _steady(DIM_BLUE))
JOINED = TO_HOLD = Sign("on", _steady(GREEN))
IN_THE_MENU = Sign("tap", _steady(DIM_BLUE), _steady(GREEN))
READY = Sign("off", _steady(DIM_GREEN))
CALLER = Sign("on", _flashes(BLUE, DIM_BLUE, 2))
NEXT_CALLER = CALLER._replace(plain="off")  # with no count-in, until the table is armed
TO_TAP = CALLER._replace(plain="tap")
CALLING = Sign("on", _steady(BLUE))
TICK = HOLD = Sign("on", _steady(WHITE))
CALLERS_TICK = TICK._replace(plain="off")  # the caller's light winks, while the others flash
COUNTED = YES = Sign("off", _steady(GREEN))
NO = Sign("off", _steady(RED))
TO_VOTE = _to_and_fro("awaited", RED, GREEN, 0.5)
AWAITED = Sign("awaited", _blink(AMBER, DARK, 0.5))
CALLER_AWAITED = Sign("awaited", ((AMBER, 0.5), (BLUE, 0.1), (DARK, 0.1), (BLUE, 0.1), (DARK, 0.2)))
CROWDED = _to_and_fro("wrong", AMBER, AMBER, 0.25)
BROKEN = Sign("wrong", _flashes(RED, DARK, 3))
FAULTS = {
    "early": Sign("wrong", _blink(RED, DARK, 0.125)),
    "late": Sign("wrong", ((VIOLET, 0.8), (DARK, 0.2))),
    "returned": Sign("wrong", _flashes(AMBER, DARK, 2)),
}
CLAIMED = Sign("won", _steady(WHITE))
SCORER = _to_and_fro("won", GREEN, GREEN, 0.125)
ROBBED = Sign("off", _steady(VIOLET))
WINNER = _to_and_fro("won", GOLD, GOLD, 0.2)

"""A light's rhythm: states in turn, each for so many seconds, for ever."""

from math import inf
from typing import TypeVar

State = TypeVar("State")
Rhythm = tuple[tuple[State, float], ...]


def steady(state: State) -> Rhythm[State]:
    return ((state, inf),)


def blink(on: State, off: State, seconds: float) -> Rhythm[State]:
    return ((on, seconds), (off, seconds))


def flashes(on: State, off: State, times: int) -> Rhythm[State]:
    """So many in each second."""
    return (*blink(on, off, 0.1) * times, (off, 1 - 0.2 * times))


def shown(rhythm: Rhythm[State], now: float) -> tuple[State, float]:
    """The state now, and when it next changes. All rhythms keep step with the clock."""
    period = sum(seconds for _state, seconds in rhythm)
    if period == inf:
        return rhythm[0][0], inf
    into = (now + 1e-6) % period  # never a hair before the change that woke us
    for state, seconds in rhythm:
        into -= seconds
        if into < 0:
            return state, now + 1e-6 - into
    return rhythm[0][0], now + rhythm[0][1]

"""The mix for one card between two players, who have two fingers each.

The cards won are not the whole payoff. A miss lets the opponent call for this card, a hit lets them
call for a fresh one, and a card on top of a pile can be stolen. So value iteration works out, for
each round, the lead in cards that its announcer can expect.
Unseen cards are taken to be those of the default deck.
"""

from collections import defaultdict
from functools import cache
from itertools import product
from typing import NamedTuple

from doigt.game import Kind, default_deck, highest_call
from doigt_sim.bots.chances import best
from doigt_sim.bots.situation import Plan, Stakes

Top = int | None  # the call that takes a card; None if there is no such card or call

_CALLS = range(highest_call(2) + 1)
_FINGERS = range(3)
_TOPS = (*_CALLS, None)
_DOUBLE_HITS = 3 / 4
_SWEEPS = 20
_OPPONENT = 2  # any seat will do


class _Round(NamedTuple):
    double: bool
    robs: bool
    draw_top: Top  # if the card can take it
    own: Top
    theirs: Top


class _Values:
    def __init__(self) -> None:
        odds: defaultdict[tuple[bool, bool, Top], float] = defaultdict(float)
        for kind in Kind:
            about, piles = kind.about, kind.about.exposes((_OPPONENT,))
            odds[about.double, _OPPONENT in piles, None] += 0  # so that every kind gets a value
            tops = _CALLS if "draw" in piles else (None,)
            for top in tops:
                chance = about.share / len(default_deck(2)) / len(tops)
                odds[about.double, _OPPONENT in piles, top] += chance
        self._rounds: defaultdict[_Round, float] = defaultdict(float)
        self._openings: defaultdict[tuple[Top | str, Top | str], float] = defaultdict(float)
        for _ in range(_SWEEPS):
            for own, theirs in product(_TOPS, repeat=2):
                rounds = {_Round(*card, own, theirs): chance for card, chance in odds.items()}
                self._rounds.update({one: self._value(one) for one in rounds})
                self._openings[own, theirs] = sum(c * self._rounds[r] for r, c in rounds.items())
            for top in _TOPS:
                self._openings[top, "unseen"] = _mean([self._openings[top, c] for c in _CALLS])
                self._openings["unseen", top] = _mean([self._openings[c, top] for c in _CALLS])

    def worths(self, round_: _Round) -> list[float]:
        """How much better a hit on each call is than a miss."""
        double, robs, draw_top, _, theirs = round_
        hits = []
        for call in _CALLS:
            drawn, stolen = call == draw_top, robs and call == theirs
            tops = "unseen" if stolen else theirs, call if drawn or stolen else "unseen"
            hits.append(1 + double + drawn + 2 * stolen - self._openings[tops])
        miss = self._miss(round_)
        return [hit - miss for hit in hits]

    def _miss(self, round_: _Round) -> float:
        return -self._rounds[round_._replace(own=round_.theirs, theirs=round_.own)]

    def _value(self, round_: _Round) -> float:
        worths = self.worths(round_)
        if round_.double:
            return self._miss(round_) + _DOUBLE_HITS * worths[0]
        return self._miss(round_) + 1 / sum(_weights(worths))


_values = cache(_Values)


def against_one(stakes: Stakes) -> tuple[list[list[Plan]], dict[int, float]]:
    """The best plans for each guess, and its odds: the same for guessing it and for playing it."""
    round_ = _Round(False, bool(stakes.exposed), stakes.draw_top, *stakes.duel_tops)
    worths = _values().worths(round_)
    richest: list[list[Plan]] = [
        best([(guess + own, (own,)) for own in _FINGERS], lambda plan: worths[plan[0]])
        for guess in _FINGERS
    ]
    weights = _weights(worths)
    return richest, {guess: weight / sum(weights) for guess, weight in enumerate(weights)}


def _weights(worths: list[float]) -> list[float]:
    return [1 / max(worths[guess : guess + len(_FINGERS)]) for guess in _FINGERS]


def _mean(values: list[float]) -> float:
    return sum(values) / len(values)

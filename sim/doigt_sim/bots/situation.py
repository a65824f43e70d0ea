"""One call as a bot sees it: public facts only."""

from collections.abc import Mapping
from functools import cache, cached_property
from itertools import product

from msgspec import Struct

from doigt.game import Game, Kind, highest_call
from doigt.table.view import View

Fingers = tuple[int, ...]  # how many are left down, on each card
Plan = tuple[int, Fingers]  # an announcer's call and own fingers


class Stakes(Struct, frozen=True, cache_hash=True, dict=True):
    """What a call can win and lose. It names no seat, so that its solution can be cached."""

    opponents: int
    double: bool
    draw_top: int | None = None  # the call that would also win the draw pile's card
    exposed: tuple[int | None, ...] = ()  # the call that would rob each opponent, clockwise
    duel_tops: tuple[int | None, int | None] = (None, None)  # two players': announcer's first
    leans_low: bool = False  # which of two mirror-image mixes all the bots use

    @property
    def highest_call(self) -> int:
        return highest_call(self.opponents + 1, self.double)

    @property
    def moves(self) -> tuple[Fingers, ...]:
        """What one player can do."""
        return _moves(self.opponents, self.double)

    @property
    def plans(self) -> list[Plan]:
        return list(product(range(self.highest_call + 1), self.moves))

    @cached_property
    def richest_plans(self) -> list[list[Plan]]:
        """On one card, for each number of opposing fingers: the calls worth most that hit it."""
        worths = [self.worth(call) for call in range(self.highest_call + 1)]
        fingers = len(self.moves) - 1
        return [
            [
                (guess + own, (own,))
                for own in range(fingers + 1)
                if worths[guess + own] == max(worths[guess : guess + fingers + 1])
            ]
            for guess in range(self.opponents * fingers + 1)
        ]

    @cached_property
    def worths(self) -> tuple[float, ...]:
        return tuple(self.worth(plans[0][0]) for plans in self.richest_plans)

    def cards(self, call: int) -> int:
        return 1 + self.double + (call == self.draw_top) + self.exposed.count(call)

    def worth(self, call: int) -> float:
        """How far a hit moves the announcer ahead of the average opponent."""
        return self.cards(call) + self.exposed.count(call) / self.opponents

    def cost(self, call: int, opponent: int) -> float:
        """How far a hit leaves this opponent, counted clockwise from 0, behind the others."""
        robbed = bool(self.exposed) and self.exposed[opponent] == call
        others_gain = self.cards(call) - self.exposed.count(call) + robbed
        return robbed + others_gain / self.opponents


class Situation(Struct, frozen=True):
    announcer: int | None  # None when the cards are the box's
    opponents: tuple[int, ...]  # clockwise from the announcer
    stakes: Stakes


def in_game(game: Game) -> Situation:
    opponents, kind = game.opponents, game.in_play[0].kind
    tops: Mapping[int, str] = {}
    if kind.about.exposes(opponents) not in ((), ("draw",)) or len(opponents) == 1:
        tops = {s: pile[0].label for s, pile in zip(game.seats, game.piles, strict=True) if pile}
    draw_top = game.draw_pile[0].label if game.draw_pile else None
    return _situation(game.announcer, opponents, kind, len(game.draw_pile), draw_top, tops)


def in_view(view: View) -> Situation:
    seats = [seat.seat for seat in view.seats]
    if view.announcer is None or view.card is None:
        stakes = Stakes(max(1, len(seats) - 1), double=len(view.pads) > len(seats))
        return Situation(None, tuple(seats), stakes)
    position = seats.index(view.announcer)
    opponents = (*seats[position + 1 :], *seats[:position])
    tops = {seat.seat: seat.top for seat in view.seats if seat.top}
    return _situation(view.announcer, opponents, view.card, view.draw_size, view.draw_top, tops)


def _situation(
    announcer: int,
    opponents: tuple[int, ...],
    kind: Kind,
    draw_size: int,
    draw_top: str | None,
    tops: Mapping[int, str],
) -> Situation:
    count = len(opponents)
    about = kind.about
    calls, piles = _calls_by_back(count, about.double), about.exposes(opponents)
    robs = not set(piles).isdisjoint(opponents)
    exposed = [calls.get(tops.get(s)) if s in piles else None for s in opponents] if robs else ()
    stakes = Stakes(
        opponents=count,
        double=about.double,
        draw_top=calls.get(draw_top) if "draw" in piles else None,
        exposed=tuple(exposed),
        duel_tops=(calls.get(tops.get(announcer)), calls.get(tops.get(opponents[0])))
        if count == 1
        else (None, None),
        leans_low=(announcer + draw_size) % 2 == 0,
    )
    return Situation(announcer, opponents, stakes)


@cache
def _calls_by_back(opponents: int, double: bool) -> dict[str | None, int]:
    highest = highest_call(opponents + 1, double)
    return {"+": highest, **{str(call): call for call in range(highest + 1)}}


@cache
def _moves(opponents: int, double: bool) -> tuple[Fingers, ...]:
    if double:
        return tuple(product((0, 1), repeat=2))
    return ((0,), (1,), (2,)) if opponents == 1 else ((0,), (1,))

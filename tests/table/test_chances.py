"""The figures of docs/rules.md, and the fairness of faults, through referee and game together."""

from collections import Counter
from fractions import Fraction
from itertools import compress, product
from math import comb
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from doigt.game import Card, Kind, deal, default_deck, shuffled
from doigt.referee.pads import seat_of
from doigt.referee.readiness import readiness
from doigt.referee.reading import read
from doigt.referee.timing import DEFAULT_TIMING
from doigt.table.match import Call, stance_of
from tests.game.test_verdict import WORTH_TO_THE_ANNOUNCER

BEST = {
    Kind.RED: "1/2 1/2 3/8 3/8 5/16 5/16 35/128",
    Kind.DOUBLE: "3/4 3/4 39/64 39/64 135/256 135/256 7735/16384",
}


def layout_of(game):
    return readiness(game.seats, stance_of(game), down=()).layout


def judged(game, number, reading):
    return Call(game.announcer, number, "key", DEFAULT_TIMING, reading).outcome


def hit_chances(players, kind):
    """For each way in which the announcer can move, and each call."""
    game = deal(range(1, players + 1), (Card(kind, 0),) * 10, first=1)
    layout = layout_of(game)
    own = [pad for card in layout for pad in card if seat_of(pad) == 1]
    others = [[pad for pad in card if pad not in own] for card in layout]
    hits = Counter()
    for own_lifts in product((False, True), repeat=len(own)):
        # It does not matter which opponents lift, so one case stands for all that are like it.
        for sizes in product(*(range(len(pads) + 1) for pads in others)):
            lifted, chance = list(compress(own, own_lifts)), Fraction(1)
            for pads, size in zip(others, sizes, strict=True):
                lifted += pads[:size]
                chance *= Fraction(comb(len(pads), size), 2 ** len(pads))
            reading = read(layout, dict.fromkeys(lifted, (0,)), DEFAULT_TIMING)
            for number in range(game.highest_call + 1):
                hits[own_lifts, number] += chance * (judged(game, number, reading) == "hit")
    return list(hits.values()), game.highest_call


@pytest.mark.parametrize("kind", BEST)
@pytest.mark.parametrize("players", range(2, 9))
def test_the_best_call_hits_as_often_as_the_rules_say(players, kind):
    chances, highest = hit_chances(players, kind)
    assert max(chances) == Fraction(BEST[kind].split()[players - 2])
    if kind is Kind.RED:
        assert sum(chances) / len(chances) == Fraction(1, highest + 1)


@given(st.integers(2, 8), st.integers())
def test_in_whole_games_no_fault_pays_at_the_same_count(players, seed):
    random = Random(seed)
    clean_ways = {(): [(), (300,), (0, 100)], (0,): [(0,), (-400,), (0, 300)]}
    game = deal(range(1, players + 1), shuffled(default_deck(players), random), first=1)
    while not game.over:
        layout, number = layout_of(game), random.randint(0, game.highest_call)
        clean = {pad: random.choice(list(clean_ways)) for card in layout for pad in card}
        moves = {pad: random.choice(clean_ways[way]) for pad, way in clean.items()}
        pad = random.choice(list(moves))
        honest = moves | {p: way for p, way in clean.items() if seat_of(p) == seat_of(pad)}
        readings = [read(layout, these, DEFAULT_TIMING) for these in (moves, honest)]
        assert readings[0].counts == readings[1].counts
        cheat, fair = (WORTH_TO_THE_ANNOUNCER[judged(game, number, r)] for r in readings)
        assert cheat <= fair if seat_of(pad) == game.announcer else cheat >= fair
        game = game.after_hit(number) if random.random() < 0.5 else game.after_miss()

"""Joining, the menu and the vote, with nothing but fingers."""

from random import Random

import pytest

from doigt.table import events
from doigt.table.inputs import Do
from doigt.table.options import Options
from tests.table.hands import BareHands, Hands

REDS = ["red 8"] * 12


def test_any_seats_start_after_three_still_seconds_and_the_last_to_join_calls():
    table = Hands()
    table.put("7L")
    table.run(10)
    assert table.view.phase == "lobby"
    for pad in ("2R", "5R"):
        table.put(pad)
        table.run(2.8)
    assert table.view.stage.joined == (2, 5, 7)
    assert table.next(events.Started, within=0.3).seats == (2, 5, 7)
    assert table.view.announcer == 5


def test_the_settings_are_chosen_by_touch():
    table = Hands()
    table.open_menu(4)
    for item in ("length", "start", "cards", "lang", "volume", "keep"):
        table.choose(4, item)
    table.confirm()
    chosen = {"length": "short", "start": "caller", "cards": "box", "lang": "fr", "volume": 4}
    assert (table.view.phase, table.view.options.saved) == ("lobby", chosen)


def test_the_menu_begins_with_what_a_family_wants_and_the_score_can_be_heard_again():
    table = BareHands()
    table.start(3, REDS[:6])
    table.play({})
    table.open_menu(2)
    assert [item.name for item in table.view.stage.items[:3]] == ["score", "start", "wide"]
    table.choose(2, "score")
    assert [seat.cards for seat in table.next(events.Score).seats] == [2, 1, 1]
    table.play({})
    table.next(events.GameOver)
    table.post(Do("new_game"))
    table.open_menu(2)
    assert [item.name for item in table.view.stage.items[:3]] == ["length", "start", "wide"]
    table.choose(2, "last_scores")
    again = table.next(events.Score)
    assert ([seat.cards for seat in again.seats], again.final) == ([2, 2, 1], True)


@pytest.mark.parametrize("begun", [False, True])
def test_a_short_game_stands_when_people_just_start_to_play(begun):
    table = BareHands()
    if begun:
        table.put("1R", "2R", "3R")
        table.next(events.Started)
    table.open_menu(1)
    table.choose(1, "length")
    table.put("1R", "2R", "3R")
    table.next(events.Started, within=6)
    assert len(table.table.match.setup.deck) == 13


def test_a_parent_gives_a_child_more_time_from_their_own_pads():
    table = BareHands()
    table.start(3, REDS)
    table.open_menu(1)
    table.choose(1, "wide")
    assert [item.seat for item in table.view.stage.items] == [2, 3, 1]
    table.tap("1L")
    table.tap("1R")
    assert table.view.timing.wide == (3,)


@pytest.mark.parametrize(
    ("votes", "result", "outcome"),
    [("2R 3R 4L", "yes", "hit"), ("2L 3L 4L", "no", "miss"), ("2R 3L 4L", "tie", "replay")],
)
def test_a_ruling_is_voted_and_a_tie_replays(votes, result, outcome):
    table = Hands()
    table.start(4, REDS)
    assert table.play({"1R": -400}).outcome == "miss"
    table.run(1)
    table.tap("1R", 3)
    assert table.next(events.VoteOpened).ruling == "validate"
    for pad in votes.split():
        table.tap(pad)
    assert (table.next(events.VoteClosed).result, table.view.outcome) == (result, outcome)


def test_a_player_leaves_in_mid_game_and_the_rest_pause_and_go_on():
    table = Hands()
    table.start(4, REDS)
    table.post(Do("leave", 2))
    assert [seat.seat for seat in table.view.seats] == [1, 3, 4]
    table.post(Do("pause"))
    table.put("1R", "3R", "4R")
    table.run(10)
    assert table.view.stage.reason == "players"
    table.tap("4R", 2)
    assert table.play({}).cards == (2, 1, 1)


def test_a_menu_that_drumming_opened_soon_closes_once_both_fingers_rest():
    table = BareHands()
    table.start(2, REDS)
    table.open_menu(1)
    table.put("1L", "1R")
    table.run(2.1)
    assert table.told(events.MenuMoved) and table.view.phase == "waiting"


def test_ordinary_play_opens_no_menu():
    random, table = Random(1), BareHands()
    table.start(2, ["double 1", "red 8"] * 30)
    for _call in range(25):
        lifts = {pad: random.randint(-500, 400) for pad in table.view.pads if random.random() < 0.5}
        table.call(lifts)
        # An excited claim, with the other finger still resting.
        table.tap(f"{table.view.announcer}{random.choice('LR')}", random.choice((0, 2, 3, 4)))
        table.next(events.Verdict)
    assert not [event for event in table.events if isinstance(event, events.MenuMoved)]


@pytest.mark.parametrize(
    ("players", "pads", "counts", "total"),
    [
        (3, "1R 2L 3R", (2,), None),
        (3, "1L 1R 2L 2R 3L 3R", (3, 2), None),
        (2, "1L 1R 2L 2R", (2, 1), 3),
    ],
)
def test_with_the_box_it_only_counts_and_judges(players, pads, counts, total):
    table = Hands(Options(cards="box"))
    table.start(players)
    table.put(*pads.split())
    table.lift("1R", at=table.next(events.CountIn).beat - 0.4)
    count = table.next(events.Count)
    assert (count.counts, count.total, count.faults[0].kind) == (counts, total, "early")
    assert (table.view.phase, table.view.card, table.view.outcome) == ("waiting", None, None)

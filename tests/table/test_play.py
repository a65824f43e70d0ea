"""The phases of a call, with fingers on the emulated chips."""

import pytest

from doigt.table import events, inputs
from doigt.table.match import Ruling
from doigt.table.options import Options
from tests.table.hands import Hands

REDS = ["red 8"] * 9


@pytest.fixture
def table():
    table = Hands()
    table.start(3, REDS)
    return table


def test_the_count_in_follows_half_a_second_of_rest(table):
    table.put("1R", "2L")
    table.run(2)
    assert (table.view.phase, table.view.stage.missing) == ("waiting", (3,))
    rested = table.now
    table.put("3R")
    counting = table.next(events.CountIn)
    assert table.now - rested == pytest.approx(0.5, abs=0.03)
    assert counting.beat - table.now == pytest.approx(1.8, abs=0.01)
    table.lift("2L", at=counting.beat)
    assert table.next(events.Count).counts == (2,)
    assert table.now - counting.beat == pytest.approx(0.45, abs=0.03)


def test_with_both_pads_down_the_table_says_so_and_waits(table):
    table.put("1R", "2L", "2R", "3R")
    assert table.next(events.BothDown).seats == (2,)
    table.run(5)
    assert table.view.phase == "waiting"
    table.lift("2R")
    table.next(events.CountIn)
    assert table.view.pads == ("1R", "2L", "3R")


def test_a_lift_long_before_the_beat_only_stops_the_count_in(table):
    table.lift("2R", at=table.count_in().beat - 0.7)
    assert table.next(events.Stopped, events.Count) == events.Stopped(2)
    assert (table.view.announcer, table.view.last) == (1, None)


@pytest.mark.parametrize(
    ("pad", "taps", "after", "outcome"),
    [
        ("1R", 2, 0.1, "hit"),
        ("1L", 2, 1.7, "hit"),
        ("1R", 1, 0.1, "miss"),
        ("2R", 2, 0.1, "miss"),
        ("1L", 2, 2.1, "miss"),
    ],
)
def test_only_the_announcers_prompt_double_tap_claims(table, pad, taps, after, outcome):
    table.call({"3R": 0})
    table.run(after)
    table.tap(pad, taps)
    verdict = table.next(events.Verdict)
    assert (verdict.outcome, verdict.call) == (outcome, 2 if outcome == "hit" else None)


def test_a_keyed_call_is_awaited_and_secret_until_the_beat():
    table = Hands(Options(calls="key"))
    table.start(3, REDS)
    table.put("1R", "2R", "3R")
    table.post(inputs.Key(2, 3), inputs.Key(1, 4))  # not their turn; more than there are fingers
    table.run(5)
    assert table.view.phase == "waiting"
    table.post(inputs.Key(1, 3))
    table.next(events.CountIn)
    assert not hasattr(table.view.stage, "called")
    assert table.next(events.Beat).call == 3
    assert table.next(events.Verdict).outcome == "hit"


@pytest.mark.parametrize(
    ("lifts", "claimed", "first", "ruling", "ruled", "cards", "announcer"),
    [
        ({}, True, "hit", Ruling.VOID, "replay", (1, 1, 1), 1),
        ({}, True, "hit", Ruling.REJECT, "miss", (1, 1, 1), 2),
        ({}, False, "miss", Ruling.GRANT, "hit", (2, 1, 1), 2),
        ({"1R": -400}, True, "miss", Ruling.VALIDATE, "hit", (2, 1, 1), 2),
        ({"2R": 350}, False, "replay", Ruling.VALIDATE, "miss", (1, 1, 1), 2),
    ],
)
def test_a_ruling_takes_back_the_first_verdict(
    table, lifts, claimed, first, ruling, ruled, cards, announcer
):
    assert table.play(lifts, claimed).outcome == first
    table.post(inputs.Do(ruling))
    verdict = table.next(events.Verdict)
    assert (verdict.outcome, verdict.cards, table.view.announcer) == (ruled, cards, announcer)


def test_the_table_may_rule_until_the_next_beat(table):
    table.play({})
    table.count_in()
    assert "void" in [offer.name for offer in table.view.actions]
    table.next(events.Beat)
    table.post(inputs.Do(Ruling.VOID))
    assert table.next(events.Verdict).cards == (2, 1, 1)


def test_the_winner_is_named_after_four_quiet_seconds_and_a_rematch_moves_on():
    table = Hands()
    table.start(3, REDS[:5])
    table.play({})
    table.run(3.5)
    table.post(inputs.Do(Ruling.VOID))
    assert (table.view.phase, table.next(events.Verdict).cards) == ("waiting", (1, 1, 1))
    table.play({})
    ended = table.now
    assert table.next(events.GameOver).winners == (1,)
    assert table.now - ended == pytest.approx(4, abs=0.2)
    table.rest_for_a_rematch("1R", "2R", "3R")
    assert table.next(events.Waiting).announcer == 2


def test_undo_goes_back_call_by_call(table):
    table.play({})
    table.play({})
    table.post(inputs.Do("undo"), inputs.Do("undo"), inputs.Do("undo"))
    undone = [event.cards for event in table.events if isinstance(event, events.Undone)]
    assert (undone, table.view.announcer) == ([(2, 1, 1), (1, 1, 1)], 1)


def test_nobody_escapes_a_verdict_by_leaving(table):
    table.count_in()
    table.next(events.Beat)
    table.post(inputs.Do("leave", 1))
    assert table.next(events.Verdict, events.Left).outcome == "miss"
    assert table.next(events.Waiting).announcer == 2
    assert table.view.pads == ("2L", "2R", "3L", "3R")


def test_impossible_calls_are_counted():
    table = Hands(Options(calls="key"))
    table.start(3, REDS[:5])
    for seat, number in ((1, 0), (2, 2)):
        table.post(inputs.Key(seat, number))
        table.call({"3R": -40})
    table.next(events.GameOver)
    first, second, third = table.view.stage.figures
    assert (first.impossible_calls, second.impossible_calls, second.hits) == (1, 0, 1)
    assert third.mean_lift_ms == pytest.approx(-40, abs=6)

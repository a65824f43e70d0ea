"""The rulebook's own way: the caller picks the instant."""

import pytest

from doigt.files.script_export import script_of
from doigt.referee.signals import Edge
from doigt.referee.timing import TIMINGS
from doigt.store.journal import Journal
from doigt.table import events
from doigt.table.inputs import Choose, Do, Heard, Key
from doigt.table.options import Options
from doigt_sim.rig import Rig
from tests.table.hands import BareHands, Hands, replayed

REDS = ["red 8"] * 12


def seated(players=3, keeper=None, **options):
    table = BareHands(Options(start="caller", **options), keeper=keeper)
    table.start(players, REDS)
    return table


def kinds(table, *wanted):
    return [type(event) for event in table.events if isinstance(event, wanted)]


# A finger that hovers over cardboard is watched for a while, and the count waits for that.
@pytest.mark.parametrize(("sensor", "by"), [("ideal", 0.75), ("cardboard", 0.9), ("buttons", 0.75)])
def test_the_first_lift_makes_the_call(sensor, by):
    table = Hands(Options(start="caller"), rig=Rig(table=sensor, seats=[1, 2, 3]))
    table.start(3, REDS)
    for pad in ("1R", "2R", "3R"):  # as in joining, from which the table learns what lifts leave
        table.put(pad)
        table.run(1)
        table.lift(pad)
        table.run(0.6)
    at = table.strike({"1R": 0, "3R": 280})
    count = table.next(events.Count)
    assert (count.counts, count.faults) == ((1,), ())
    assert count.beat == pytest.approx(at, abs=0.02) and 0.58 < table.now - at < by
    table.tap("1R", 2)
    assert table.next(events.Verdict).cards == (2, 1, 1)
    documented = events.Armed, events.CountIn, events.Count, events.Verdict
    assert kinds(table, *documented) == [events.Armed, events.Count, events.Verdict]


def test_it_arms_after_a_short_rest_and_then_only_reminds():
    table = seated()
    table.put("1R", "2R", "3R", at=1)
    assert table.next(events.Armed) == events.Armed(1, ("1R", "2R", "3R"), 1.4)
    table.run(60)
    assert set(table.told(events.Awaited)) == {events.Awaited("call", (1,))}
    assert table.view.phase == "armed"
    table.run(300)
    assert kinds(table, events.Stopped, events.Asleep) == [events.Stopped, events.Asleep]


@pytest.mark.parametrize(("first", "counts"), [("1R", [(1,)]), ("3R", [])])
def test_before_it_is_armed_only_the_invited_caller_can_make_a_call(first, counts):
    table = seated()
    table.put("1R", "3R")
    table.run(1)
    assert not table.view.stage.invited
    table.put("2R")
    table.run(0.2)
    assert table.view.stage.invited and not table.told(events.Armed)
    table.lift(first)
    table.lift("2R", at=table.now + 0.3)
    table.run(1)
    assert [count.counts for count in table.told(events.Count)] == counts
    assert kinds(table, events.Armed, events.Count) == [events.Armed, events.Count] * len(counts)


def test_a_caller_who_is_only_drumming_as_the_last_finger_lands_makes_no_call():
    table = seated()
    table.put("2R", "3R")
    table.run(1)
    table.tap("1R", 2)
    table.run(2)
    assert not table.told((events.Armed, events.Count))


def test_the_next_call_may_follow_at_once_when_everyone_stayed():
    table = seated()
    table.put("1R", at=table.strike({"1R": 0}) + 0.15)
    table.next(events.Count)
    table.run(0.4)
    assert (table.view.outcome, table.view.stage.invited) == ("miss", True)


def test_a_palm_that_lands_once_it_is_armed_is_pointed_out():
    table = seated()
    table.arm()
    table.put("2L")
    assert table.next(events.Awaited, within=1) == events.Awaited("crowded", (2,))


@pytest.mark.parametrize(
    ("timing", "wide", "closes"),
    [("family", (), 400), ("strict", (), 280), ("expert", (), 180), ("family", (2,), 650)],
)
@pytest.mark.parametrize("late", [False, True])
def test_the_window_closes_later_than_on_a_beat(timing, wide, closes, late):
    table = seated(timing=TIMINGS[timing])
    table.post(Choose({"wide": wide}))
    table.strike({"1R": 0, "2R": closes + late})
    count = table.next(events.Count)
    assert (count.counts, [fault.kind for fault in count.faults]) == ((1 + late,), ["late"] * late)


def test_a_lift_that_is_told_late_still_dates_the_call():
    table = seated()
    at = table.strike({"1R": 0})
    table.run(0.4)
    table.post(Edge("3R", False, at - 0.05))
    count = table.next(events.Count)
    assert (count.beat, count.lifts) == (at - 0.05, {"1R": 50, "3R": 0})


@pytest.mark.parametrize(
    ("pad", "moves", "outcome"),
    [("1R", 2, "miss"), ("1R", 4, "hit"), ("1R", 5, "hit"), ("1L", 2, "miss"), ("1L", 4, "hit")],
)
def test_when_everyone_stayed_the_caller_taps_once_or_twice(pad, moves, outcome):
    table = seated()
    table.arm()
    for _move in range(moves):
        (table.lift if table.is_down(pad) else table.put)(pad)
        table.run(0.15)
    verdict, count = table.next(events.Verdict), table.told(events.Count)[0]
    assert (verdict.outcome, count.counts, count.lifts, count.faults) == (outcome, (3,), {}, ())


def test_a_palm_that_an_opponent_puts_down_meanwhile_spoils_no_tap():
    table = seated()
    table.put("2L", "1R", at=table.strike({"1R": 0}) + 0.2)
    count = table.next(events.Count)
    assert (count.counts, count.faults) == ((3,), ())


@pytest.mark.parametrize("cards", ["device", "box"])
def test_an_opponents_finger_that_comes_straight_back_makes_no_call(cards):
    table = seated(cards=cards)
    table.put("2R", at=table.strike({"2R": 0}) + 0.4)
    assert table.next(events.Stopped, events.Count) == events.Stopped()
    table.strike({"2R": 0})
    assert table.next(events.Count, events.Stopped).counts == (2,)


def test_a_dip_or_a_palm_of_the_callers_makes_no_call():
    table = seated()
    table.arm()
    table.post(Edge("1R", False, table.now, doubtful=True))
    table.run(0.2)
    table.post(Edge("1R", True, table.now, doubtful=True))
    table.run(1)
    table.put("1L")
    table.run(3)
    table.lift("1L")
    table.run(3)
    assert not table.told(events.Count) and table.view.phase == "armed"


def test_a_call_that_a_stray_finger_made_is_taken_back_by_a_knock_with_no_vote():
    table = seated()
    table.put("2R", at=table.strike({"2R": 0}) + 1)
    assert table.next(events.Verdict).outcome == "miss"
    table.tap("3R", 3)
    assert table.next(events.Verdict, events.VoteOpened).ruling == "void"
    assert (table.view.outcome, table.view.announcer, table.view.can_object) == ("replay", 1, True)


@pytest.mark.parametrize(
    ("after", "taps", "outcome"),
    [(0.3, 3, "replay"), (1.4, 3, "replay"), (0.3, 2, "hit"), (1.6, 3, "hit")],
)
def test_the_next_callers_knocks_object_if_they_come_too_soon_for_a_call(after, taps, outcome):
    table = seated()
    table.put("3R", at=table.strike({"3R": 0}) + 1)
    table.next(events.Verdict)
    table.next(events.Armed)
    table.run(after)
    table.tap("2R", taps)
    assert table.next(events.Verdict).outcome == outcome


def test_its_caller_cannot_take_back_a_miss_alone():
    table = seated()
    table.put("2R", at=table.strike({"2R": 0}) + 1)
    table.next(events.Verdict)
    table.post(Do("object", 1))
    assert table.next(events.Verdict, events.VoteOpened) == events.VoteOpened("void", 1)


@pytest.mark.parametrize(("cards", "phase"), [("device", "armed"), ("box", "waiting")])
def test_a_second_finger_disarms_only_with_the_box_where_it_may_mean_a_double(cards, phase):
    table = seated(cards=cards)
    table.arm()
    table.put("2L")
    table.run(0.1)
    assert table.view.phase == phase


@pytest.mark.parametrize(("off", "on"), [(0.12, 0.12), (0.5, 0.3)])
def test_a_slow_claim_counts_once_the_next_call_is_armed(off, on):
    table = seated()
    table.put("2R", at=table.strike({"2R": 0}) + 0.9)
    table.next(events.Count)
    table.run(1.9)
    assert table.view.phase == "armed"
    for move, seconds in ((table.lift, off), (table.put, on)) * 2:
        move("1R")
        table.run(seconds)
    assert (table.told(events.Verdict)[-1].cards, len(table.told(events.Count))) == ((2, 1, 1), 1)


@pytest.mark.parametrize("by_lifting", [False, True])
def test_a_keyed_number_is_called_out_when_its_caller_strikes(by_lifting):
    table = seated(calls="key")
    table.post(Key(1, 2 - by_lifting))
    table.put("2R", at=table.strike({"2R": 0}) + 1)
    assert table.next(events.Stopped, events.Beat) == events.Stopped()
    table.next(events.Armed)
    table.lift("1R") if by_lifting else table.post(Do("strike", 1))
    beat = table.next(events.Beat)
    table.lift("3R", at=beat.at + 0.3)
    assert (beat.call, table.next(events.Verdict).outcome) == (2 - by_lifting, "hit")


@pytest.mark.parametrize(("onset", "faults"), [(-200, ["late"]), (0, []), (250, [])])
def test_a_word_that_is_surely_heard_dates_the_call(onset, faults):
    table = seated(calls="voice")
    at = table.strike({"2R": 0, "3R": 300})
    table.run(1.1)
    table.post(Heard(at, 1 + len(faults), onset))
    count = table.next(events.Count)
    assert count.beat == pytest.approx(at + onset / 1000)
    assert [fault.kind for fault in count.faults] == faults
    assert (table.next(events.Verdict).outcome, table.view.last.onset_ms) == ("hit", 0)


@pytest.mark.parametrize("caller", [False, True])
@pytest.mark.parametrize("players", [2, 3])
def test_the_menu_opens_while_armed_and_costs_no_call(players, caller):
    table, seat = seated(players), 2 - caller
    table.arm()
    table.tap(f"{seat}L", 6)
    assert (table.view.phase, table.table.match.length) == ("menu", 0)


def test_a_game_played_both_ways_is_stored_exported_and_replayed(home):
    journal = Journal(home, print)
    table = seated(keeper=journal)
    for start, wide in (("caller", ()), ("beat", ()), ("caller", (2,))):
        table.post(Choose({"start": start, "wide": wide}))
        (table.strike if start == "caller" else table.call)({"2R": 0, "3R": 380})
        table.next(events.Verdict)
    match = table.table.match
    assert [call.timing.closes for call in match.entries] == [400, 250, 400]
    assert replayed(match).entries == match.entries
    assert journal.latest().match.entries == match.entries
    assert script_of(match).count('start = "caller"') == 2
    journal.close()

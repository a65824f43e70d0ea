"""Claims, waits and objections, as restless people make them."""

import pytest

from doigt.referee.signals import Edge, Gap, Watched
from doigt.table import events
from doigt.table.inputs import Busy, Do, Heard, Key
from doigt.table.options import Options
from tests.table.hands import BareHands

REDS = ["red 8"] * 12


def seated(players=3, options=None, cards=REDS, **keywords):
    table = BareHands(options)
    table.start(players, cards, **keywords)
    return table


def test_a_claim_is_felt_at_its_second_landing_and_judged_when_its_taps_end():
    table = seated()
    table.call({"1R": 0})
    table.tap("1L")
    table.put("1R")
    landed = table.now
    assert table.next(events.Claimed).seat == 1 and table.now == landed
    table.run(0.2)
    assert not table.told(events.Verdict)
    assert table.next(events.Verdict, within=0.6).outcome == "hit"


def test_a_sentence_about_the_claim_keeps_it_open():
    table = seated()
    table.call({"3R": 0})
    table.post(Busy(table.now + 3))
    table.run(4.7)
    table.tap("1R", 2)
    assert table.next(events.Verdict).outcome == "hit"


@pytest.mark.parametrize(("after", "cards"), [(2.7, (2, 1, 1)), (3.0, (1, 1, 1))])
def test_a_claim_two_seconds_after_the_spoken_count_holds_nobody_up_and_counts(after, cards):
    table = seated()
    table.call({"2R": 0})
    table.post(Busy(table.now + 0.9, holds=False))
    table.put("2R")
    table.run(after)
    assert table.view.secret and table.view.announcer == 2
    table.tap("1R", 2)
    assert table.told(events.Verdict)[-1].cards == cards


def test_a_slow_claim_begun_at_the_last_moment_counts():
    table = seated()
    table.call({"1R": 0})
    table.run(1.9)
    for move, seconds in ((table.put, 0.6), (table.lift, 0.4), (table.put, 0.2)):
        move("1R")
        table.run(seconds)
    assert table.view.outcome == "hit"


def test_a_finger_that_came_back_to_rest_and_then_fidgets_claims_nothing():
    table = seated()
    table.call({"1R": 0})
    for move, seconds in ((table.put, 0.85), (table.lift, 0.2), (table.put, 3)):
        move("1R")
        table.run(seconds)
    assert table.table.match.game.sizes == (1, 1, 1)


def test_a_slow_claim_that_runs_into_the_next_call_stops_it():
    table = seated()
    table.put("2R", at=table.call({"2R": 0}).beat + 0.5)
    table.post(Busy(table.now + 0.9, holds=False))
    table.run(2.7)
    for move, seconds in ((table.lift, 0.5), (table.put, 0.3)) * 2:
        move("1R")
        table.run(seconds)
    assert (table.told(events.Verdict)[-1].cards, len(table.told(events.Count))) == ((2, 1, 1), 1)


@pytest.mark.parametrize(("after", "cards"), [(1.5, (2, 1, 1)), (2.8, (1, 1, 1))])
def test_a_screen_has_as_long_to_claim_as_a_finger(after, cards):
    table = seated()
    table.put("2R", at=table.call({"2R": 0}).beat + 0.5)
    table.run(after)
    assert table.view.outcome == "miss"
    table.post(Do("claim"))
    assert table.table.match.game.sizes == cards


def test_the_taps_of_a_claim_are_not_restlessness():
    table = seated()
    table.call({"1R": 0})
    table.tap("1R", 2)
    table.put("1R", "2L")
    assert table.next(events.Awaited) == events.Awaited("crowded", (2,))


@pytest.mark.parametrize(("back_after", "seconds"), [(0.2, 3.2), (0.7, 3.4), (1.4, 4.1)])
def test_after_a_miss_the_count_in_begins_once_everyone_is_back(back_after, seconds):
    table = seated()
    beat = table.call({"1R": 0, "2R": 0}).beat
    table.put("1R", "2R", at=table.now + back_after)
    assert table.next(events.CountIn).beat - beat == pytest.approx(seconds, abs=0.01)
    order = events.Count, events.Verdict, events.Waiting, events.CountIn
    assert tuple(map(type, table.told(order)[-4:])) == order


@pytest.mark.parametrize(("back_after", "seconds"), [(None, 4), (0.3, 1.5), (9, 9.5)])
def test_after_a_hit_the_winners_finger_sets_the_pace(back_after, seconds):
    table = seated()
    table.call({})
    table.post(Do("claim")) if back_after is None else table.tap("1R", 2)
    won_at = table.now
    table.put("1R", at=won_at + (back_after or 0))
    table.next(events.CountIn)
    assert table.now - won_at == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize(("claimed", "seconds"), [(True, 4), (False, 0)])
def test_when_nothing_moves_after_a_hit_people_get_time_to_talk(claimed, seconds):
    table = seated()
    table.play({"2R": 0}, claimed)
    table.play({}, claimed=False)
    missed_at = table.now
    table.next(events.CountIn)
    assert table.now - missed_at == pytest.approx(seconds, abs=0.1)


@pytest.mark.parametrize("told_after", [0.1, 2.5])
def test_a_finger_that_proves_unwatched_after_the_count_makes_a_replay(told_after):
    table = seated()
    beat = table.call({"3R": 0}).beat
    table.tap("1R", 2 * (told_after > 1))
    table.run(told_after)
    table.post(Gap(("2R",), beat - 0.04, beat + 0.6, "network"))
    verdict = table.told(events.Verdict)[-1]
    assert (verdict.outcome, verdict.doubt, verdict.cards) == ("replay", "network", (1, 1, 1))
    assert (table.view.announcer, table.table.match.length) == (1, 1)


@pytest.mark.parametrize("heard_after", [0.8, None])
def test_a_call_that_was_not_heard_gets_its_whole_claim(heard_after):
    table = seated(options=Options(calls="voice"))
    beat = table.call({"2R": 0}).beat
    assert table.view.stage.listening
    if heard_after:
        table.run(heard_after)
        table.post(Heard(beat, None))
    assert table.next(events.Unheard).seat == 1 and not table.view.stage.listening
    table.run(1.7)
    table.tap("1R", 2)
    assert table.next(events.Verdict).outcome == "hit"


@pytest.mark.parametrize("cards", ["device", "box"])
def test_with_nobody_playing_it_takes_two_calls_back_and_waits_for_a_move(cards):
    table = seated(4, Options(cards=cards))
    table.put("1R", "2R", "3R", "4R")
    table.run(60)
    assert (len(table.told(events.Count)), table.view.stage.reason) == (2, "still")
    assert cards == "box" or (table.table.match.length, table.view.announcer) == (0, 1)
    assert {event.why for event in table.told(events.Awaited)} == {"still"}
    table.tap("7R")
    assert table.view.phase == "paused"
    table.tap("3R")
    assert table.view.phase == "waiting"


def test_still_calls_stand_in_a_script_or_with_a_move_between_them():
    script, table = seated(scripted=True), seated()
    for lifts in ({}, {"2R": 0}, {}, {"3R": 0}):
        script.play({}, claimed=False)
        table.play(lifts, claimed=False)
    assert script.table.match.length == table.table.match.length == 4


@pytest.mark.parametrize("later", [0.7, 1.8])
def test_with_the_box_late_second_fingers_make_a_double_and_cards_have_time_to_move(later):
    table = seated(3, Options(cards="box"))
    table.put("1R", "2R", "3R")
    table.put("1L", "2L", "3L", at=later)
    assert table.next(events.Count).counts == (3, 3)
    table.lift("1L")
    table.put("1L", at=table.now + 4)
    counted = table.now
    table.next(events.CountIn)
    assert table.now - counted >= 4


def knock(table, pad, times=3):
    table.tap(pad, times)
    table.run(0.5)


@pytest.mark.parametrize(
    ("lifts", "claimed", "by", "ruling", "outcome"),
    [
        ({}, True, "2R", "reject", "miss"),
        ({"3R": 0}, False, "1L", "grant", "hit"),
        ({"1R": -400}, True, "1R", "validate", "hit"),
    ],
)
def test_three_knocks_and_one_more_voice_settle_a_dispute(lifts, claimed, by, ruling, outcome):
    table = seated()
    table.play(lifts, claimed)
    table.put("1R", "2R", "3R")
    table.run(2.5 if claimed else 1)  # the next count-in has begun
    began = table.now
    knock(table, by)
    assert table.told(events.VoteOpened) == [events.VoteOpened(ruling, int(by[0]))]
    table.tap("3R")
    assert (table.view.outcome, table.view.can_object) == (outcome, False)
    assert table.now - began < 3


@pytest.mark.parametrize("pad", ["2R", "3R"])  # the next caller, and an opponent
@pytest.mark.parametrize(("begun", "heard"), [(-0.55, True), (-0.1, True), (0.2, False)])
def test_knocks_that_run_into_the_next_call_still_object_to_the_last(pad, begun, heard):
    table = seated()
    table.play({})
    table.run(table.count_in().beat + begun - table.now)
    knock(table, pad)
    assert table.told(events.VoteOpened) == [events.VoteOpened("reject", int(pad[0]))] * heard
    assert len(table.told(events.Count)) == (1 if heard else 2)


def test_knocks_before_the_verdict_are_heard_though_the_finger_is_back_by_then():
    table = seated()
    table.call({"1R": 0})
    table.tap("2R", 3)
    table.put("2R", at=table.now + 1)
    assert table.next(events.VoteOpened, within=2) == events.VoteOpened("grant", 2)


def test_knocks_stop_no_call_when_there_is_nothing_to_object_to():
    table = seated()
    table.run(table.count_in().beat - 0.4 - table.now)
    knock(table, "3R")
    assert [fault.kind for fault in table.told(events.Count)[0].faults] == ["early"]


def test_a_palm_after_a_miss_is_pointed_out_without_waiting_for_the_claim():
    table = seated()
    table.call({"2R": 0})
    table.put("2L", "2R", at=table.now + 1)
    assert table.next(events.Awaited, within=1.4) == events.Awaited("crowded", (2,))


def test_a_caller_who_is_refused_the_card_may_knock_straight_after_the_claim():
    table = seated()
    assert table.play({"1R": -400}).outcome == "miss"
    knock(table, "1R")
    assert table.told(events.VoteOpened) == [events.VoteOpened("validate", 1)]


@pytest.mark.parametrize("speech", [0, 20])
def test_an_objection_that_nobody_backs_leaves_the_verdict_and_cannot_be_repeated(speech):
    table = seated(2)
    table.play({})
    began = table.now
    knock(table, "2R")
    table.post(Busy(table.now + speech))
    assert table.next(events.VoteClosed).result == "no" and table.now - began < 10
    knock(table, "2R")
    assert (table.view.outcome, len(table.told(events.VoteOpened))) == ("hit", 1)


@pytest.mark.parametrize(("pad", "times"), [("1R", 3), ("2R", 2), ("2R", 12), ("6R", 3)])
def test_joy_drumming_and_empty_seats_are_no_objection(pad, times):
    table = seated()
    table.play({})
    table.run(1)
    knock(table, pad, times)
    assert not table.told(events.VoteOpened)


def test_the_last_call_can_be_disputed():
    table = seated(cards=REDS[:5])
    table.play({})
    table.run(3.2)
    knock(table, "2R")
    assert table.view.phase == "vote"


@pytest.mark.parametrize(("third", "outcome"), [("yes", "replay"), ("no", "hit"), (None, "hit")])
def test_a_ruling_from_a_phone_is_signed_and_can_be_overturned(third, outcome):
    table = seated()
    table.play({})
    table.post(Do("void", 2))
    assert table.view.ruled.by == table.told(events.Verdict)[-1].by == 2
    table.post(Do("object", 1), *([Do(third, 3)] if third else []))
    table.next(events.VoteClosed)
    assert table.view.outcome == outcome
    assert table.told(events.Verdict)[-1].overturned == (outcome == "hit")


@pytest.mark.parametrize("action", ["undo", "void"])
def test_what_was_voted_down_comes_back_and_cannot_be_done_again(action):
    table = seated()
    table.play({})
    table.post(Do(action, by=2))
    assert (table.view.ruled.action, table.view.ruled.by) == (action, 2)
    table.post(Do("object", 1), Do("no", 3))
    table.next(events.VoteClosed)
    table.post(Do(action, by=2))
    assert (table.view.outcome, table.table.match.game.sizes) == ("hit", (2, 1, 1))


def test_a_keyed_call_can_be_changed_or_taken_back_until_the_count_in():
    table = seated(options=Options(calls="key"))
    table.put("1R", "2R", "3R")
    table.post(Key(1, 2), Key(1, None))
    assert table.next(events.Awaited, events.CountIn) == events.Awaited("key", (1,))
    table.post(Key(1, 1), Key(1, 3))
    assert table.next(events.Beat).call == 3


@pytest.mark.parametrize(("lifts", "said"), [({"2L": 0}, None), ({"2L": 0, "3R": 0}, 2)])
def test_a_claimed_double_tells_no_number_unless_its_counts_agree(lifts, said):
    table = seated(cards=["double 1"] * 9)
    assert table.play(lifts).call == table.view.said == said


def test_a_double_can_be_played_with_one_finger_each():
    table = BareHands()
    table.start(6, ["double 1"] * 12)
    table.post(Do("one_finger"))
    assert len(table.view.pads) == 6
    assert table.play({"2R": 0}).won == ("turned", "second")
    assert table.view.last.reading.counts == (5, 5)


def test_a_broken_count_in_is_not_run_together_with_the_next():
    table = BareHands()
    table.start(3)
    table.count_in()
    broken_at = table.now + 0.1
    table.lift("2R", at=broken_at)
    table.put("2R", at=broken_at + 0.2)
    table.next(events.Stopped)
    again = table.next(events.CountIn)
    assert again.beat - 1.8 >= broken_at + 1.2


def test_two_screens_that_ask_for_one_finger_do_not_undo_each_other():
    table = BareHands()
    table.start(6, ["double 1"] * 12)
    for _screen in range(2):
        table.post(Do("one_finger", number=1))
    assert table.view.one_finger


@pytest.mark.parametrize("stays", [True, False])
def test_a_latecomer_is_dealt_in_only_once_the_sensor_has_seen_them_stay(stays):
    table = BareHands()
    table.start(2, open=True)
    table.run(1)
    table.put("5L")
    landed = table.now
    table.post(Watched(landed + 0.1))
    table.run(0.8)
    if not stays:
        table.post(Edge("5L", False, landed + 0.1, doubtful=True))
        table.run(0.1)
    table.post(Watched(table.now))
    table.run(0.1)
    assert table.table.seats == ((1, 2, 5) if stays else (1, 2))

"""Latecomers, walkers-off, rematches and power cuts."""

from itertools import pairwise

import pytest

from doigt.referee.signals import PadsOut, Suspect
from doigt.table import events
from doigt.table.inputs import Do, Remote, Rename, Restore, Roster
from doigt.table.options import Player
from tests.table.hands import BareHands


def joined(*pads):
    table = BareHands()
    table.put(*pads)
    table.next(events.Started)
    return table


def finished():
    table = BareHands()
    table.start(3, ["red 8"] * 5)
    table.play({})
    table.put("1R")
    table.next(events.GameOver)
    return table


@pytest.mark.parametrize("late", [0.3, 1.5, 3.0])
def test_a_latecomer_is_dealt_in_until_the_first_verdict(late):
    table = joined("1R", "2R", "3R")
    game = table.table.match.identity
    table.put("5L", at=table.now + late)
    assert table.next(events.Started) == events.Started((1, 2, 3, 5), again=True)
    assert (table.view.announcer, table.table.match.identity) == (5, game)


def test_a_latecomer_takes_no_card_away():
    table = joined("1R", "2R", "3R")
    table.call({})
    table.put("5L")
    table.tap("3R", 2)
    table.run(2)
    assert (table.told(events.TooLate), table.view.outcome) == ([events.TooLate(5)], "hit")


def test_people_sitting_down_are_not_scolded_but_a_drummer_is_named():
    table = BareHands()
    table.put("1R")
    table.put("2R", at=2.5)
    table.put("3R", at=4.5)
    table.run(6)
    assert not table.told(events.Awaited)
    table.tap("3R", 30)
    assert table.told(events.Awaited) == [events.Awaited("restless", (3,))]


def test_after_it_they_are_told_once_and_a_brush_is_nothing():
    table = joined("1R", "2R", "3R")
    table.tap("6R")
    table.play({})
    table.put("5L")
    table.run(1)
    table.put("5R")
    table.run(1)
    assert (table.told(events.TooLate), table.table.seats) == ([events.TooLate(5)], (1, 2, 3))


def test_those_who_wait_are_told_why_and_never_that_they_are_stuck():
    table = joined("1R", "2R", "3R")
    table.lift("3R")
    table.post(Suspect(("1R", "2R"), "stuck", "0x5A"))
    times = [table.now]
    for why in ("finger", "finger", "absent", "absent"):
        assert table.next(events.Awaited) == events.Awaited(why, (3,))
        times.append(table.now)
    assert max(later - earlier for earlier, later in pairwise(times)) < 8.1
    assert not table.told(events.PadTrouble)


def test_two_of_the_others_go_on_without_one_who_walked_off():
    table = BareHands()
    table.start(4, ["red 8"] * 9)
    table.post(Rename(4, "Zoé"))
    table.put("1R", "2R", "3R")
    table.run(20)
    for _again in range(2):
        table.tap("1R", 2)
        table.run(1.5)
    assert (table.view.stage.absent, table.view.stage.agreed) == ((4,), (1,))
    table.tap("3R", 2)
    assert table.next(events.Left).seat == 4
    assert [(seat.seat, seat.name) for seat in table.view.departed] == [(4, "Zoé")]


def test_two_drummers_put_nobody_out_until_they_calm_down_and_mean_it():
    table = BareHands()
    table.start(3, ["red 8"] * 9)
    for taps in (9, 2, 7, 3) * 4:
        table.tap("1R", taps)
        table.tap("2R", taps)
        table.run(1.5)
    assert (table.view.stage.absent, table.table.seats) == ((3,), (1, 2, 3))
    table.put("1R", "2R")
    table.run(30)
    table.tap("1L", 2)
    table.tap("2L", 2)
    assert table.next(events.Left).seat == 3


def test_those_who_answer_each_time_that_they_are_asked_are_not_drumming():
    table = BareHands()
    table.start(3, ["red 8"] * 9)
    table.put("1R", "2R")
    table.run(20)
    for _asked in range(8):
        table.tap("1L", 4)
        table.run(7)
    table.tap("2L", 2)
    assert table.next(events.Left).seat == 3


def test_the_last_person_needs_the_proof_to_end_the_game():
    table = joined("1R", "2R")
    table.run(20)
    table.tap("1R", 2)
    table.run(20)  # both have a finger missing, so it is the one who moved who is there
    table.put("1L", "1R")
    table.run(8)
    table.tap("1R", 2)
    assert table.next(events.HoldAsked).action == "go_on"
    table.confirm()
    assert table.next(events.GameOver).winners == (1,)


def test_neither_fingers_left_over_nor_one_child_clear_the_scores():
    table = finished()
    table.tap("2R", 2)
    table.put("2R")
    table.run(60)
    assert table.view.phase == "over"
    assert table.told(events.Awaited)[-1] == events.Awaited("rematch", (1, 3))


def test_a_rematch_takes_whoever_is_there():
    assert finished().rest_for_a_rematch("1R", "3L", "6R").seats == (1, 3, 6)


def offered():
    table = BareHands()
    table.post(Restore(joined("1R", "2R", "3R").table.match, ask=True))
    return table


def test_after_a_power_cut_resting_fingers_carry_on():
    table = offered()
    table.put("1R", "2R", "3R")
    table.next(events.Waiting, within=4)


@pytest.mark.parametrize("proved", [False, True])
def test_other_people_need_the_proof_to_drop_the_stored_game(proved):
    table = offered()
    table.put("5R", "6R")
    assert table.next(events.HoldAsked, within=4).action == "new_game"
    if proved:
        table.confirm()
    table.hands_off()
    table.run(10)
    assert table.view.phase == ("lobby" if proved else "menu")


def test_a_deserted_game_is_offered_to_whoever_comes():
    table = joined("1R", "2R", "3R")
    table.play({})
    table.hands_off()
    table.run(400)
    table.put("5R")
    assert table.next(events.HoldAsked, within=5).action == "new_game"


def test_a_phone_plays_a_seat_that_has_no_pads():
    table = BareHands()
    table.post(PadsOut(("7L", "7R"), "absent", ""), Remote((7,)), Roster((Player(7, "Bo"),)))
    table.put("1R", "2R")
    assert table.next(events.Started).seats == (1, 2, 7)
    table.play({"7R": 0})
    table.post(Remote(()))
    assert table.view.stage.reason == "sensor"


def test_a_name_given_in_a_game_is_kept_for_the_next():
    table = joined("1R", "2R", "3R")
    table.play({})
    table.post(Rename(2, " Ann "))
    assert (table.view.seats[1].name, table.table.match.length) == ("Ann", 1)
    table.post(Do("new_game"))
    table.next(events.Started)
    assert {seat.seat: seat.name for seat in table.view.seats}[2] == "Ann"


def test_a_start_that_is_put_off_again_and_again_is_explained():
    table = BareHands()
    table.put("1R", "2R")
    for _fidget in range(6):
        table.run(2.6)
        table.lift("2R")
        table.run(0.2)
        table.put("2R")
    assert not table.told(events.Started)
    assert events.Awaited("starting") in table.told(events.Awaited)

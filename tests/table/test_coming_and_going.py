"""Latecomers, walkers-off, rematches and power cuts."""

from itertools import pairwise

import pytest

from doigt.referee.signals import PadsOut, Suspect
from doigt.store.journal import Journal
from doigt.table import events
from doigt.table.call import Ruled
from doigt.table.inputs import Do, Key, Remote, Rename, Restore, Roster, Start
from doigt.table.options import Options, Player
from tests.table.hands import BareHands, replayed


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


def test_someone_who_comes_too_late_is_told_so_by_name():
    table = BareHands(Options(names=("", "", "Zoé")))
    table.start(2)
    table.put("3R", at=1)
    assert table.next(events.TooLate) == events.TooLate(3, "Zoé")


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


def put_out(cards="device"):
    table = BareHands(Options(cards=cards))
    table.start(4, ["red 8"] * 12, first=4)
    table.post(Rename(4, "Zoé"))
    table.put("1R", "2R", "3R")
    table.run(22)
    assert table.view.stage.absent == (4,)
    table.tap("1R", 9)
    table.run(1.5)
    assert table.table.seats == (1, 2, 3, 4)
    table.tap("3R", 2)
    assert table.next(events.Left).seat == 4
    return table


def test_two_taps_but_not_drumming_go_on_without_one_who_walked_off():
    assert [(seat.seat, seat.name) for seat in put_out().view.departed] == [(4, "Zoé")]


@pytest.mark.parametrize(("after", "seats"), [(0, (1, 2, 3)), (1.5, (1, 2, 3, 4))])
def test_a_second_person_who_taps_to_go_on_is_not_objecting(after, seats):
    table = put_out()
    table.run(after)
    table.tap("2R", 3)
    table.run(1)
    assert table.table.seats == seats


@pytest.mark.parametrize("cards", ["device", "box"])
def test_someone_who_was_put_out_just_rests_a_finger(cards):
    table = put_out(cards)
    table.put("4L")
    assert table.next(events.Returned, within=1).seat == 4
    assert (table.table.seats, table.view.seats[3].name) == ((1, 2, 3, 4), "Zoé")
    assert cards == "box" or (table.view.announcer, table.table.match.length) == (4, 0)


def test_they_get_their_cards_back_later_too_and_that_is_stored_and_exported(home):
    table = put_out()
    journal = table.loop.keeper = Journal(home, print)
    table.play({"2R": 0})
    table.post(Do("leave", 3))
    table.put("4L")
    table.next(events.Returned)
    match = table.table.match
    assert (match.game.seats, match.game.sizes, len(match.game.set_aside)) == (
        (1, 2, 4),
        (2, 1, 1),
        1,
    )
    assert journal.latest().match.game == replayed(match).game == match.game
    journal.close()


def test_a_removal_from_a_phone_is_signed_and_an_objection_undoes_it():
    table = BareHands()
    table.start(3)
    table.post(Do("leave", 3, by=1))
    assert table.view.ruled == Ruled("leave", by=1, seat=3)
    table.post(Do("object", 3))
    assert table.table.seats == (1, 2, 3)


def test_a_phone_that_drops_is_named_at_once():
    table = BareHands()
    table.start(3)
    table.post(PadsOut(("3L", "3R"), "absent", ""), Remote((3,)), Remote((3,), gone=(3,)))
    assert table.told(events.Awaited) == [events.Awaited("gone", (3,))]
    table.post(Do("go_on", 1))
    assert table.table.seats == (1, 2)


def test_a_caller_at_the_secret_dial_has_a_minute():
    table = BareHands(Options(calls="key"))
    table.start(3)
    table.put("2R", "3R")
    for absent in ((), (), (1,)):
        table.post(*[Key(1, None)] * (not absent))
        table.run(40)
        assert table.view.stage.absent == absent


def test_bots_do_not_play_on_when_the_last_person_leaves():
    table = BareHands()
    table.post(Start((Player(1), Player(2, bot="mix"), Player(3, bot="mix"))), Do("leave", 1))
    assert table.view.phase == "lobby"


@pytest.mark.parametrize("by_touch", [False, True])
def test_a_phone_that_has_waited_is_announced_and_plays_the_rematch(by_touch):
    table = finished()
    table.post(*[Remote((), waiting=(Player(5, "Bo"),))] * 2)
    assert table.told(events.TooLate) == [events.TooLate(5, "Bo")]
    table.rest_for_a_rematch("1R", "2R", "3R") if by_touch else table.post(Do("rematch"))
    assert [seat.name for seat in table.view.seats] == ["", "", "", "Bo"]


def test_the_last_person_must_confirm_to_end_the_game():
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
def test_other_people_must_confirm_to_drop_the_stored_game(proved):
    table = offered()
    table.put("5R", "6R")
    assert table.next(events.HoldAsked, within=4).action == "new_game"
    if proved:
        table.confirm()
    table.hands_off()
    table.run(10)
    assert table.view.phase == ("lobby" if proved else "menu")


@pytest.mark.parametrize("others_play", [False, True])
def test_a_stored_game_that_was_dropped_comes_back_from_the_menu(others_play):
    played = joined("1R", "2R", "3R")
    played.play({})
    table, stored = BareHands(), played.table.match
    table.post(Restore(stored, ask=True))
    table.put("6R")
    table.next(events.HoldAsked, within=4)
    table.confirm()
    assert table.view.phase == "lobby"
    if others_play:
        table.skip_events()
        table.put("5R", "6R")
        assert table.next(events.Started).seats == (5, 6)
    table.open_menu(6)
    table.choose(6, "go_back")
    if others_play:
        table.confirm()
    assert table.view.phase == "waiting" and table.table.match is stored
    assert "go_back" not in [offer.name for offer in table.view.actions]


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

"""What costs anything takes an act that drumming does not produce."""

from random import Random

import pytest

from doigt.table import events
from tests.table.hands import BareHands


@pytest.fixture
def table():
    table = BareHands()
    table.start(3, ["red 8"] * 9)
    return table


@pytest.mark.parametrize("apart", [0, 0.15, 2])
def test_switching_off_takes_both_fingers_until_the_chime(table, apart):
    table.open_menu(2)
    table.choose(2, "shut_down")
    table.put("2R", at=table.now + 1)
    table.put("2L", at=table.now + 1 + apart)
    table.next(events.LetGo)
    table.lift("2L", at=table.now + 0.3)
    table.lift("2R", at=table.now + 0.45)
    table.run(1)
    assert table.view.phase == "off"


@pytest.mark.parametrize(("pads", "seconds"), [("2R", 4.5), ("2L 2R", 3), ("2L 2R", 6), ("", 0)])
def test_a_wrong_hold_cancels_and_makes_the_next_longer(table, pads, seconds):
    table.open_menu(2)
    table.choose(2, "new_game")
    table.put(*pads.split(), at=table.now + 1)
    table.lift(*pads.split(), at=table.now + 1 + seconds)
    table.run(9)
    assert table.told(events.ConfirmationEnded) == [
        events.ConfirmationEnded("new_game", passed=False)
    ]
    table.open_menu(2)
    table.choose(2, "new_game")
    asked_at = table.now
    table.confirm()
    assert table.view.phase == "lobby" and table.now - asked_at > 8


@pytest.mark.parametrize(("taps", "phase"), [(0, "confirming"), (1, "waiting")])
def test_a_finger_may_go_back_to_rest_but_a_tap_cancels(table, taps, phase):
    table.open_menu(2)
    table.choose(2, "new_game")
    table.run(0.6)
    table.tap("2R", taps)
    table.put("2R")
    table.run(1)
    assert table.view.phase == phase


def test_an_empty_seat_opens_no_menu_in_a_game(table):
    table.open_menu(6)
    assert table.view.phase != "menu"


def test_a_choice_holds_for_the_evening_and_is_saved_only_when_confirmed(table):
    table.open_menu(1)
    table.choose(1, "lang")
    table.run(17)
    options = table.view.options
    assert (table.view.phase, options.lang, options.saved) == ("waiting", "fr", {})
    table.open_menu(1)
    table.choose(1, "keep")
    table.confirm()
    table.run(0.1)
    assert (table.view.phase, table.view.options.saved) == ("waiting", {"lang": "fr"})


@pytest.mark.parametrize("seed", range(3))
def test_drumming_ends_no_game_and_keeps_no_setting(table, seed):
    random, game = Random(seed), table.table.match.identity
    while table.now < 300:
        held, longest = random.choice([(), ("2L",), ("2R",)]), random.choice([0.2, 0.5, 4])
        table.put(*held)
        for _tap in range(random.randint(2, 12)):
            pads = set(random.choice([["2L"], ["2R"], ["2L", "2R"]])) - set(held)
            for move in (table.put, table.lift):
                move(*sorted(pads))
                table.run(random.uniform(0.05, longest))
        table.hands_off()
    assert table.told(events.MenuMoved)
    assert not [ended for ended in table.told(events.ConfirmationEnded) if ended.passed]
    table.run(30)
    assert (table.table.match.identity, table.view.options.saved) == (game, {})

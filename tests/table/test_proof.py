"""What costs anything takes an act that drumming does not produce."""

from random import Random

import pytest

from doigt.table import events
from doigt.table.options import Options
from tests.table.hands import BareHands


@pytest.fixture
def table():
    table = BareHands()
    table.start(3, ["red 8"] * 9)
    return table


def test_switching_off_takes_three_holds(table):
    table.open_menu(2)
    table.choose(2, "shut_down")
    table.confirm()
    assert [asked.pads for asked in table.told(events.HoldAsked)] == [
        ("2L",),
        ("2R",),
        ("2L", "2R"),
    ]
    assert table.view.phase == "off"


@pytest.mark.parametrize(("pad", "seconds"), [("2R", 2.3), ("2L", 1.5), ("2L", 3.8)])
def test_a_wrong_pad_or_a_hold_too_short_or_long_cancels_and_makes_it_harder(table, pad, seconds):
    table.open_menu(2)
    table.choose(2, "new_game")
    table.put(pad, at=table.now + 2.5)
    table.lift(pad, at=table.now + 2.5 + seconds)
    table.run(7)
    assert table.told(events.ProofEnded) == [events.ProofEnded("new_game", passed=False)]
    table.open_menu(2)
    table.choose(2, "new_game")
    assert table.view.stage.steps == 5
    table.confirm()
    assert table.view.phase == "lobby"


@pytest.mark.parametrize(("landings", "phase"), [(1, "confirming"), (2, "waiting")])
def test_a_finger_may_go_back_to_rest_once_while_the_proof_is_asked_for(table, landings, phase):
    table.open_menu(2)
    table.choose(2, "new_game")
    table.run(0.6)
    table.tap("2R", landings)
    table.run(1)
    assert table.view.phase == phase


def test_an_empty_seat_opens_no_menu_in_a_game(table):
    table.open_menu(6)
    assert table.view.phase != "menu"


def test_settings_that_are_not_kept_go_back(table):
    table.open_menu(1)
    table.choose(1, "language")
    assert (table.view.options.lang, table.view.options.saved) == ("fr", {})
    table.run(17)
    assert table.view.options == Options()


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
    assert not [ended for ended in table.told(events.ProofEnded) if ended.passed]
    table.run(30)
    assert (table.table.match.identity, table.view.options) == (game, Options())

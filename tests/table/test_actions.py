"""One table of actions says what is allowed, to the table and to all that show it."""

import pytest

from doigt.show.terminal_keys import command_for, legend
from doigt.table import actions, events
from doigt.table.inputs import Do, Restore
from tests.table.hands import Hands


@pytest.fixture
def table():
    table = Hands()
    table.start(3, ["red 8"] * 5)
    return table


def offered(table):
    return {offer.name for offer in table.view.actions}


def test_the_view_follows_a_game(table):
    assert not Hands().view.begun and table.view.begun
    assert {"pause", "leave"} <= offered(table) and not {"undo", "void", "cards"} & offered(table)
    beat = table.count_in().beat
    assert table.view.stage.ticks == pytest.approx((beat - 1.8, beat - 1.2, beat - 0.6))
    assert table.view.in_a_call and table.view.secret
    table.next(events.Count)
    assert table.view.in_a_call and not table.view.secret
    table.post(command_for(" ", table.view))
    assert table.next(events.Verdict).outcome == "hit"
    assert {"undo", "void", "reject"} <= offered(table) and not table.view.in_a_call
    table.next(events.GameOver)
    table.post(command_for("\r", table.view))
    assert table.next(events.Waiting).announcer == 2


def test_what_is_not_offered_does_nothing(table):
    before, table.events[:] = table.view, []
    table.post(*(Do(name, 1, 1) for name in {"nonsense", *actions.ACTIONS} - offered(table)))
    assert table.view == before and set(table.events) == {events.Changed()}


def test_the_touch_menu_lists_what_the_view_offers(table):
    table.open_menu(2)
    assert table.view.stage.items == tuple(o for o in table.view.actions if o.by_touch)


def test_one_key_ends_no_game_but_may_decline_a_stored_one(table):
    assert command_for("n", table.view) is None
    table.post(Restore(table.table.match, ask=True))
    assert {("p", "Carry on"), ("n", "New game")} <= set(legend(table.view))
    table.post(command_for("n", table.view))
    assert table.view.phase == "lobby"

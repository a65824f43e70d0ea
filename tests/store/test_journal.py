import time

import pytest

from doigt.files.lock import Locked
from doigt.runtime.ports import Output
from doigt.store.history import read_game, read_history
from doigt.store.journal import Journal
from doigt.store.location import journal_path
from doigt.table import events, inputs
from doigt.table.match import Ruling
from doigt.table.options import Player
from tests.store.cuts.life import fingerprint


def states(home):
    return [(game.id, game.state) for game in read_history(journal_path(home)).games]


def test_a_verdict_is_in_the_journal_when_it_is_announced(power_on, home):
    party, seen = power_on(), []

    class Listener(Output):
        def handle(self, event, view):
            if isinstance(event, events.Verdict):
                seen.append(read_game(journal_path(home)).match.game.sizes == event.cards)

    party.loop.attach(Listener())
    party.start(3)
    for _ in range(3):
        party.call(hit=True)
    assert seen == [True] * 3


def test_whatever_players_do_the_journal_holds_the_same_game(power_on, home):
    party = power_on()
    for _ in range(150):
        party.step()
        if party.match:
            assert fingerprint(read_game(journal_path(home)).match) == fingerprint(party.match)
    assert party.notices == []


def test_a_ruling_replaces_the_last_call_and_an_undo_removes_it(power_on, home):
    party = power_on()
    party.start(3)
    party.call(hit=False)
    party.call(hit=True)
    party.post(inputs.Do(Ruling.VOID))
    assert [call.outcome for call in read_game(journal_path(home)).match.entries] == [
        "miss",
        "replay",
    ]
    party.post(inputs.Do("undo"))
    assert [call.outcome for call in read_game(journal_path(home)).match.entries] == ["miss"]


def test_a_resumed_game_keeps_its_number_and_can_be_undone_past_the_cut(power_on, home):
    party = power_on()
    party.start(3)
    party.call(hit=True)
    party.call(hit=True)
    party = power_on()
    party.post(inputs.Restore(party.stored.match))
    party.post(inputs.Do("undo"))
    assert read_game(journal_path(home)).match.length == 1
    party.finish()
    assert states(home) == [(1, "finished")]


def test_a_game_left_for_the_lobby_is_abandoned_until_it_is_resumed(power_on, home):
    party = power_on()
    party.start(2)
    party.post(inputs.Do("new_game"))
    party = power_on()
    assert party.stored.abandoned
    party.post(inputs.Restore(party.stored.match))
    assert states(home) == [(1, "unfinished")]


def test_a_declined_offer_is_abandoned_and_a_finished_game_never_is(power_on, home):
    power_on().start(2)
    party = power_on()
    party.post(inputs.Restore(party.stored.match, ask=True))
    party.post(inputs.Do("new_game"))
    party.start(2, cards=6)
    party.finish()
    party.post(inputs.Do("new_game"))
    assert states(home) == [(2, "finished"), (1, "abandoned")]


def test_going_back_and_forth_between_two_games_keeps_each_in_its_row(power_on, home):
    party = power_on()
    for players in (2, 3):
        party.start(players, cards=8)
        party.call(hit=True)
    party.post(inputs.Do("go_back"))
    assert states(home) == [(1, "unfinished"), (2, "abandoned")]
    party.finish()
    party.post(inputs.Do("go_back"))
    party.finish()
    assert states(home) == [(2, "finished"), (1, "finished")]


def test_after_a_switch_off_the_menu_still_has_the_game_that_was_dropped(power_on, home):
    party = power_on()
    party.start(3, cards=8)
    party.call(hit=True)
    party.post(inputs.Do("new_game"))
    party = power_on()
    party.post(inputs.Recall(party.stored.match))
    assert states(home) == [(1, "abandoned")]
    party.post(inputs.Do("go_back"))
    assert states(home) == [(1, "unfinished")] and party.table.match.length == 1


def test_a_game_resumed_from_the_history_cannot_go_back_to_its_old_state(power_on, home):
    party = power_on()
    party.start(2, cards=8)
    party.call(hit=True)
    party.post(inputs.Do("new_game"))
    party.post(inputs.Restore(read_game(journal_path(home), 1).match))
    party.finish()
    party.post(inputs.Do("go_back"))
    assert states(home) == [(1, "finished")]


def test_practice_and_box_games_are_not_kept(power_on, home):
    party = power_on()
    party.start(2, practice=True)
    party.call()
    party.post(inputs.Start((Player(1), Player(2)), cards="box"))
    assert not journal_path(home).exists()


def test_the_order_of_games_does_not_follow_the_wall_clock(power_on, home, monkeypatch):
    for players, year in ((2, 2038), (3, 1970)):
        monkeypatch.setattr(time, "strftime", lambda _, year=year: f"{year}-01-01T00:00:00+0000")
        power_on().start(players)
    assert len(power_on().stored.match.players) == 3
    assert [game.started[:4] for game in read_history(journal_path(home)).games] == ["1970", "2038"]


def test_a_second_table_on_the_same_home_is_refused(power_on, home):
    power_on()
    with pytest.raises(Locked, match=r"already playing.*DOIGT_HOME"):
        Journal(home, print)


def test_any_name_and_any_folder_will_do(power_on, home):
    folder = home / "Zoé's 100% #1 [games]?"
    party = power_on(folder)
    party.post(inputs.Start((Player(1, "a\0'); DROP TABLE games;"), Player(2, "cut \ud83d"))))
    names = [player.name for player in power_on(folder).stored.match.players]
    assert names == ["a '); DROP TABLE games;", "cut ?"]


def test_an_older_game_goes_on_in_its_own_row_and_takes_a_new_name(power_on, home):
    party = power_on()
    party.start(2, cards=8)
    party.call(hit=True)
    party.start(3)
    party.post(inputs.Restore(read_game(journal_path(home), 1).match))
    party.post(inputs.Rename(party.table.seats[0], "Renamed"))
    party.finish()
    assert states(home) == [(1, "finished"), (2, "abandoned")]
    assert read_game(journal_path(home), 1).match.players[0].name == "Renamed"


def test_a_wider_window_is_stored(power_on):
    party = power_on()
    party.post(inputs.Choose({"wide": (1, 2)}))
    party.start(8)
    party.call(hit=True)
    assert power_on().stored.match.entries == party.match.entries

import sqlite3
from contextlib import closing

import pytest

from doigt.errors import BadInput
from doigt.files.script_export import script_of
from doigt.store.convert import standing_of
from doigt.store.export import exported
from doigt.store.history import read_game, read_history
from doigt.store.location import journal_path, log_of
from doigt.store.wording import Wording
from doigt.table import inputs
from doigt.table.figures import tally
from doigt.table.match import Call
from doigt.table.options import Player
from tests.store.cuts.disk import files_in, put_files
from tests.store.cuts.life import fingerprint
from tests.table.hands import replayed


def test_with_no_journal_none_is_made(home):
    assert read_history(journal_path(home)).total == 0
    with pytest.raises(BadInput, match="No game has been played"):
        read_game(journal_path(home))
    assert not home.exists()


@pytest.mark.parametrize("cut_short", [False, True])
def test_reading_changes_no_file(power_on, home, cut_short):
    party = power_on()
    party.start(2)
    party.call()
    wreck = files_in(home)
    party.journal.close()
    if cut_short:
        put_files(home, wreck)
    before = files_in(home)
    assert read_history(journal_path(home)).games[0].calls == 1
    assert read_game(journal_path(home)).match.length == 1
    assert files_in(home) == before


@pytest.mark.parametrize("log", [b"\x37\x7f\x06\x82".ljust(32, b"\1"), b"torn" * 2000])
def test_a_log_torn_at_its_start_holds_nothing_up(power_on, home, log):
    party = power_on()
    party.start(2)
    party.journal.close()
    log_of(journal_path(home)).write_bytes(log)
    (home / "games.sqlite3-shm").write_bytes(bytes(32768))
    assert read_history(journal_path(home)).total == 1


@pytest.mark.parametrize("number", [0, -1, 2, 10**30])
def test_a_game_that_is_not_there_is_bad_input(power_on, home, number):
    power_on().start(2)
    with pytest.raises(BadInput, match="The latest is 1"):
        read_game(journal_path(home), number)


def test_a_name_is_one_player_whatever_the_seat_or_the_case(power_on, home):
    party, lifts, hits = power_on(), [], 0
    for seat, name in ((1, "ZOÉ"), (5, "Zoé")):
        party.post(inputs.Start((Player(seat, name), Player(3)), first=seat))
        while not party.match.game.over:
            party.call(hit=party.match.game.announcer == seat)
        calls = [entry for entry in party.match.entries if isinstance(entry, Call)]
        hits += sum(call.announcer == seat for call in calls)
        lifts += [ms for c in calls for pad, ms in c.reading.lifts.items() if pad[0] == str(seat)]
    history = read_history(journal_path(home), last=1)
    zoe, other = history.players
    assert (history.total, [game.id for game in history.games]) == (2, [2])
    assert (zoe.name, zoe.games, zoe.wins, zoe.hits, zoe.lifts) == ("Zoé", 2, 2, hits, len(lifts))
    assert zoe.mean_lift_ms == pytest.approx(sum(lifts) / len(lifts), abs=0.6)
    assert (other.seat, other.games, other.wins, other.hits) == (3, 2, 0, 0)


@pytest.mark.parametrize(
    ("first", "second", "listed"),
    [
        ("Zoe\u0301", "Zo\u00e9", "Zoé"),
        ("\u200bAl\u00adex", "Alex", "Alex"),
        ("\u200b", "", "Player 1"),
    ],
)
def test_names_that_read_alike_are_one_player_in_old_journals_too(
    power_on, home, first, second, listed
):
    party = power_on()
    for name in ("typed first", second):
        party.post(inputs.Start((Player(1, name), Player(2, "Bo"))))
    party.journal.close()
    with closing(sqlite3.connect(journal_path(home))) as sql, sql:
        sql.execute("UPDATE games SET standing = replace(standing, 'typed first', ?)", (first,))
    rows = Wording("en").players(read_history(journal_path(home))).rows
    assert [row[:2] for row in rows] == [[listed, "2"], ["Bo", "2"]]


def test_the_latest_game_is_the_last_played(power_on, home):
    party, journal = power_on(), journal_path(home)
    for players in (2, 3, 4):
        party.start(players)
    party.post(inputs.Restore(read_game(journal, 1).match))
    party.call(hit=True)
    party = power_on()
    assert (party.stored.id, party.stored.abandoned, party.stored.match.length) == (1, False, 1)
    assert read_game(journal).id == 1
    assert [game.id for game in read_history(journal).games] == [1, 3, 2]
    party.start(2)
    assert [game.id for game in read_history(journal).games] == [4, 1, 3, 2]


def test_every_stored_game_exports_to_a_script_that_replays_it(power_on, home):
    party = power_on()
    for _ in range(150):
        party.step()
    games = read_history(journal_path(home)).games
    assert len(games) > 3
    for game in games:
        stored = read_game(journal_path(home), game.id)
        match = stored.match
        assert exported(stored, "en") == script_of(match)
        assert fingerprint(replayed(match)) == fingerprint(match)
        # The standing is kept up a step at a time, through rulings and undoing.
        assert stored.standing == standing_of(match, tally(match.entries))

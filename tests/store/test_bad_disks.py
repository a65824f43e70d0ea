"""Damaged and newer journals, and disks that take no more."""

import os
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest

from doigt.errors import DoigtError
from doigt.store.export import exported
from doigt.store.history import read_game, read_history
from doigt.store.location import journal_path
from doigt.table.inputs import Restore
from tests.store.cuts.disk import files_in, put_files
from tests.store.cuts.life import fingerprint

NOBODY = 65534


def sql(statement):
    def run(path):
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute(statement)

    return run


HARMS = {
    "text": (lambda path: path.write_text("shopping list"), "damaged"),
    "empty": (lambda path: path.write_bytes(b""), "damaged"),
    "cut short": (lambda path: os.truncate(path, 5000), "damaged"),
    "zeroed": (lambda path: path.write_bytes(path.read_bytes()[:4096] + bytes(8192)), "damaged"),
    "another program's": (sql("PRAGMA application_id = 7"), "damaged"),
    "no table": (sql("DROP TABLE entries"), "damaged"),
    "a call missing": (sql("DELETE FROM entries WHERE position = 2"), "damaged"),
    "not JSON": (sql("UPDATE entries SET entry = x'ff00'"), "damaged"),
    "not UTF-8": (sql("UPDATE entries SET entry = CAST(x'ff' AS TEXT)"), "damaged"),
    "a verdict changed": (
        sql("UPDATE entries SET entry = replace(entry, 'hit', 'miss')"),
        "damaged",
    ),
    "newer": (sql("PRAGMA user_version = 2"), "newer"),
}


def two_calls(party):
    party.start(3)
    party.call(hit=True)
    party.call(hit=True)
    return party


@pytest.mark.parametrize(("harm", "word"), HARMS.values(), ids=HARMS)
def test_a_bad_journal_is_set_aside_untouched_and_play_goes_on(power_on, home, harm, word):
    two_calls(power_on()).journal.close()
    harm(journal_path(home))
    before = files_in(home)
    with pytest.raises(DoigtError, match=word):
        read_game(journal_path(home))
    assert files_in(home) == before

    party = power_on()
    aside = home / f"games-{word}-1.sqlite3"
    assert party.stored is None
    assert [word in notice and str(aside) in notice for notice in party.notices] == [True]
    two_calls(party)
    assert aside.read_bytes() == before["games.sqlite3"]
    assert fingerprint(power_on().stored.match) == fingerprint(party.match)


def test_nothing_set_aside_is_ever_overwritten(power_on, home):
    home.mkdir()
    for text in ("first", "second"):
        journal_path(home).write_text(text)
        power_on()
    assert [(home / f"games-damaged-{n}.sqlite3").read_text() for n in (1, 2)] == [
        "first",
        "second",
    ]


def test_a_newer_journal_that_was_cut_short_is_set_aside_with_its_log(power_on, home):
    party = two_calls(power_on())
    sql("PRAGMA user_version = 2")(journal_path(home))
    wreck = files_in(home)
    party.journal.close()
    put_files(home, wreck)
    power_on()
    for end in ("", "-wal"):
        assert (home / f"games-newer-1.sqlite3{end}").read_bytes() == wreck[f"games.sqlite3{end}"]


def test_damage_found_in_mid_game_costs_nothing_of_that_game(power_on, home):
    party = two_calls(power_on())
    sql("DROP TABLE entries")(journal_path(home))
    party.call(hit=True)
    assert fingerprint(read_game(journal_path(home)).match) == fingerprint(party.match)
    assert (home / "games-damaged-1.sqlite3").exists()


def test_a_home_deleted_in_mid_game_costs_nothing_of_that_game(power_on, home):
    party = two_calls(power_on())
    shutil.rmtree(home)
    party.call(hit=True)
    assert fingerprint(read_game(journal_path(home)).match) == fingerprint(party.match)


def test_no_flipped_bytes_give_a_traceback(power_on, home):
    two_calls(power_on()).journal.close()
    sound, random = journal_path(home).read_bytes(), Random(1)
    used = [position for position, byte in enumerate(sound) if byte]
    refused = 0
    for _ in range(300):
        spoilt = bytearray(sound)
        spoilt[random.choice(used)] ^= 1 << random.randrange(8)
        journal_path(home).write_bytes(spoilt)
        try:
            read_history(journal_path(home))
            exported(read_game(journal_path(home)), "en")
        except DoigtError:
            refused += 1
    assert refused > 100


@contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.mark.parametrize("already_full", [False, True])
def test_a_full_disk_gets_one_warning_and_is_caught_up_with(power_on, home, already_full):
    party = power_on()
    if not already_full:
        party.start(3)
    with full_disk():
        if already_full:
            party.start(3)
        party.finish()
        first = party.match
        two_calls(party)
    party.call()
    party.loop.turn()
    warning, relief = party.notices
    assert "not being saved" in warning
    assert "saved again" in relief
    stored = [fingerprint(read_game(journal_path(home), number).match) for number in (1, 2)]
    assert stored == [fingerprint(first), fingerprint(party.match)]


@contextmanager
def read_only(folder):
    for path in (*folder.iterdir(), folder):
        path.chmod(0o555)
    root = os.geteuid() == 0  # whom permissions do not stop
    if root:
        os.seteuid(NOBODY)
    try:
        yield
    finally:
        if root:
            os.seteuid(0)
        folder.chmod(0o755)


@pytest.mark.parametrize("cut_short", [False, True])
def test_on_a_read_only_disk_a_game_resumes_and_goes_on_with_a_warning(power_on, cut_short):
    with TemporaryDirectory() as name:  # pytest's own folders let no other user through
        folder = Path(name)
        played = two_calls(power_on(folder))
        wreck = files_in(folder)
        played.journal.close()
        if cut_short:
            put_files(folder, wreck)
        before = files_in(folder)
        with read_only(folder):
            party = power_on(folder)
            party.post(Restore(party.stored.match))
            party.finish()
            party.journal.close()
        assert party.match.entries[:2] == played.match.entries
        assert ["not being saved" in notice for notice in party.notices] == [True]
        assert files_in(folder) == before


def test_a_home_that_cannot_be_made_only_gives_a_warning(power_on, home):
    home.write_text("a file in the way")
    party = two_calls(power_on(home / "doigt"))
    assert ["not being saved" in notice for notice in party.notices] == [True]

"""From one power-on to the next, and what must be found afterwards."""

import hashlib
import json
import sqlite3
from contextlib import closing

from doigt.errors import DoigtError
from doigt.runtime.ports import Output
from doigt.store.history import read_game, read_history
from doigt.store.journal import Journal
from doigt.store.location import journal_path
from doigt.table import events
from doigt.table.inputs import Restore
from tests.store.party import Party

LIVES_PER_HOME = 10  # each starts from the wreck of the one before
_ANNOUNCEMENTS = (events.Started, events.Verdict, events.Undone, events.Left)


class Lost(AssertionError):
    pass


def fingerprint(match):
    return hashlib.sha1(repr((match.setup, match.entries, match.game)).encode()).hexdigest()


class _Witness(Output):
    """Notes each change twice: before the journal has it, and when the players hear of it."""

    def __init__(self, party, journal, games, note):
        self._party, self._journal, self._games, self._note = party, journal, games, note
        self.setup = None

    def keep(self, match):
        self._say("keeping", match)
        self._journal.keep(match)

    def handle(self, event, view):
        if isinstance(event, _ANNOUNCEMENTS):
            self._say(type(event).__name__, self._party.match)

    def _say(self, what, match):
        if match:
            self._games += match.setup is not self.setup
            self.setup = match.setup
            self._note(json.dumps([what, self._games, fingerprint(match)]))


def live(home, games, seed, steps, note):
    """Resumes the last of so many games if it can, plays, and shuts down."""
    party = Party(seed)
    journal = Journal(home, party.loop.post)
    witness = party.loop.keeper = _Witness(party, journal, games, note)
    party.loop.attach(witness)
    if (stored := journal.latest()) and not stored.match.game.over:
        witness.setup = stored.match.setup
        party.post(Restore(stored.match))
    for _ in range(steps):
        party.step()
    journal.close()
    assert party.notices == []


def check(home, before, notes):
    """Returns each game's fingerprint. Only a change not yet announced may be missing."""
    announced = dict(enumerate(before, 1))
    kept = dict(announced)
    for what, number, mark in map(json.loads, notes):
        kept[number] = mark
        if what != "keeping":
            announced[number] = mark
    path = journal_path(home)
    try:
        found = {g.id: fingerprint(read_game(path, g.id).match) for g in read_history(path).games}
    except DoigtError as error:
        raise Lost(f"the journal does not open: {error}") from error
    if found not in (announced, kept):
        raise Lost("the journal does not hold what was announced")
    return [found[number] for number in sorted(found)]


def check_sound(copy):
    """Opens the files as a table would, which changes them."""
    told = []
    with closing(Journal(copy, told.append)) as journal:
        journal.latest()
    if told:
        raise Lost(f"the table says: {told}")
    if journal_path(copy).exists():
        with closing(sqlite3.connect(journal_path(copy))) as connection:
            if (report := connection.execute("PRAGMA integrity_check").fetchall()) != [("ok",)]:
                raise Lost(f"SQLite says: {report}")


def tally(counts, notes):
    kinds = [json.loads(note)[0] for note in notes]
    counts["verdicts"] += kinds.count("Verdict")
    counts["while saving"] += kinds[-1:] == ["keeping"]

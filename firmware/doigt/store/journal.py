"""Keeps each game as it is played. Whatever the disk does, play goes on."""

import logging
from collections import deque
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from doigt.files.lock import FileLock, Locked
from doigt.language import N_, _
from doigt.store.location import Damaged, Newer, Unusable, journal_path, lock_path, set_aside
from doigt.table.figures import tally
from doigt.table.inputs import Tell
from doigt.table.match import Match

if TYPE_CHECKING:
    from doigt.store.database import Database, StoredGame

_UNSAVED_GAMES = 20  # held in memory until the disk takes them

_SET_ASIDE = {
    Damaged: N_(
        "The journal of games is damaged. It has been set aside as {path}, and a new one begun."
    ),
    Newer: N_(
        "The journal of games comes from a newer doigt. It has been set aside as {path}, and a "
        "new one begun. To have those games back, update doigt and give the file its old name."
    ),
}
_NOT_SAVED = N_(
    "Play goes on, but is not being saved ({error}). "
    "Check that the disk that holds {folder} is neither full nor read-only."
)
_NOT_READ = N_("The stored games cannot be read ({error}). Check the permissions of {folder}.")
_OTHER_RULES = N_(
    "Game {number} was begun under other rules, so it cannot go on. It stays in the history."
)
_SAVED_AGAIN = N_("The game is being saved again.")


class _Game:
    def __init__(self, match: Match) -> None:
        self.match = match
        # A match that was read from the journal has its number, and goes on in its own row.
        self.id = match.identity if isinstance(match.identity, int) else None
        self.on_disk: Match | None = None
        self.abandoned = False
        self.counts = tally(match.entries)

    def move_to(self, match: Match) -> None:
        """Counts only what has changed, so that a long game is as quick to save as a short one."""
        self.counts.subtract(tally(s.entry for s in _tail(self.match, match) if s.entry))
        self.counts.update(tally(s.entry for s in _tail(match, self.match) if s.entry))
        self.match = match


class Journal:
    """Stores each match that the play loop gives it. SQLite is loaded only when first needed."""

    def __init__(self, home: Path, tell: Callable[[Tell], None]) -> None:
        """Raises `Locked` if another process is playing in this home."""
        self._home = home
        self._path = journal_path(home)
        self._tell = tell
        self._lock: FileLock | None = None
        self._database: Database | None = None
        self._current: _Game | None = None
        self._left: _Game | None = None  # the table may go back to it, in the same row
        self._unsaved: deque[_Game] = deque(maxlen=_UNSAVED_GAMES)
        self._failing = False
        with suppress(OSError):  # tried again, and reported, when there is something to save
            self._take_lock()

    def latest(self) -> "StoredGame | None":
        """The game that was played last, if today's rules can go on with it."""
        try:
            try:
                return self._read_latest()
            except Unusable as reason:
                self._set_aside(reason)
        except (OSError, Locked) as error:
            self._warn(_NOT_READ, error)
        return None

    def keep(self, match: Match | None) -> None:
        self._follow(None if match is None or match.setup.practice else match)
        self._flush()

    def close(self) -> None:
        self._flush()
        self._disconnect()
        if self._lock:
            self._lock.close()

    def _read_latest(self) -> "StoredGame | None":
        if not self._path.exists():
            return None
        from doigt.store.database import Database

        with closing(Database.to_read(self._path)) as database:
            stored = database.game(database.last_played())
        if stored and stored.match:
            return stored
        if stored and not stored.standing.winners:
            self._tell(Tell(_OTHER_RULES, {"number": str(stored.id)}))
        return None

    def _follow(self, match: Match | None) -> None:
        old, new = self._current, None if match is None else self._game_of(match)
        if old and old is not new and not old.match.game.over:
            old.abandoned = True
            self._mark_unsaved(old)
            if old.match.under_way:
                self._left = old
        self._current = new
        if new and match is not None:
            new.abandoned = False
            new.move_to(match)
            self._mark_unsaved(new)

    def _game_of(self, match: Match) -> _Game:
        known = (game for game in (self._current, self._left) if game)
        return next((g for g in known if g.match.identity == match.identity), None) or _Game(match)

    def _mark_unsaved(self, game: _Game) -> None:
        if game not in self._unsaved:
            self._unsaved.append(game)

    def _flush(self) -> None:
        if not self._unsaved:
            return
        try:
            try:
                self._save()
            except Unusable as reason:
                self._set_aside(reason)
                self._save()
        except Exception as error:  # nothing may stop the game
            self._disconnect()
            if not self._failing:
                # A disk's error is only reported. Any other is a bug, and goes to the log.
                level = logging.INFO if isinstance(error, OSError | Locked) else logging.ERROR
                logging.getLogger(__name__).log(level, "The game was not saved", exc_info=error)
                self._warn(_NOT_SAVED, error)
            self._failing = True
        else:
            if self._failing:
                self._tell(Tell(_SAVED_AGAIN))
            self._failing = False

    def _save(self) -> None:
        database = self._connect()
        while self._unsaved:
            game = self._unsaved[0]
            # A write that fails may still have reached the disk. So the number is kept, and the
            # next write rewrites the whole game.
            game.id = game.id or database.highest_id() + 1
            on_disk, game.on_disk = game.on_disk, None
            database.save(
                game.id, game.match, _tail(game.match, on_disk), game.counts, game.abandoned
            )
            game.on_disk = game.match
            self._unsaved.popleft()

    def _connect(self) -> "Database":
        from doigt.store.database import Database

        if not self._path.exists():
            self._disconnect()
            if self._lock and not self._home.exists():  # the lock's file went with the folder
                self._lock.close()
                self._lock = None
            self._take_lock()
            Database.create(self._path)
            for game in filter(None, (*self._unsaved, self._left)):
                game.id = game.on_disk = None
        if self._database is None:
            self._take_lock()
            self._database = Database.to_write(self._path)
        return self._database

    def _disconnect(self) -> None:
        if self._database:
            self._database.close()
        self._database = None

    def _take_lock(self) -> None:
        self._lock = self._lock or FileLock(lock_path(self._home), self._refusal)

    def _refusal(self) -> str:
        return _(
            "Another doigt is already playing with the games in {folder}. Stop it first, or give "
            "this one a folder of its own with DOIGT_HOME."
        ).format(folder=self._home)

    def _set_aside(self, reason: Unusable) -> None:
        self._disconnect()
        self._take_lock()
        aside = set_aside(self._path, reason)
        self._tell(Tell(_SET_ASIDE[type(reason)], {"path": str(aside)}))

    def _warn(self, message: str, error: Exception) -> None:
        cause = getattr(error, "strerror", None) or str(error)
        self._tell(Tell(message, {"error": cause, "folder": str(self._home)}))


def _tail(match: Match, on_disk: Match | None) -> list[Match]:
    """The steps of `match` after the last one that it shares with `on_disk`."""
    tail = []
    while match.previous is not None:
        while on_disk is not None and on_disk.length > match.length:
            on_disk = on_disk.previous
        if match is on_disk:
            break
        tail.append(match)
        match = match.previous
    return tail[::-1]

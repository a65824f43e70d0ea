"""All the SQL. Whatever goes wrong comes out as `Damaged`, `Newer` or OSError."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, Self

from msgspec import MsgspecError, Struct, json

from doigt.files.atomic import sync_folder
from doigt.store import convert, schema
from doigt.store.location import Damaged, Newer, index_of, log_of
from doigt.table.figures import Tally
from doigt.table.match import Match

FORMAT = 1
_APPLICATION = int.from_bytes(b"doig")
_LARGEST_ID = 2**63 - 1
_LOG_HEADER_BYTES = 32
_LOG_MAGIC = b"\x37\x7f\x06"

_SCHEMA = f"""
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
CREATE TABLE games (
    id INTEGER PRIMARY KEY,  -- in the order that they began
    started TEXT NOT NULL,   -- by the wall clock, which may be wrong: only ever shown
    abandoned INTEGER NOT NULL,
    deal TEXT NOT NULL,
    standing TEXT NOT NULL
);
CREATE TABLE entries (
    game INTEGER NOT NULL REFERENCES games,
    position INTEGER NOT NULL,
    entry TEXT NOT NULL,
    PRIMARY KEY (game, position)
) WITHOUT ROWID;
"""
# The order in which games were last played. An older journal gains it when it is next written.
_PLAYED = """
CREATE TABLE IF NOT EXISTS played (
    turn INTEGER PRIMARY KEY,
    game INTEGER NOT NULL UNIQUE REFERENCES games
);
"""
_WRITING = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON;
PRAGMA wal_autocheckpoint = 128;  -- a short log is quick to read back after a power cut
PRAGMA cache_size = 64;
"""
_WRITER_WAITS_SECONDS = 0.2  # the table stands still meanwhile
_READER_WAITS_SECONDS = 5.0
# A plain SQLITE_ERROR from fixed statements means that a table or a column is missing.
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
}

_entries = json.Decoder[schema.Record](schema.Record)
_standings = json.Decoder(schema.Standing)


class GameSummary(Struct, frozen=True):
    id: int
    started: str
    abandoned: bool
    standing: schema.Standing


class StoredGame(GameSummary, frozen=True):
    deal: schema.Deal
    entries: list[schema.Record]
    match: Match | None  # None if today's rules would have made another game of it


@contextmanager
def _translated() -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        raise (Damaged if code in _DAMAGE else OSError)(str(error)) from error
    except (MsgspecError, ValueError, TypeError) as error:
        raise Damaged(str(error)) from error


class Database:
    def __init__(self, path: Path, options: str, timeout: float) -> None:
        uri = f"{path.absolute().as_uri()}?{options}"
        with _translated():
            self._connection = sqlite3.connect(
                uri, timeout=timeout, isolation_level=None, check_same_thread=False, uri=True
            )
        try:
            self._check_format()
        except BaseException:
            self.close()
            raise

    @classmethod
    def to_read(cls, path: Path) -> Self:
        """Opens it without changing anything on disk, even if a game is running."""
        if not path.stat().st_size:
            raise Damaged("the file is empty")  # and SQLite would delete its log
        if not _holds_changes(log_of(path)):
            # Otherwise SQLite would create a log and leave it there, or wait for a torn one.
            options = "immutable=1"
        else:
            options = "mode=ro&readonly_shm=1" if index_of(path).exists() else "mode=ro"
        return cls(path, options, _READER_WAITS_SECONDS)

    @classmethod
    def to_write(cls, path: Path) -> Self:
        cls.to_read(path).close()  # merely closing a writer changes the file
        # psow=0: on an SD card, a torn write can spoil the bytes next to it too.
        database = cls(path, "mode=rw&psow=0", _WRITER_WAITS_SECONDS)
        try:
            with _translated():
                database._connection.executescript(_WRITING)
                # A log cut short may end in mid-sector, where the next write could tear its last
                # verdict. So a new one is begun.
                database._connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchall()
                database._connection.execute(_PLAYED)
        except BaseException:
            database.close()
            raise
        return database

    @staticmethod
    def create(path: Path) -> None:
        """Makes it under another name first, so that a power cut never leaves half a journal."""
        draft = path.with_name(f".{path.name}.part")
        for leftover in (*path.parent.glob(f"{draft.name}*"), log_of(path), index_of(path)):
            leftover.unlink(missing_ok=True)
        with _translated(), closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            connection.executescript(f"BEGIN; {_SCHEMA} {_PLAYED} COMMIT; {_WRITING}")
        sync_folder(path.parent)  # an old log must be gone before the new journal appears
        draft.rename(path)
        sync_folder(path.parent)

    def close(self) -> None:
        with suppress(sqlite3.Error):
            self._connection.close()

    def last_played(self) -> int:
        """The number of the game that was played last, or 0 if there is none."""
        with _translated():
            return next((int(game_id) for (game_id,) in self._latest_first("id")), 0)

    def highest_id(self) -> int:
        """0 if there is no game."""
        with _translated():
            return int(self._connection.execute("SELECT max(id) FROM games").fetchone()[0] or 0)

    def game(self, game_id: int) -> StoredGame | None:
        if not 0 < game_id <= _LARGEST_ID:
            return None
        with self._transaction("BEGIN") as sql:
            query = "SELECT started, abandoned, standing, deal FROM games WHERE id = ?"
            if (row := sql.execute(query, (game_id,)).fetchone()) is None:
                return None
            query = "SELECT entry FROM entries WHERE game = ? ORDER BY position"
            entries = [_entries.decode(text) for (text,) in sql.execute(query, (game_id,))]
            standing, deal = _standings.decode(row[2]), json.decode(row[3], type=schema.Deal)
            schema.check(entries, standing)
        match = convert.match_of(deal, entries, standing.winners, game_id)
        return StoredGame(game_id, str(row[0]), bool(row[1]), standing, deal, entries, match)

    def rows(self) -> Iterator[GameSummary]:
        """Every game, the last played first."""
        with _translated():
            rows = self._latest_first("id, started, abandoned, standing")
            for game_id, started, abandoned, standing in rows:
                yield GameSummary(
                    int(game_id), str(started), bool(abandoned), _standings.decode(standing)
                )

    def save(
        self, game_id: int, match: Match, tail: Sequence[Match], counts: Tally, abandoned: bool
    ) -> None:
        """Stores the match, and syncs. `tail` holds its last steps, which the journal lacks."""
        deal, standing = convert.deal_of(match.setup), convert.standing_of(match, counts)
        started = time.strftime("%Y-%m-%dT%H:%M:%S%z")
        entries = [
            (game_id, step.length, _text(convert.record_of(step.entry, step.game.sizes)))
            for step in tail
            if step.entry
        ]
        with self._transaction("BEGIN IMMEDIATE") as sql:
            sql.execute(
                "INSERT INTO games (id, started, abandoned, deal, standing) VALUES (?, ?, ?, ?, ?)"
                " ON CONFLICT (id) DO UPDATE"
                " SET abandoned = excluded.abandoned, deal = excluded.deal,"
                " standing = excluded.standing",
                (game_id, started, abandoned, _text(deal), _text(standing)),
            )
            sql.execute(
                "DELETE FROM entries WHERE game = ? AND position > ?",
                (game_id, match.length - len(tail)),
            )
            sql.executemany("INSERT INTO entries (game, position, entry) VALUES (?, ?, ?)", entries)
            latest = sql.execute("SELECT game FROM played ORDER BY turn DESC LIMIT 1").fetchall()
            if latest != [(game_id,)]:  # most saves spare the disk this write
                sql.execute("REPLACE INTO played (game) VALUES (?)", (game_id,))

    def _latest_first(self, columns: str) -> Iterator[Any]:
        sources = ["games ORDER BY id DESC"]
        sql = self._connection
        if sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'played'").fetchall():
            sources = [
                "played JOIN games ON id = game ORDER BY turn DESC",
                "games WHERE id NOT IN (SELECT game FROM played) ORDER BY id DESC",
            ]
        return chain.from_iterable(sql.execute(f"SELECT {columns} FROM {s}") for s in sources)

    def _check_format(self) -> None:
        with _translated():
            (application,) = self._connection.execute("PRAGMA application_id").fetchone()
            (version,) = self._connection.execute("PRAGMA user_version").fetchone()
        if version > FORMAT:
            raise Newer(f"format {version}")
        if (application, version) != (_APPLICATION, FORMAT):
            raise Damaged("not a journal of games")

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[sqlite3.Connection]:
        with _translated(), self._connection:
            self._connection.execute(begin)
            yield self._connection


def _holds_changes(log: Path) -> bool:
    try:
        with log.open("rb") as file:
            start = file.read(_LOG_HEADER_BYTES + 1)
    except FileNotFoundError:
        return False
    return len(start) > _LOG_HEADER_BYTES and start.startswith(_LOG_MAGIC)


def _text(record: Struct) -> str:
    return json.encode(record).decode()

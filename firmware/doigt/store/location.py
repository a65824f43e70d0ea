"""The journal's files, and what can be wrong with them."""

from itertools import count
from pathlib import Path

from doigt.files.atomic import sync_folder


class Unusable(Exception):
    """A journal that this version must not write to."""

    label: str


class Damaged(Unusable):
    label = "damaged"


class Newer(Unusable):
    label = "newer"


def journal_path(home: Path) -> Path:
    return home / "games.sqlite3"


def lock_path(home: Path) -> Path:
    """The file that a process locks while it may change the journal."""
    return home / "games.lock"


def log_of(journal: Path) -> Path:
    """SQLite's write-ahead log. After a power cut the latest calls are there, and only there."""
    return journal.with_name(f"{journal.name}-wal")


def index_of(journal: Path) -> Path:
    """The log's index, which SQLite can always make again."""
    return journal.with_name(f"{journal.name}-shm")


def set_aside(journal: Path, reason: Unusable) -> Path:
    """Renames the journal and its log, to the first name that is free."""
    names = (journal.with_stem(f"{journal.stem}-{reason.label}-{n}") for n in count(1))
    aside = next(name for name in names if not name.exists() and not log_of(name).exists())
    # The log first: one left behind without its journal would be thrown away.
    if log_of(journal).exists():
        log_of(journal).rename(log_of(aside))
    journal.rename(aside)
    sync_folder(journal.parent)
    return aside

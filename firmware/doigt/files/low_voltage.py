"""The last dip of the supply during play. Its age is counted in starts, as a Pi has no clock."""

from pathlib import Path

from doigt.files.notes import read_note, write_note

REMEMBERED_STARTS = 5  # after which the supply is taken to be mended

_FILE = "low-voltage.json"


def starts_since_dip(home: Path) -> int | None:
    """None if no dip is on record."""
    return read_note(home / _FILE, int)


def note_dip(home: Path) -> None:
    write_note(home / _FILE, 0)


def note_start(home: Path) -> None:
    if (starts := starts_since_dip(home)) is not None:
        write_note(home / _FILE, starts + 1)

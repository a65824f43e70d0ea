"""The last dip of the supply during play. Its age is counted in starts, as a Pi has no clock."""

from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from doigt.files.atomic import write_atomically

REMEMBERED_STARTS = 5  # after which the supply is taken to be mended

_FILE = "low-voltage.json"


class _Dip(Struct, frozen=True):
    starts_since: int


def starts_since_dip(home: Path) -> int | None:
    """None if no dip is on record."""
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=_Dip).starts_since
    except (OSError, ValueError):
        return None


def note_dip(home: Path) -> None:
    _write(home, 0)


def note_start(home: Path) -> None:
    if (starts := starts_since_dip(home)) is not None:
        _write(home, starts + 1)


def _write(home: Path, starts: int) -> None:
    with suppress(OSError):  # a full disk is reported when games or settings are saved
        write_atomically(home / _FILE, msgspec.json.encode(_Dip(starts)))

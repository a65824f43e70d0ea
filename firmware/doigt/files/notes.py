"""Small JSON files in which the table keeps something between two starts, if it can."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from doigt.files.atomic import write_atomically

T = TypeVar("T")


def read_note(path: Path, kind: type[T]) -> T | None:
    """None if it is missing or damaged."""
    with suppress(OSError, ValueError):
        return msgspec.json.decode(path.read_bytes(), type=kind)
    return None


def write_note(path: Path, value: object) -> None:
    with suppress(OSError):  # a full disk is reported when games or settings are saved
        write_atomically(path, msgspec.json.encode(value))

"""Where set-up has got to. Builders switch off to move a wire, and must not start again."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from doigt.files.notes import read_note, write_note
from doigt.game import MAX_PLAYERS, MIN_PLAYERS

Seats = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]

_FILE = "set-up.json"


class Progress(Struct, frozen=True):
    step: str = ""
    seats: Seats | None = None
    under_way: bool = False


def load_progress(home: Path) -> Progress:
    """If it cannot be read, set-up starts from its first step."""
    return read_note(home / _FILE, Progress) or Progress()


def save_progress(home: Path, progress: Progress) -> None:
    write_note(home / _FILE, progress)

"""Where set-up has got to. Builders switch off to move a wire, and must not start again."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from doigt.files.atomic import write_atomically
from doigt.game import MAX_PLAYERS, MIN_PLAYERS

Seats = Annotated[int, Meta(ge=MIN_PLAYERS, le=MAX_PLAYERS)]

_FILE = "set-up.json"


class Progress(Struct, frozen=True):
    step: str = ""
    seats: Seats | None = None
    under_way: bool = False


def load_progress(home: Path) -> Progress:
    """If it cannot be read, set-up starts from its first step."""
    try:
        return msgspec.json.decode((home / _FILE).read_bytes(), type=Progress)
    except (OSError, ValueError):
        return Progress()


def save_progress(home: Path, progress: Progress) -> None:
    with suppress(OSError):  # a full disk is reported when games or settings are saved
        write_atomically(home / _FILE, msgspec.json.encode(progress))

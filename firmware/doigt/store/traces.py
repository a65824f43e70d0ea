"""The folder of stored traces: the latest few of each kind, so that it cannot fill a disk."""

import re
from contextlib import suppress
from pathlib import Path
from typing import Literal, get_args

from doigt.files.atomic import write_atomically

Kind = Literal["doubted", "disputed"]

MOST_OF_A_KIND = 20  # each kind apart, or a noisy evening would push out every dispute
_LARGEST_SHOWN = 1_000_000
_NAME = re.compile(rf"({'|'.join(get_args(Kind))})-([0-9]+)\.csv")


def traces_folder(home: Path) -> Path:
    return home / "traces"


def store_trace(home: Path, kind: Kind, text: str, replacing: Path | None = None) -> Path:
    """Writes a trace, and deletes the oldest of its kind that are too many. Raises OSError."""
    folder = traces_folder(home)
    number = max(_stored(home).values(), default=0) + 1
    path = replacing or folder / f"{kind}-{number:04}.csv"
    write_atomically(path, text.encode())
    alike = [each for each in _stored(home) if each.name.startswith(kind)]
    for stale in (*alike[:-MOST_OF_A_KIND], *folder.glob(f".{kind}-*.part")):
        stale.unlink(missing_ok=True)
    return path


def stored_traces(home: Path) -> dict[str, str]:
    """The text of each trace that can be read, by its name, oldest first."""
    texts = {}
    with suppress(OSError):
        for path in _stored(home):
            with suppress(OSError), path.open(encoding="utf-8", errors="replace") as file:
                texts[path.name] = file.read(_LARGEST_SHOWN)
    return texts


def _stored(home: Path) -> dict[Path, int]:
    """The traces with their numbers, in that order. Their dates may be wrong on a Pi."""
    paths = traces_folder(home).glob("*.csv")
    found = [(int(name[2]), path) for path in paths if (name := _NAME.fullmatch(path.name))]
    return {path: number for number, path in sorted(found)}

"""Writes that survive a pulled plug: the file is the old one or the new one, never a mixture."""

import os
import stat
import sys
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import IO, Any


def write_atomically(path: Path, content: bytes, mode: int = 0o666) -> None:
    """Follows a link, and keeps the file's owner and permissions: `mode` is for a new one.

    Raises OSError.
    """
    path = Path(os.path.realpath(path))
    make_folder(path.parent)
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
            _copy_owner_and_mode(path, draft)
            file.write(content)
            sync_file(file)
        os.replace(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
    sync_folder(path.parent)


def write_output(path: Path, content: bytes) -> None:
    """For a name that a user gave, which may be a pipe or a device. Raises OSError."""
    if path.exists():
        replaceable = (
            path.is_file() and os.access(path, os.W_OK) and os.access(path.parent, os.W_OK)
        )
    else:
        replaceable = path.parent.is_dir()  # a misspelt folder is refused, not made
    if replaceable:
        write_atomically(path, content)
    else:
        path.write_bytes(content)


def set_aside(path: Path) -> None:
    """Renames a file that cannot be read to NAME-unread-1, or the next free. Raises OSError."""
    names = (path.with_stem(f"{path.stem}-unread-{n}") for n in count(1))
    path.rename(next(name for name in names if not os.path.lexists(name)))
    sync_folder(path.parent)


def sync_file(file: IO[Any]) -> None:
    """Puts on disk what has been written so far. Raises OSError."""
    file.flush()
    if stat.S_ISREG(os.fstat(file.fileno()).st_mode):
        os.fsync(file.fileno())


def make_folder(folder: Path) -> None:
    """Syncs each new folder too, or a power cut could lose it with its files."""
    missing = [each for each in (folder, *folder.parents) if not each.exists()]
    folder.mkdir(parents=True, exist_ok=True)
    for each in missing:
        sync_folder(each.parent)


def sync_folder(folder: Path) -> None:
    """Puts a creation or a renaming on disk."""
    with suppress(OSError):  # Windows and some network disks have no way to
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _copy_owner_and_mode(path: Path, draft: Path) -> None:
    with suppress(OSError):
        old = path.stat()
        draft.chmod(stat.S_IMODE(old.st_mode))
        if sys.platform != "win32":
            os.chown(draft, old.st_uid, old.st_gid)

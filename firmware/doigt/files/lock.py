"""A lock between processes. The system lifts it when its holder ends, however that comes about."""

import os
import sys
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from doigt.errors import DeviceError
from doigt.files.atomic import make_folder


class Locked(DeviceError):
    """Another process holds the lock."""


class FileLock(ExitStack):
    def __init__(self, path: Path, refusal: Callable[[], str]) -> None:
        """Takes the lock at once, or raises `Locked(refusal())`; OSError if it cannot be made.

        The file is left behind, empty: deleting it would let two processes lock two files.
        """
        super().__init__()
        descriptor = _open(path)
        self.callback(os.close, descriptor)
        try:
            _lock(descriptor)
        except OSError as error:
            self.close()
            if isinstance(error, BlockingIOError | PermissionError):
                raise Locked(refusal()) from None
            raise


def _open(path: Path) -> int:
    # Reading is enough, so it works on a read-only disk. O_CREAT comes second because Linux
    # refuses it on another user's file in a shared folder such as /run/lock.
    try:
        return os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        make_folder(path.parent)
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)


def _lock(descriptor: int) -> None:
    if sys.platform == "win32":
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)

"""A lock between processes. The system releases it when its holder ends, even in a crash."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from filelock import lock_descriptor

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
            if not lock_descriptor(descriptor, blocking=False):
                raise Locked(refusal())
        except BaseException:
            self.close()
            raise


def _open(path: Path) -> int:
    # filelock.FileLock would open it for writing, which a read-only disk refuses. O_CREAT comes
    # second because Linux refuses it on another user's file in a shared folder.
    try:
        return os.open(path, os.O_RDONLY)
    except FileNotFoundError:
        make_folder(path.parent)
        return os.open(path, os.O_RDONLY | os.O_CREAT, 0o644)

"""Standard output and error, which may have any encoding, be closed, or be on a full disk."""

import codecs
import os
import sys
from typing import Any, TextIO

from doigt.text import nearest


def guard_streams() -> list[OSError]:
    """Returns a list that receives standard output's first failure, to be reported at the end."""
    # A closed stream gets the null device, or the next file opened would receive its text.
    while (null := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(null, True)
    sys.stdout = sys.stdout or os.fdopen(null, "w", closefd=False)
    sys.stderr = sys.stderr or os.fdopen(null, "w", closefd=False)
    codecs.register_error("nearest", _nearest)
    _guard(sys.stderr, raises=False)
    return _guard(sys.stdout, raises=True)


def write_unbuffered(stream: TextIO, data: bytes) -> None:
    """Skips Python's buffer: if the reader stalls, its lock would keep us from exiting."""
    while data:
        data = data[_raw(stream).write(data) :]


def _guard(stream: Any, raises: bool) -> list[OSError]:
    """Notes each write that fails. With `raises`, the first is raised and the rest are dropped."""
    failures: list[OSError] = []
    write = _raw(stream).write

    def write_or_drop(data: bytes) -> object:
        try:
            return len(data) if failures and raises else write(data)
        except OSError as error:
            failures.append(error)
            if raises:
                raise
            return len(data)

    stream.reconfigure(errors="nearest")
    _raw(stream).write = write_or_drop
    return failures


def _raw(stream: TextIO) -> Any:
    return getattr(stream.buffer, "raw", stream.buffer)


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    plain = (nearest(each).encode("ascii", "ignore").decode() or "?" for each in lacking)
    return "".join(plain), error.end

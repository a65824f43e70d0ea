"""Standard output and error, which may have any encoding, be closed, or be on a full disk."""

import codecs
import io
import os
import sys
from typing import Any, TextIO

from doigt.text import nearest


class WatchedStream(io.RawIOBase):
    """Remembers a failed write, so that the command can report it once, when it ends.

    With `raises`, the first failure also stops the writer, and what follows is dropped.
    """

    def __init__(self, raw: Any, raises: bool) -> None:
        self.failure: OSError | None = None
        self._raises = raises
        self._raw = raw

    def writable(self) -> bool:
        return True

    def fileno(self) -> int:
        return int(self._raw.fileno())

    def isatty(self) -> bool:
        return bool(self._raw.isatty())

    def write(self, data: Any) -> int | None:
        if not (self.failure and self._raises):
            try:
                written: int | None = self._raw.write(data)
                return written
            except OSError as error:
                self.failure = error
                if self._raises:
                    raise
        return len(data)


def guard_streams() -> WatchedStream:
    """Returns standard output's watcher. A failure of standard error stops nothing."""
    codecs.register_error("nearest", _nearest)
    # A closed stream gets the null device, or the next file opened would receive its text.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    sys.stderr, _errors = _guarded(sys.stderr, 2, raises=False)
    sys.stdout, output = _guarded(sys.stdout, 1, raises=True)
    return output


def write_unbuffered(stream: TextIO, data: bytes) -> None:
    """Skips Python's buffer: if the reader stalls, its lock would keep us from exiting."""
    raw = getattr(stream.buffer, "raw", stream.buffer)
    while data:
        data = data[raw.write(data) :]


def _guarded(stream: Any, number: int, raises: bool) -> tuple[TextIO, WatchedStream]:
    """None is a stream that was closed before the program began."""
    if stream is None:
        raw, encoding, by_line = io.FileIO(number, "w", closefd=False), "utf-8", False
    else:
        raw, encoding = getattr(stream.buffer, "raw", stream.buffer), stream.encoding
        by_line = stream.line_buffering or stream.write_through
    watched = WatchedStream(raw, raises)
    return io.TextIOWrapper(io.BufferedWriter(watched), encoding, "nearest", None, by_line), watched


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    plain = (nearest(each).encode("ascii", "ignore").decode() or "?" for each in lacking)
    return "".join(plain), error.end

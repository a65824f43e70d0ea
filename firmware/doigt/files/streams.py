"""Standard output and error as they come: in any encoding, closed, or on a full disk."""

import codecs
import io
import os
import sys
import unicodedata
from typing import Any, TextIO

_PLAIN = {"→": "->", "←": "<-", "−": "-", "–": "-", "—": "-", "’": "'", "‘": "'", "œ": "oe"}
_PLAIN |= {"“": '"', "”": '"', "«": '"', "»": '"', "●": "*", "•": "*", "○": "o", "×": "x"}


class Outlet(io.RawIOBase):
    """Keeps its failure, which tells that from any other `OSError`. It raises once at most."""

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


def guard_streams() -> Outlet:
    """Gives the output's. A message that cannot be written stops nothing, so errors never raise."""
    codecs.register_error("nearest", _nearest)
    # Else the next file opened would take a closed stream's number, and what is meant for it.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    sys.stderr, _errors = _guarded(sys.stderr, 2, raises=False)
    sys.stdout, output = _guarded(sys.stdout, 1, raises=True)
    return output


def write_unbuffered(stream: TextIO, data: bytes) -> None:
    """Past Python's buffer, whose lock a stalled reader would leave held at exit."""
    raw = getattr(stream.buffer, "raw", stream.buffer)
    while data:
        data = data[raw.write(data) :]


def _guarded(stream: Any, number: int, raises: bool) -> tuple[TextIO, Outlet]:
    """None is a stream that was closed before the program began."""
    if stream is None:
        raw, encoding, by_line = io.FileIO(number, "w", closefd=False), "utf-8", False
    else:
        raw, encoding = getattr(stream.buffer, "raw", stream.buffer), stream.encoding
        by_line = stream.line_buffering or stream.write_through
    outlet = Outlet(raw, raises)
    return io.TextIOWrapper(io.BufferedWriter(outlet), encoding, "nearest", None, by_line), outlet


def _nearest(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    lacking = error.object[error.start : error.end]
    plain = (_PLAIN.get(c) or unicodedata.normalize("NFKD", c) for c in lacking)
    return "".join(p.encode("ascii", "ignore").decode() or "?" for p in plain), error.end

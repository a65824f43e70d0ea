"""The lines of a trace's file, however it was saved, and never more than one in memory."""

import io
import os
from collections.abc import Iterator
from pathlib import Path

from doigt.files.refusals import refusal, unreadable
from doigt.files.trace import LARGEST_TRACE
from doigt.language import _
from doigt.text import encoding_of

_LONGEST_LINE = 10_000
_DEBRIS = "\0\x1a\ufffd"  # what a power cut, or a cut in mid-character, leaves at the end


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Each line with its line feed, if it has one, and its number. Raises BadInput."""
    try:
        with path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_TRACE:
                cause = _(
                    "this trace is too large. The limit is {limit} MB: cut it into shorter ones."
                )
                raise refusal(path, None, cause.format(limit=LARGEST_TRACE // 1_000_000))
            encoding = encoding_of(_whole_characters(file.peek())) or "utf_8"
            yield from _lines(path, io.TextIOWrapper(file, encoding, errors="replace"))
    except OSError as error:
        raise unreadable(path, error) from None


def _whole_characters(start: bytes) -> bytes:
    """Drops a power cut's zeros, and the last character, which may have been cut in two."""
    start = start.rstrip(b"\0")
    return start[: len(start) // 4 * 4].rstrip(bytes(range(128, 256)))


def _lines(path: Path, text: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    with text:
        for number, read in enumerate(iter(lambda: text.readline(_LONGEST_LINE), ""), 1):
            line = read.rstrip(_DEBRIS)
            if len(line) == _LONGEST_LINE or "\0" in line:
                raise refusal(path, number, _("this is not a line of a trace. Save it as CSV."))
            yield number, line

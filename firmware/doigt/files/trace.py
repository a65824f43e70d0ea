"""A trace: the pads' levels over time, as CSV. Here are its heading and its writer."""

import csv
import zlib
from base64 import b32encode
from collections.abc import Iterable, Sequence
from typing import TextIO

from msgspec import Struct

from doigt.referee.pads import Pad

VERSION = 1
LARGEST_TRACE = 200_000_000
TIME_COLUMN = "ms"


class Heading(Struct, frozen=True):
    pads: tuple[Pad, ...]
    bare: tuple[float, ...] | None = None  # each pad's level with no finger
    seats: tuple[int, ...] = ()  # where players sat
    learnt: tuple[bytes, ...] = ()  # what the table had learnt of each chip's pads, packed


class TraceWriter:
    def __init__(self, file: TextIO, heading: Heading, notes: Iterable[str] = ()) -> None:
        """Notes are best without commas, at which a spreadsheet would cut them."""
        self._file = file
        self._csv = csv.writer(file, lineterminator="\n")
        self.note(f"doigt trace version {VERSION}")
        if heading.bare:
            levels = zip(heading.pads, heading.bare, strict=True)
            self.note("bare: " + " ".join(f"{pad}={level:g}" for pad, level in levels))
        if heading.seats:
            self.note("seats: " + " ".join(map(str, heading.seats)))
        for note in notes:
            self.note(note)
        for packed in heading.learnt:  # in letters and digits, which a spreadsheet leaves alone
            self.note("learnt: " + b32encode(zlib.compress(packed)).decode())
        self._csv.writerow((TIME_COLUMN, *heading.pads))

    def note(self, text: str) -> None:
        self._file.write(f"# {text}\n")

    def rows(self, rows: Iterable[tuple[float, Sequence[float]]], zero: float = 0.0) -> None:
        """Times are in seconds, and are written as milliseconds from `zero`."""
        self._csv.writerows((f"{(at - zero) * 1000:z.2f}", *levels) for at, levels in rows)

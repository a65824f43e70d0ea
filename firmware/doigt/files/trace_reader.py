"""Reads a trace as a stream, from a microcontroller or a spreadsheet.

    trace = TraceReader(path)
    for ms, levels in trace: ...  # in the order of trace.heading.pads

Whatever is wrong raises `BadInput` with the line, the cause and the remedy.
"""

import csv
import re
import zlib
from base64 import b32decode
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from math import inf, isnan, nan
from pathlib import Path

from doigt.errors import BadInput
from doigt.files.refusals import quoted, refusal
from doigt.files.sheets import NOTE, SEPARATORS, cells_in, heads_remarks
from doigt.files.trace import TIME_COLUMN, VERSION, Heading
from doigt.files.trace_lines import numbered_lines
from doigt.language import _
from doigt.referee.pads import ALL_PADS, SEATS, Pad
from doigt.text import folded

_TIME = TIME_COLUMN.upper()
_PADDING = SEPARATORS + " \"'\xa0\ufeff\n"
_MOST_LINES_ABOVE = 1000
_HIGHEST_LEVEL = 65535
_LATEST_MS = 1e13  # room for a clock that counts from 1970
_NUMBER = re.compile(r"[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?", re.I)

Row = tuple[float, list[float]]


class TraceReader:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines = numbered_lines(path)
        self._line = 0
        self._bare: dict[Pad, float] = {}
        self._seats: tuple[int, ...] = ()
        self._learnt: list[bytes] = []
        self._separator, self._names = self._find_header()
        pads = self._pads = self._check_pads(self._names)
        self._columns = [self._names.index(name) for name in (_TIME, *pads)]
        self._remarks = [at for at, name in enumerate(self._names) if heads_remarks(name)]
        self._width = max(self._columns) + 1
        self._rows = self._read_rows()
        self._first = list(islice(self._rows, 1))  # notes may stand under the header too
        if not self._first:
            cause = _("this trace has no levels under its header. Record it again.")
            raise refusal(path, None, cause)
        # A pad that the note leaves out is taken to begin bare.
        bare = tuple(map(self._bare.get, pads, self._first[0][1])) if self._bare else None
        self.heading = Heading(pads, bare, self._seats, tuple(self._learnt))

    def __iter__(self) -> Iterator[Row]:
        return chain(self._first, self._rows)

    def _error(self, cause: str, **values: object) -> BadInput:
        return refusal(self._path, self._line, cause.format(**values))

    def _content(self) -> Iterator[str]:
        """The lines that are neither blank nor notes."""
        for number, line in self._lines:
            self._line = number
            text = line.strip(_PADDING)
            if NOTE.match(text):
                self._take_note(text)
            elif text:
                yield line

    def _take_note(self, note: str) -> None:
        text = folded(note.lstrip("#")).upper()
        if version := re.match(r"(?:DOIGT TRACE\W*)?VERSION\W*(\d{1,9})", text):
            if int(version[1]) > VERSION:
                raise self._error(_("this file is for a newer doigt. Update doigt to use it."))
        elif re.match("BARE ?:", text):
            for pad, level in re.findall(r"(\d[LR]) ?= ?(\d+(?:[.,]\d+\b)?)", text):
                self._bare[pad] = self._level(pad, level)
        elif re.fullmatch(r"SEATS ?:[\d\W]*", text):
            named = re.findall(r"\d+", text)
            self._seats = tuple(seat for seat in SEATS if str(seat) in named)
        elif packed := re.fullmatch(r"LEARNT: ([A-Z2-7]{80,}=*)", text):
            try:
                self._learnt.append(zlib.decompress(b32decode(packed[1])))
            except (ValueError, zlib.error):
                raise self._error(_("this note is damaged. Delete the line.")) from None

    def _find_header(self) -> tuple[str, list[str]]:
        """The header's separator and names. Whatever stands above it is a title."""
        closest, closest_names = 1, []
        for line in islice(self._content(), _MOST_LINES_ABOVE):
            separator = _separator_in(line)
            names = _names(line, separator)
            has_time, has_pad = _TIME in names, any(name in ALL_PADS for name in names)
            if has_time and has_pad:
                return separator, names
            if has_time or has_pad:
                closest, closest_names = self._line, names
        self._line = closest
        if _TIME in closest_names:
            self._check_pads(closest_names)
        raise self._error(
            _("expected a header that names the time and the pads, such as ms,1L,1R. Add one.")
        )

    def _check_pads(self, names: list[str]) -> tuple[Pad, ...]:
        named = [name for name in names if name and not heads_remarks(name)]
        for name in named:
            if name not in (_TIME, *ALL_PADS):
                cause = _("{name} is not a pad. Name the column 1L, 1R … 8R, or remove it.")
                raise self._error(cause, name=quoted(name))
            if named.count(name) > 1:
                cause = _("the column {name} is there twice. Keep one.")
                raise self._error(cause, name=quoted(name))
        return tuple(name for name in named if name in ALL_PADS)

    def _read_rows(self) -> Iterator[Row]:
        last_ms, last_levels = -inf, None
        cut_short: BadInput | None = None  # raised only if another row follows
        for line in self._content():
            if cut_short:
                raise cut_short
            cells = cells_in(line, self._separator)
            while cells and (not cells[-1].strip() or self._ends_in_a_remark(cells)):
                cells.pop()
            if len(cells) != self._width:
                cause = _(
                    "found {found} cells, expected {expected}. Give the time and each pad's "
                    "level, with the header's separator between them."
                )
                cut_short = self._error(cause, found=len(cells), expected=self._width)
                if len(cells) > self._width:
                    raise cut_short
                continue
            if not line.endswith("\n") and self._ends_in_mid_number(cells, last_ms, last_levels):
                return
            try:
                ms, levels = self._row(cells)
            except BadInput:
                if _names(line, self._separator) == self._names:
                    continue
                raise
            if ms < last_ms:
                cause = _(
                    "time runs backwards, from {before} to {after} ms. "
                    "Sort the rows by time, or cut the file in two here."
                )
                raise self._error(cause, before=f"{last_ms:.15g}", after=f"{ms:.15g}")
            if ms > last_ms:  # a coarse clock may date two frames alike
                last_ms, last_levels = ms, levels
                yield ms, levels

    def _ends_in_a_remark(self, cells: list[str]) -> bool:
        """A number is no remark: a decimal comma may have pushed a level into that column."""
        return len(cells) - 1 in self._remarks and isnan(_number(cells[-1]))

    def _ends_in_mid_number(self, cells: list[str], ms: float, levels: list[float] | None) -> bool:
        """Whether the last cell has lost digits, going by how far it falls from the row before."""
        if levels is None:
            return False
        before = ms if self._columns[0] == self._width - 1 else levels[-1] / 2
        return _number(cells[-1]) < before

    def _row(self, cells: list[str]) -> Row:
        time, *levels = [cells[column] for column in self._columns]
        if not abs(ms := _number(time)) < _LATEST_MS:
            cause = _("{found} is not a time. Give milliseconds, such as 4.05, or delete the row.")
            raise self._error(cause, found=quoted(time))
        return ms, list(map(self._level, self._pads, levels))

    def _level(self, pad: Pad, text: str) -> float:
        level = _number(text)
        if level < 10 and re.fullmatch(r"[1-9][.,]\d{3}", text.strip()):
            cause = _("{found} could be read in two ways. Write levels with no thousands mark.")
            raise self._error(cause, found=quoted(text))
        if not 0 <= level <= _HIGHEST_LEVEL:
            cause = _("{found} is not a level of {pad}. Give 0 to {highest}, or delete the row.")
            raise self._error(cause, found=quoted(text), pad=pad, highest=_HIGHEST_LEVEL)
        return level


def _separator_in(header: str) -> str:
    sniffer = csv.Sniffer()
    sniffer.preferred = [",", ";", "|"]  # beside one of these, a tab is only padding
    try:
        return sniffer.sniff(header.replace('"', ""), SEPARATORS).delimiter
    except csv.Error:  # it has only one cell
        return ","


def _names(line: str, separator: str) -> list[str]:
    return [folded(cell).replace(" ", "").upper() for cell in cells_in(line, separator)]


def _number(text: str) -> float:
    """Reads a number with a decimal comma or point, and any thousands marks. Else NaN."""
    with suppress(ValueError):
        return float(text)
    text = re.sub(r"(?<=\d)[\s'’](?=\d{3})", "", text.strip().replace("\N{MINUS SIGN}", "-"))
    if "," in text and "." in text:
        text = text.replace(min(",.", key=text.rindex), "")
    text = text.replace(",", ".")
    return float(text) if _NUMBER.fullmatch(text) else nan

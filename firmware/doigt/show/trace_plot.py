"""Draws a trace of any length: a lane for each pad, with its levels and what was made of them."""

from base64 import b64encode
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum
from html import escape
from io import BytesIO
from math import ceil, floor, log10
from pathlib import Path

from PIL import Image, ImageDraw

from doigt.files.atomic import write_output
from doigt.files.trace_rows import UNREAD
from doigt.language import N_, _
from doigt.referee.pads import Pad
from doigt.text import folded

FORMATS = (".png", ".svg")

_LEFT, _TOP, _WIDTH, _LANE, _MARGIN, _TEXT = 80, 34, 1200, 84, 13, 13  # pixels
_MOST_SLICES = 2 * _WIDTH
_LEAST_RANGE = 40  # counts: a bare pad's noise must not look like a finger
_INK, _GRID = "#23174b", "#dddddd"

Labels = Iterator[tuple[float, float, str]]


class Mark(Enum):
    """A name, a colour and an outline."""

    LANDING = N_("landing"), "#1668c7", ((-5, -5), (5, -5), (0, 5))
    LIFT = N_("lift"), "#2c8a1e", ((-5, 5), (5, 5), (0, -5))
    DOUBT = N_("not sure"), "#e08600", ((-6, 0), (0, -6), (6, 0), (0, 6))
    TROUBLE = N_("no reading"), "#d42430", ((-4, -4), (4, -4), (4, 4), (-4, 4))


class TracePlot:
    """Time is cut into slices, which keep their extremes, and are merged in pairs as it goes on."""

    def __init__(self, pads: Sequence[Pad], bare: Sequence[float] | None = None) -> None:
        """A lane reaches up to its `bare` level, or a finger that eases would seem to lift."""
        self._pads, self._bare = pads, bare
        self._start = self._end = 0.0
        self._slice_ms = 0.25
        self._slices: dict[int, tuple[Sequence[float], Sequence[float]]] = {}
        self._marks: set[tuple[int, Pad, Mark]] = set()

    def following(
        self, rows: Iterable[tuple[float, list[float]]]
    ) -> Iterator[tuple[float, list[float]]]:
        """Passes the rows on, and takes them in."""
        for ms, levels in rows:
            if not self._slices:
                self._start = ms
            self._end = ms
            while self._slice_of(ms) >= _MOST_SLICES:
                self._coarsen()
            self._widen(self._slice_of(ms), levels, levels)
            yield ms, levels

    def mark(self, pad: Pad, ms: float, mark: Mark) -> None:
        self._marks.add((max(0, self._slice_of(ms)), pad, mark))

    def save(self, path: Path) -> None:
        """As an SVG it is the same picture, under labels that stay text. Raises OSError."""
        width, height = _LEFT + _WIDTH + 60, _TOP + _LANE * len(self._pads) + 28
        image, svg = Image.new("RGB", (width, height), "white"), path.suffix.lower() == ".svg"
        pen, texts = ImageDraw.Draw(image), ""
        for x, y, label in self._draw(pen):
            if svg:
                texts += f'<text x="{x:.0f}" y="{y:.0f}">{escape(label)}</text>'
            else:
                pen.text((x, y), label, "black", anchor="ls", font_size=_TEXT)
        image.save(png := BytesIO(), "PNG")
        wrapped = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'font-family="sans-serif" font-size="{_TEXT}"><image width="100%" height="100%" '
            f'href="data:image/png;base64,{b64encode(png.getvalue()).decode()}"/>{texts}</svg>'
        )
        write_output(path, wrapped.encode() if svg else png.getvalue())

    def _draw(self, pen: ImageDraw.ImageDraw) -> Labels:
        yield from self._draw_times(pen)
        for place, mark in enumerate(Mark):
            _draw_mark(pen, mark, _LEFT + 6 + 130 * place, 16)
            yield _LEFT + 18 + 130 * place, 21, folded(_(mark.value[0]))  # Pillow has no accents
        ranges = [self._range(column) for column in range(len(self._pads))]
        # One scale for the pads that work, or a leak would look as deep as a finger.
        counts = max([_LEAST_RANGE, *(high - low for low, high in ranges if low > UNREAD)])
        for column, (low, high) in enumerate(ranges):
            yield from self._draw_lane(pen, column, min(low, high - counts), high)

    def _slice_of(self, ms: float) -> int:
        return int((ms - self._start) / self._slice_ms)

    def _widen(self, index: int, lows: Sequence[float], highs: Sequence[float]) -> None:
        if known := self._slices.get(index):
            lows, highs = list(map(min, lows, known[0])), list(map(max, highs, known[1]))
        self._slices[index] = lows, highs

    def _coarsen(self) -> None:
        fine, self._slices = self._slices, {}
        self._slice_ms *= 2
        for index, extremes in fine.items():
            self._widen(index // 2, *extremes)
        self._marks = {(index // 2, pad, mark) for index, pad, mark in self._marks}

    @property
    def _span(self) -> float:
        return max(self._end - self._start, 10.0)

    def _x(self, slices: float) -> float:
        return _LEFT + _WIDTH * slices * self._slice_ms / self._span

    def _draw_times(self, pen: ImageDraw.ImageDraw) -> Labels:
        bottom = _TOP + _LANE * len(self._pads)
        power = 10 ** floor(log10(self._span / 10))
        step = next(power * n for n in (1, 2, 5, 10) if self._span / (power * n) <= 10)
        for ms in range(ceil(self._start / step) * step, floor(self._end) + 1, step):
            x = self._x((ms - self._start) / self._slice_ms)
            pen.line([(x, _TOP), (x, bottom + 4)], _GRID)
            yield x - 8, bottom + 19, str(ms)
        yield 8, bottom + 19, "ms"

    def _range(self, column: int) -> tuple[float, float]:
        lowest = min(lows[column] for lows, _highs in self._slices.values())
        highest = max(highs[column] for _lows, highs in self._slices.values())
        return lowest, max(highest, self._bare[column] if self._bare else 0)

    def _draw_lane(self, pen: ImageDraw.ImageDraw, column: int, low: float, high: float) -> Labels:
        top = _TOP + _LANE * column
        scale, floor_y = (_LANE - 2 * _MARGIN) / (high - low), top + _LANE - _MARGIN
        pen.line([(0, top), (_LEFT + _WIDTH, top)], _GRID)
        yield 8, top + _LANE / 2 + 5, self._pads[column]
        for level in (high, low):
            yield 38, floor_y - (level - low) * scale + 5, f"{level:.0f}"
        points = [
            (self._x(index), floor_y - (level - low) * scale)
            for index, (lows, highs) in self._slices.items()
            for level in dict.fromkeys((highs[column], lows[column]))
        ]
        pen.line(points, _INK)
        for mark in Mark:  # the graver on top
            for index in sorted(i for i, *of in self._marks if of == [self._pads[column], mark]):
                _draw_mark(pen, mark, self._x(index), top + _LANE / 2)


def _draw_mark(pen: ImageDraw.ImageDraw, mark: Mark, x: float, y: float) -> None:
    _name, colour, outline = mark.value
    pen.polygon([(x + right, y + down) for right, down in outline], colour)

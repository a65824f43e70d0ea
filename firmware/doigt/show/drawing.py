"""Lines, shapes and words, saved as SVG or PNG."""

from html import escape
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from doigt.files.atomic import write_output

FORMATS = (".png", ".svg")

Point = tuple[float, float]

_TEXT_SIZE = 13
_OVERSAMPLING = 2  # Pillow does not smooth its lines


class _Shape(NamedTuple):
    points: list[Point]
    colour: str
    filled: bool


class Drawing:
    def __init__(self, width: int, height: int) -> None:
        self._size = width, height
        self._shapes: list[_Shape] = []
        self._words: list[tuple[Point, str]] = []

    def line(self, points: list[Point], colour: str) -> None:
        self._shapes.append(_Shape(points, colour, False))

    def polygon(self, points: list[Point], colour: str) -> None:
        self._shapes.append(_Shape(points, colour, True))

    def text(self, start: Point, words: str) -> None:
        """Without accents, which Pillow's own typeface lacks."""
        self._words.append((start, words))

    def save(self, path: Path) -> None:
        """Raises OSError."""
        write_output(path, self._svg().encode() if path.suffix.lower() == ".svg" else self._png())

    def _svg(self) -> str:
        width, height = self._size
        parts = [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
            f'font-family="sans-serif" font-size="{_TEXT_SIZE}">',
            f'<rect width="{width}" height="{height}" fill="white"/>',
        ]
        for points, colour, filled in self._shapes:
            paint = f'fill="{colour}"' if filled else f'fill="none" stroke="{colour}"'
            listed = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
            parts.append(f'<polyline points="{listed}" stroke-linejoin="round" {paint}/>')
        for (x, y), words in self._words:
            parts.append(f'<text x="{x:.1f}" y="{y:.1f}">{escape(words)}</text>')
        return "\n".join([*parts, "</svg>\n"])

    def _png(self) -> bytes:
        from PIL import Image, ImageDraw, ImageFont

        scale, (width, height) = _OVERSAMPLING, self._size
        image = Image.new("RGB", (width * scale, height * scale), "white")
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(_TEXT_SIZE * scale)
        for points, colour, filled in self._shapes:
            scaled = [(x * scale, y * scale) for x, y in points]
            if filled:
                pen.polygon(scaled, colour)
            else:
                pen.line(scaled, colour, scale)
        for (x, y), words in self._words:
            pen.text((x * scale, y * scale), words, "black", font, anchor="ls")
        image.reduce(scale).save(picture := BytesIO(), "PNG")
        return picture.getvalue()

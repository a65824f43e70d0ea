"""Draws for the 128×64 display, in a small font of the project's own."""

import re
import unicodedata
from functools import lru_cache
from pathlib import Path

from PIL import Image, ImageChops, ImageDraw, ImageFont

from doigt.board.parts.display import HEIGHT, WIDTH
from doigt.text import nearest

ASSETS = Path(__file__).parent / "assets"
LINE = 9  # pixels from one line of text to the next

Art = Image.Image  # one bit a pixel

_FONT_FILE, _FONT_HEIGHT = ASSETS / "font.bdf", 8
_FONT = ImageFont.truetype(_FONT_FILE, _FONT_HEIGHT, layout_engine=ImageFont.Layout.BASIC)
_CHARACTERS = {chr(int(n)) for n in re.findall(r"ENCODING (\d+)", _FONT_FILE.read_text("ascii"))}


def _plainer(text: str) -> str:
    """What the font lacks gives way to a plainer character, or else to a question mark."""
    plain = "".join(c if c in _CHARACTERS else nearest(c) for c in text)
    return "".join(c if c in _CHARACTERS else "?" for c in plain if not unicodedata.combining(c))


def drawable(text: str) -> bool:
    return "?" not in _plainer(text.replace("?", ""))


@lru_cache(maxsize=2048)
def width_of(text: str, scale: int = 1) -> int:
    """Without the gap that follows the last letter."""
    return max(0, round(_FONT.getlength(_plainer(text))) - 1) * scale


@lru_cache(maxsize=256)
def lettering(text: str) -> Art:
    art = Image.new("1", (width_of(text), _FONT_HEIGHT))
    ImageDraw.Draw(art).text((0, 0), _plainer(text), 1, _FONT)
    return art


def wrap(text: str, width: int = WIDTH, scale: int = 1) -> list[str]:
    """At plain spaces, and inside a word only if it is wider than a line."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width_of(f"{lines[-1]} {word}", scale) <= width:
            lines[-1] += f" {word}"
            continue
        lines.append("")
        for letter in word:
            if width_of(lines[-1] + letter, scale) > width:
                lines.append("")
            lines[-1] += letter
    return lines


class Canvas:
    def __init__(self) -> None:
        self._image = Image.new("1", (WIDTH, HEIGHT))

    def frame(self) -> bytes:
        return self._image.tobytes()

    def art(self, x: int, y: int, art: Art, scale: int = 1) -> None:
        """Flips the pixels that it covers, so it shows dark on whatever is lit."""
        if art.width:
            layer = Image.new("1", (WIDTH, HEIGHT))
            layer.paste(art.resize((art.width * scale, art.height * scale)), (x, y))
            self._image = ImageChops.logical_xor(self._image, layer)

    def text(self, x: int, y: int, text: str, scale: int = 1) -> None:
        self.art(x, y, lettering(text), scale)

    def centred(self, y: int, text: str, scale: int = 1, middle: int = WIDTH // 2) -> None:
        self.text(middle - (width_of(text, scale) + 1) // 2, y, text, scale)

    def right(self, y: int, text: str, edge: int = WIDTH) -> None:
        self.text(edge - width_of(text), y, text)

    def lines(self, lines: list[str], middle: int = WIDTH // 2) -> None:
        """Centred both ways."""
        for n, line in enumerate(lines):
            self.centred((HEIGHT + 1 - len(lines) * LINE) // 2 + n * LINE, line, middle=middle)

    def paragraph(self, top: int, bottom: int, text: str, largest: int = 1) -> None:
        """Centred both ways, as large as fits with no word broken."""
        for scale in range(largest, 0, -1):
            lines = wrap(text, scale=scale)
            pitch = LINE if scale == 1 else _FONT_HEIGHT * scale
            height = (len(lines) - 1) * pitch + _FONT_HEIGHT * scale
            if height <= bottom - top and " ".join(lines) == text:
                break
        for n, line in enumerate(lines):
            self.centred(top + max(0, bottom - top - height) // 2 + n * pitch, line, scale)

    def box(self, x: int, y: int, width: int, height: int, filled: bool = True) -> None:
        art = Image.new("1", (width, height))
        ImageDraw.Draw(art).rounded_rectangle((0, 0, width - 1, height - 1), 2, int(filled), 1)
        self.art(x, y, art)

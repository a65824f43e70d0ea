"""Draws for the 128×64 display, in a small font of the project's own."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from doigt.board.parts.display import HEIGHT, WIDTH

LINE = 9  # pixels from one line of text to the next

Art = tuple[str, ...]  # rows of "#" and "."

_SPACE: Art = ("..",) * 8
_PLAINER = str.maketrans(
    {"’": "'", "`": "'", "“": '"', "”": '"', "«": '"', "»": '"', "œ": "oe", "Œ": "Oe", "æ": "ae"}
    | {"ß": "ss", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L", "–": "-", "—": "-"}
)
_ACCENTS = {
    "\u0301": {0: "..#.", 1: ".#.."},
    "\u0300": {0: ".#..", 1: "..#."},
    "\u0302": {0: ".##."},
    "\u0308": {0: "#..#"},
    "\u0303": {0: "####"},
    "\u0327": {7: ".#.."},
}
_NARROW_ACCENTS = {"\u0302": {0: ".#.", 1: "#.#"}, "\u0308": {0: "#.#"}}


@cache
def sheet(name: str) -> dict[str, Art]:
    """A file of assets: blocks of pictures side by side, each block under a line of names."""
    pictures: dict[str, Art] = {}
    for block in (Path(__file__).parent / "assets" / name).read_text("utf-8").split("\n\n"):
        names, *rows = (line.split() for line in block.splitlines())
        pictures.update(zip(names, zip(*rows, strict=True), strict=True))
    return pictures


def _glyphs(text: str) -> list[Art | None]:
    """None stands for a character that the font lacks."""
    font = sheet("font.txt")
    glyphs: list[Art | None] = []
    letter = ""
    for character in unicodedata.normalize("NFKD", text.translate(_PLAINER)):
        if not unicodedata.combining(character):
            letter = character
            glyphs.append(_SPACE if character.isspace() else font.get(character))
        elif letter in font and (letter.islower() or character == "\u0327"):
            glyphs[-1] = _accented(font["ı" if letter == "i" else letter], character)
    return glyphs


def _accented(glyph: Art, mark: str) -> Art:
    width = len(glyph[0])
    rows = (width == 3 and _NARROW_ACCENTS.get(mark)) or _ACCENTS.get(mark, {})
    return tuple(
        rows[y][:width].ljust(width, ".") if y in rows and "#" not in row else row
        for y, row in enumerate(glyph)
    )


def drawable(text: str) -> bool:
    return None not in _glyphs(text)


@lru_cache(maxsize=256)
def lettering(text: str) -> Art:
    glyphs = [glyph or sheet("font.txt")["?"] for glyph in _glyphs(text)]
    return tuple(".".join(glyph[y] for glyph in glyphs) for y in range(len(_SPACE)))


def width_of(text: str, scale: int = 1) -> int:
    return len(lettering(text)[0]) * scale


def wrap(text: str, width: int = WIDTH, scale: int = 1) -> list[str]:
    """At plain spaces, and inside a word only if it is wider than a line."""
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width_of(f"{lines[-1]} {word}", scale) <= width:
            lines[-1] += f" {word}"
            continue
        while width_of(word, scale) > width:
            fits = next(n for n in range(len(word)) if width_of(word[: n + 1], scale) > width)
            lines.append(word[: max(1, fits)])
            word = word[max(1, fits) :]
        lines.append(word)
    return lines


class Canvas:
    def __init__(self) -> None:
        self._rows = [0] * HEIGHT

    def frame(self) -> bytes:
        return b"".join(row.to_bytes(WIDTH // 8) for row in self._rows)

    def art(self, x: int, y: int, art: Art, scale: int = 1) -> None:
        """Flips the pixels that it covers, so it shows dark on whatever is lit."""
        bits = str.maketrans({"#": "1" * scale, ".": "0" * scale})
        for n, row in enumerate(art):
            shifted = (int(row.translate(bits) or "0", 2) << WIDTH) >> (x + len(row) * scale)
            for line in range(max(0, y + n * scale), min(HEIGHT, y + (n + 1) * scale)):
                self._rows[line] ^= shifted & ((1 << WIDTH) - 1)

    def text(self, x: int, y: int, text: str, scale: int = 1) -> None:
        self.art(x, y, lettering(text), scale)

    def centred(self, y: int, text: str, scale: int = 1, middle: int = WIDTH // 2) -> None:
        self.text(middle - (width_of(text, scale) + 1) // 2, y, text, scale)

    def right(self, y: int, text: str, edge: int = WIDTH) -> None:
        self.text(edge - width_of(text), y, text)

    def paragraph(self, top: int, bottom: int, text: str, largest: int = 1) -> None:
        """Centred both ways, as large as fits."""
        for scale in range(largest, 0, -1):
            lines = wrap(text, scale=scale)
            pitch = LINE if scale == 1 else 8 * scale
            height = (len(lines) - 1) * pitch + 8 * scale
            if height <= bottom - top and " ".join(lines) == text:
                break
        for n, line in enumerate(lines):
            self.centred(top + max(0, bottom - top - height) // 2 + n * pitch, line, scale)

    def block(self, x: int, y: int, width: int, height: int) -> None:
        """With its corners off."""
        edge = "." + "#" * (width - 2) + "."
        self.art(x, y, (edge, *("#" * width,) * (height - 2), edge))

    def outline(self, x: int, y: int, width: int, height: int) -> None:
        self.block(x, y, width, height)
        self.art(x + 1, y + 1, ("#" * (width - 2),) * (height - 2))

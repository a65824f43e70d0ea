"""Two things that no TOML library does: accept curly quotes, and give the line of a value."""

import re
import tomllib
from bisect import bisect_left
from contextlib import suppress
from typing import Any

from doigt.text import straightened

Keys = tuple[str | int, ...]  # keys and list positions, from the top of a file to a value

_PIECE = re.compile(
    r"""
      (?P<comment> \#.* )
    | (?P<string> "{3} [\s\S]*? (?:"{3,5}|\Z) | '{3} [\s\S]*? (?:'{3,5}|\Z)
                | " (?:[^"\\\n]|\\.)*+ "? | ' [^'\n]*+ '? )
    | (?P<curly> [“”„«] [^“”»"\n]*+ [“”»"]? | [‘’] [^‘’\n]*+ [‘’]? )
    | (?P<bare> [^\#"'“”„«‘’]+ )
    """,
    re.VERBOSE,
)
_ALWAYS_LOWER = re.compile(r"\b(true|false|0[xob])", re.IGNORECASE)


def tidied(text: str, keep_case: bool = False) -> str:
    """Straightens quotes, and lowers case, outside strings and comments. No line is added."""

    def tidy(piece: re.Match[str]) -> str:
        match piece.lastgroup:
            case "comment":
                return re.sub("[\0-\x08\x0b-\x1f\x7f]", " ", piece[0])
            case "curly":
                return '"' + piece[0].strip('“”„«»‘’"').strip() + '"'
            case "bare":
                bare = "\t".join(map(straightened, piece[0].split("\t")))
                bare = _ALWAYS_LOWER.sub(lambda word: word[0].lower(), bare)
                return bare if keep_case else bare.lower()
        return piece[0]

    return _PIECE.sub(tidy, re.sub("\r\n?", "\n", text))


def line_of(text: str, keys: Keys) -> int | None:
    """The value's line: the fewest lines from the top in which tomllib finds it."""
    lines = text.split("\n")
    try:
        count = bisect_left(range(len(lines) + 1), True, key=lambda n: _holds(lines[:n], keys))
    except ValueError:
        return None
    return count if count <= len(lines) else None


def _holds(lines: list[str], keys: Keys) -> bool:
    for ending in ("", "]", "]}", '"""', "'''"):  # the last line may leave a list or a string open
        with suppress(tomllib.TOMLDecodeError):
            value: Any = tomllib.loads("\n".join([*lines, ending]))
            try:
                for key in keys:
                    value = value[key]
            except LookupError:
                return False
            return True
    raise ValueError("the lines end inside a value")

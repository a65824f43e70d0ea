"""What `tomllib` does not do: forgive a word processor, and say on which line a value stands."""

import io
import re
from collections import Counter
from collections.abc import Iterator

Steps = tuple[str | int, ...]  # keys and list positions, from the top of a file to a value

DEEPEST = 16
LONGEST_WORD = 100

_TOKEN = re.compile(
    r"""
      (?P<comment> \#.* )
    | (?P<string> "{3} (?:[^\\]|\\[\s\S]?)*? (?:"{3,5}|\Z) | '{3} [\s\S]*? (?:'{3,5}|\Z)
                | " (?:[^"\\\n]|\\.)*+ "? | ' [^'\n]*+ '? )
    | (?P<curly> [“”„«] [^“”»"\n]*+ [“”»"]? | [‘’] [^‘’\n]*+ [‘’]? )
    | (?P<space> (?:[^\S\n]|[\ufeff\u200b])+ )
    | (?P<mark> [][{}=,.\n] )
    | (?P<word> [^][{}=,.\s\#"'“”„«‘’\ufeff\u200b]+ )
    """,
    re.VERBOSE,
)
_DASHES = str.maketrans("−–—‑", "----")
_NEEDS_TIDYING = re.compile("(?i:true|false)$|0[XOB]|.*[−–—‑]")
_ODD_CHARACTERS = {"space": "[^ \t]", "comment": "[\0-\x08\x0b-\x1f\x7f]"}
_NESTING = {"[": 1, "{": 1, "]": -1, "}": -1}


class Unreasonable(Exception):
    """Nesting or length on which `tomllib` would overflow or crawl."""

    def __init__(self, line: int) -> None:
        self.line = line


def lines_of(text: str) -> list[str]:
    """Each with its end, of whichever system."""
    return io.StringIO(text, newline="").readlines()


def tidied(text: str, keep_style: bool = False) -> str:
    """Straightens quotes, spaces and minus signs, and lowers keys. Text and lines are kept.

    `keep_style` also keeps comments, alignment, and case wherever TOML allows it.
    """
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    pieces = []
    depth = dots = 0
    for token in _TOKEN.finditer(text):
        piece, kind = token[0], token.lastgroup
        if kind == "mark":
            depth = max(0, depth + _NESTING.get(piece, 0))
            dots = dots + 1 if piece == "." else 0
        elif kind == "word":
            if not keep_style or _NEEDS_TIDYING.match(piece):
                piece = piece.lower().translate(_DASHES)
        elif kind == "curly":
            piece = '"' + piece.strip('“”„«»‘’"').strip() + '"'
        elif kind != "string":
            piece = re.sub(_ODD_CHARACTERS[str(kind)], " ", piece) if keep_style else " "
        if max(depth, dots) > DEEPEST or (kind == "word" and len(piece) > LONGEST_WORD):
            raise Unreasonable(text.count("\n", 0, token.start()) + 1)
        pieces.append(piece)
    return "".join(pieces)


def line_of(text: str, steps: Steps) -> int | None:
    """Takes valid TOML."""
    for found, offset in _walk(text):
        if found[: len(steps)] == steps:
            return text.count("\n", 0, offset) + 1
    return None


def _walk(text: str) -> Iterator[tuple[Steps, int]]:
    """Each table and value, with its offset."""
    repeats: Counter[Steps] = Counter()  # how often each [[header]] has come
    holders: list[Steps] = [()]  # the table, then each open bracket; a list ends in its position
    key: Steps = ()
    header = ""
    in_value = False
    for token in _TOKEN.finditer(text):
        piece, holder = token[0], holders[-1]
        in_list = len(holders) > 1 and isinstance(holder[-1], int) and holder != holders[-2]
        if token.lastgroup in ("word", "string"):
            if in_value:
                yield holder + key, token.start()
            else:
                key += (piece.strip("\"'"),)
        elif piece == "=":
            in_value = True
        elif piece == "[" and not in_value:
            header += piece
        elif piece == "]" and header:
            table: Steps = ()
            for position, name in enumerate(key, 1):
                table += (name,)
                repeats[table] += header == "[[" and position == len(key)
                table += (repeats[table] - 1,) if repeats[table] else ()
            holders, key, header = [table], (), ""
            yield table, token.start()
        elif piece in ("[", "{"):
            yield holder + key, token.start()
            holders += [holder + key, holder + key + (0,) * (piece == "[")]
            key, in_value = (), piece == "["
        elif piece in ("]", "}") and len(holders) > 1:
            del holders[-2:]
        elif piece == "," and in_list:
            holders[-1], key, in_value = (*holder[:-1], int(holder[-1]) + 1), (), True
        elif piece == "," or (piece == "\n" and len(holders) == 1):
            key, in_value = (), False

"""Text as people save and type it: its encoding, its punctuation, its case and its accents."""

import re
import unicodedata
from math import inf

_WIDE_UNICODE = ("utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be")
_PUNCTUATION = str.maketrans("“”„«»‘’−–—‑", '"""""\'\'----', "\ufeff\u200b\x1a")
_STAND_INS = {
    "→": "->",
    "←": "<-",
    "●": "*",
    "•": "*",
    "○": "o",
    "×": "x",
    "`": "'",
    "œ": "oe",
    "Œ": "Oe",
    "æ": "ae",
    "ß": "ss",
    "ø": "o",
    "Ø": "O",
    "ł": "l",
    "Ł": "L",
}


def encoding_of(content: bytes, code_page: str = "cp1252") -> str | None:
    """A form of Unicode, with or without a byte order mark, or the code page. None if none fits."""
    from charset_normalizer import from_bytes

    # Any even number of bytes would pass for UTF-16, though real text in it has zero bytes.
    encodings = ["utf_8", code_page, *(_WIDE_UNICODE if 0 in content else ())]
    fitting = from_bytes(content, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    # A wrong reading is longer than the right one, as "LÃ©a" is. The library's own ranking is not
    # used, since it can prefer that to the valid UTF-8 that we write.
    best = min(fitting, key=lambda match: len(match.output()), default=None)
    return None if best is None else best.encoding


def decoded(content: bytes, code_page: str = "cp1252") -> str | None:
    """The text, without its byte order mark. None if these bytes are not text."""
    encoding = encoding_of(content, code_page)
    if encoding is None or "\0" in (text := content.decode(encoding)):
        return None
    return text.removeprefix("\ufeff")


def straightened(text: str) -> str:
    """Undoes a word processor's quotes, dashes and spaces. Line ends stay."""
    return re.sub(r"[^\S\r\n]", " ", text.translate(_PUNCTUATION))


def nearest(character: str) -> str:
    """For a screen or a font that lacks it: plainer characters, each followed by its accents."""
    return _STAND_INS.get(character) or unicodedata.normalize("NFKD", straightened(character))


def printable(text: str) -> str:
    """With a space for each control character, so that it cannot upset a terminal."""
    return "".join(c if c.isprintable() else " " for c in text)


def folded(text: str) -> str:
    """Without case, accents or stray spaces, for comparing."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    letters = (c for c in plain if unicodedata.category(c) not in ("Mn", "Cf"))
    return " ".join("".join(letters).split())

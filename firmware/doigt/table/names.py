"""Players' names, however they were typed."""

import re
import unicodedata
from functools import lru_cache

LONGEST_NAME = 24

# Letters and symbols that are drawn as nothing: the Hangul fillers and the Braille blank.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800"
# Invisible, but they change how their neighbours are drawn: joiners, variation selectors and tags.
_SHAPING = re.compile("[\u200c\u200d\ufe00-\ufe0f\U000e0020-\U000e007f]")


@lru_cache(maxsize=256)  # a history asks for the same few, thousands of times
def plain_name(typed: str) -> str:
    """Composed and on one line. Empty if nothing of it can be seen."""
    words = unicodedata.normalize("NFC", "".join(map(_plain, typed))).split()
    return " ".join(word for word in words if any(map(_is_visible, word)))


def same_name_key(name: str) -> str:
    """Equal for any two names that read alike, whatever their case."""
    return unicodedata.normalize("NFKC", _SHAPING.sub("", plain_name(name)).casefold())


def _plain(character: str) -> str:
    category = unicodedata.category(character)
    if category == "Cc" or character in _BLANKS:
        return " "
    if category == "Cs":  # half of a surrogate pair, which has no UTF-8
        return "?"
    return "" if category == "Cf" and not _SHAPING.match(character) else character


def _is_visible(character: str) -> bool:
    return unicodedata.category(character) not in ("Cf", "Mn", "Me")

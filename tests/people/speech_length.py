"""How long espeak-ng takes over a sentence, without running it: a least-squares fit."""

import re
from functools import lru_cache

_PARTS = tuple(
    map(re.compile, (r"[^\W\d]", r"[aeiouyéèêàâîôû]+", r"\d", r"[,:;]\s", r"[.!?]\s+\S", "%"))
)
# Seconds for a sentence, then for each letter, run of vowels, digit, comma, inner full stop and %.
_SECONDS = {
    "en": (0.128, 0.058, 0.02, 0.247, 0.339, 0.454, 0.653),
    "fr": (0.077, 0.041, 0.032, 0.292, 0.311, 0.401, 0.611),
}


@lru_cache(maxsize=4096)
def seconds_to_say(language: str, sentence: str) -> float:
    base, *each = _SECONDS[language]
    counts = (len(part.findall(sentence.lower())) for part in _PARTS)
    return base + sum(seconds * count for seconds, count in zip(each, counts, strict=True))

"""How long espeak-ng takes over a sentence, without running it: a least-squares fit."""

import re
from functools import lru_cache

_PARTS = tuple(
    map(re.compile, (r"[^\W\d]", r"[aeiouyéèêàâîôû]+", r"\d", r"[,:;]\s", r"[.!?]\s+\S", "%"))
)
# Seconds for a sentence, then for each letter, run of vowels, digit, comma, inner full stop and %.
_SECONDS = {
    "en": (0.124, 0.067, 0.001, 0.236, 0.338, 0.473, 0.77),
    "fr": (0.118, 0.028, 0.061, 0.198, 0.368, 0.486, 0.97),
}


@lru_cache(maxsize=4096)
def seconds_to_say(language: str, sentence: str) -> float:
    base, *each = _SECONDS[language]
    counts = (len(part.findall(sentence.lower())) for part in _PARTS)
    return base + sum(seconds * count for seconds, count in zip(each, counts, strict=True))

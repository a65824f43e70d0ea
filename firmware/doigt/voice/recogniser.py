"""Which number a word is, going by the prototypes and by whatever is known of its speaker."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from msgspec.structs import replace

from doigt.voice.profiles import Profile
from doigt.voice.prototypes import NUMBERS, Prototypes, unit
from doigt.voice.spectrum import Floats

Embeddings = Mapping[int, Sequence[Floats]]  # of one speaker's takes, by number

STRANGER = Profile(name="")
OWN_WORDS = "own"  # stands for any language that has no prototypes

# The least confidence that is acted on. `python -m tests.bench.voice` measures what they give.
SURE = {"en": 0.135, "fr": 0.115, OWN_WORDS: 0.09}

# Confidence is the likeness to the best number, less a share of the likeness to each rival: the
# second number, and the nearest words that are no numbers.
_RIVAL_WEIGHT = 0.45
_NEAREST_OTHER_WORDS = 2

_PLAUSIBLE = 0.2  # A likeness is a cosine, from -1 to 1.
_SAME_LANGUAGE = 0.8  # the least share of the takes

_FIRST_TAKES_KEPT = 2
_LATEST_TAKES_KEPT = 6


@dataclass(frozen=True)
class Guess:
    likeness: dict[int, float]  # to each number, the likeliest first
    sure: bool

    def number(self, highest: int) -> int | None:
        """None is "not sure". Illegal numbers compete too: a 7 must not pass for the nearest 4."""
        best = next(iter(self.likeness))
        return best if self.sure and best <= highest else None


class Recogniser:
    """One speaker's numbers in one language: the prototypes, moved halfway to their own takes."""

    def __init__(self, prototypes: Prototypes, profile: Profile, table_language: str) -> None:
        self._prototypes, self._profile = prototypes, profile
        self._language = profile.counted_in or prototypes.language_for(table_language)
        self._takes = profile.takes.get(self._language, {})
        self.templates = dict(enumerate(prototypes.numbers.get(self._language, ())))
        self._sure = SURE.get(self._language, max(SURE.values()))
        for number, takes in self._takes.items():
            own = prototypes.direction(np.mean([*map(unpack, takes)], axis=0))
            self.templates[number] = unit(own + self.templates.get(number, 0))

    @property
    def can_hear(self) -> bool:
        return len(self.templates) >= 2

    def guess(self, embedding: Floats) -> Guess:
        word = self._prototypes.direction(embedding)
        scores = ((number, float(template @ word)) for number, template in self.templates.items())
        likeness = dict(sorted(scores, key=lambda score: -score[1]))
        best, second, *_rest = likeness.values()
        others = np.sort(self._prototypes.others @ word)[-_NEAREST_OTHER_WORDS:].mean()
        confidence = best - _RIVAL_WEIGHT * (max(0, second) + others)
        return Guess(likeness, bool(confidence >= self._sure))

    def taught(self, number: int, embedding: Floats, corrected: bool = False) -> Profile | None:
        """The profile with this call added, or None if it does not sound like `number`.

        A tap may be a mistake or a cheat, so its number must also be the likeliest by ear. A
        correction is deliberate, and may be the runner-up.
        """
        likeness = self.guess(embedding).likeness
        if number not in [*likeness][: 1 + corrected] or likeness[number] < _PLAUSIBLE:
            return None
        kept = [*self._takes.get(number, ()), _pack(embedding)]
        del kept[_FIRST_TAKES_KEPT:-_LATEST_TAKES_KEPT]
        takes = self._profile.takes | {self._language: self._takes | {number: kept}}
        return replace(self._profile, takes=takes)


def profile_from_takes(prototypes: Prototypes, takes: Embeddings) -> Profile:
    language = _language_of(prototypes, takes)
    packed = {number: [*map(_pack, each)] for number, each in takes.items()}
    return Profile(name="", counted_in=language, takes={language: packed})


def profile_from_count(prototypes: Prototypes, takes: Embeddings) -> Profile:
    """Takes are numbered by their order. This corrects a count that ran 0 to 9, or 1 to 10."""
    from_zero = {(number - 1) % len(NUMBERS): each for number, each in takes.items()}
    if _language_of(prototypes, from_zero) != OWN_WORDS:
        return profile_from_takes(prototypes, from_zero)
    known = prototypes.numbers.get(_language_of(prototypes, takes))
    if known is not None and known[0] @ prototypes.direction(takes[0][0]) < _PLAUSIBLE:
        takes = {number: each for number, each in takes.items() if number}  # It ended in "ten".
    return profile_from_takes(prototypes, takes)


def _language_of(prototypes: Prototypes, takes: Embeddings) -> str:
    """The language in which most takes are nearest to their own number, or `OWN_WORDS`."""
    own = prototypes.direction(np.array([np.mean(each, axis=0) for each in takes.values()]))
    shares = {
        language: float(np.mean((own @ rows.T).argmax(axis=1) == [*takes]))
        for language, rows in prototypes.numbers.items()
    }
    best = max(shares, key=shares.__getitem__)
    return best if shares[best] >= _SAME_LANGUAGE else OWN_WORDS


def _pack(embedding: Floats) -> bytes:
    return embedding.astype("<f2").tobytes()


def unpack(take: bytes) -> Floats:
    return np.asarray(np.nan_to_num(np.frombuffer(take, "<f2")), np.float32)

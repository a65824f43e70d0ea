"""Which number a word is, going by the prototypes and by whatever is known of its speaker."""

from dataclasses import dataclass, field, replace

import numpy as np

from doigt.voice.prototypes import NUMBERS, Prototypes, unit
from doigt.voice.spectrum import Floats

Takes = dict[int, list[Floats]]  # each from `Embedder.embed_take`

OWN_WORDS = "own"  # stands for any language that has no prototypes

# The least confidence that is acted on. `python -m tests.bench.voice` measures what they give.
SURE = 0.23
SURE_OF_A_COUNTED_VOICE = 0.21
SURE_OF_OWN_WORDS = 0.25

# Confidence is the likeness to the best number, less these shares of the likeness to its rivals.
_RUNNER_UP_WEIGHT = 1 / 3
_OTHER_WORDS_WEIGHT = 0.45
_NEAREST_OTHER_WORDS = 3

# Likenesses, from -1 to 1.
_SAME_LANGUAGE = 0.45  # of a whole count, on average
_CLEARLY_BETTER = 0.15
_PLAUSIBLE = 0.25

_KEPT_TAKES = 2
_LEARNT_TAKES = 6


@dataclass(frozen=True)
class Match:
    likeness: dict[int, float]  # to each number, from -1 to 1
    likeness_to_other_words: float
    sure: float

    @property
    def ranking(self) -> list[int]:
        return sorted(self.likeness, key=self.likeness.__getitem__, reverse=True)

    @property
    def confidence(self) -> float:
        best, second = (self.likeness[number] for number in self.ranking[:2])
        doubt = _OTHER_WORDS_WEIGHT * self.likeness_to_other_words
        return best - _RUNNER_UP_WEIGHT * max(0, second) - doubt

    def number(self, highest: int) -> int | None:
        """None is "not sure". Illegal numbers compete too: a 7 must not pass for the nearest 4."""
        best = self.ranking[0]
        return best if self.confidence >= self.sure and best <= highest else None


@dataclass(frozen=True)
class Voice:
    """What is known of one speaker, which may be nothing."""

    takes: dict[str, Takes] = field(default_factory=dict)  # by language
    counted_in: str | None = None  # They are heard in it, whatever the table's language.


class Voiceprint:
    """One speaker's numbers in one language: the prototypes, moved halfway to their own takes."""

    def __init__(self, prototypes: Prototypes, voice: Voice, table_language: str) -> None:
        self.language = voice.counted_in or prototypes.language_for(table_language)
        self._prototypes, self._voice = prototypes, voice
        self._takes = voice.takes.get(self.language, {})
        self._templates = dict(enumerate(prototypes.numbers.get(self.language, ())))
        if not self._templates:
            self._sure = SURE_OF_OWN_WORDS
        else:
            self._sure = SURE_OF_A_COUNTED_VOICE if voice.counted_in else SURE
        for number, own in _directions(prototypes, self._takes).items():
            self._templates[number] = unit(own + self._templates.get(number, 0))

    @property
    def numbers(self) -> list[int]:
        """Those that can be heard. `match` needs two or more."""
        return sorted(self._templates)

    def match(self, embedding: Floats) -> Match:
        word = self._prototypes.direction(embedding)
        likeness = {number: float(each @ word) for number, each in self._templates.items()}
        others = np.sort(self._prototypes.others @ word)[-_NEAREST_OTHER_WORDS:]
        return Match(likeness, float(others.mean()), self._sure)

    def taught(self, number: int, take: Floats, corrected: bool = False) -> Voice | None:
        """The voice with a call that the table confirmed, if the sound bears the table out.

        A tap is easily a slip or a fib, so its number must also be the likeliest by ear. A
        correction is deliberate, and may be the runner-up. The first takes always stay, and older
        examples make way for newer ones.
        """
        match = self.match(take)
        if number not in match.ranking[: 1 + corrected] or match.likeness[number] < _PLAUSIBLE:
            return None
        every = [*self._takes.get(number, ()), take]
        takes = self._takes | {number: every[:_KEPT_TAKES] + every[_KEPT_TAKES:][-_LEARNT_TAKES:]}
        return replace(self._voice, takes=self._voice.takes | {self.language: takes})


def voice_from_takes(prototypes: Prototypes, takes: Takes) -> Voice:
    """Finds their language. A take that is not its word there, as "ten" for 0, is left out."""
    language, likeness = _closest_language(prototypes, takes)
    if _mean(likeness) < _SAME_LANGUAGE:
        return Voice({OWN_WORDS: takes}, OWN_WORDS)
    return Voice({language: {n: takes[n] for n in takes if likeness[n] >= _PLAUSIBLE}}, language)


def voice_from_count(prototypes: Prototypes, takes: Takes) -> Voice:
    """A count is numbered by its order, which is one too high for whoever began at 0."""
    lowered = {(number - 1) % len(NUMBERS): each for number, each in takes.items()}
    as_asked, from_zero = (_mean(_closest_language(prototypes, t)[1]) for t in (takes, lowered))
    began_at_zero = from_zero > as_asked + _CLEARLY_BETTER
    return voice_from_takes(prototypes, lowered if began_at_zero else takes)


def _closest_language(prototypes: Prototypes, takes: Takes) -> tuple[str, dict[int, float]]:
    """With how like its prototype each number is."""
    directions = _directions(prototypes, takes)
    likenesses = {
        language: {number: float(own @ rows[number]) for number, own in directions.items()}
        for language, rows in prototypes.numbers.items()
    }
    return max(likenesses.items(), key=lambda each: _mean(each[1]))


def _directions(prototypes: Prototypes, takes: Takes) -> dict[int, Floats]:
    return {number: prototypes.direction(np.mean(each, axis=0)) for number, each in takes.items()}


def _mean(likeness: dict[int, float]) -> float:
    return sum(likeness.values()) / len(likeness)

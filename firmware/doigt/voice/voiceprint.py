"""One player's numbers, and which of them a word is."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from doigt.voice.spectrum import Floats

NUMBERS = range(10)
Takes = dict[int, list[Floats]]  # each from `Embedder.embed_in_rooms`

# `python -m tests.bench.voice_threshold` derives this from speakers that no figure reports.
SURE = 0.36
_RUNNER_UP_WEIGHT = 2 / 3

_KEPT_TAKES = 2
_LEARNT_TAKES = 6
_PLAUSIBLE = 0.25


@dataclass(frozen=True)
class Match:
    """How like each enrolled number a word is, from -1 to 1."""

    likeness: dict[int, float]
    likeness_to_noise: float

    @property
    def ranking(self) -> list[int]:
        return sorted(self.likeness, key=self.likeness.__getitem__, reverse=True)

    @property
    def confidence(self) -> float:
        best, second = (self.likeness[number] for number in self.ranking[:2])
        if self.likeness_to_noise > best:
            return 0
        return best - _RUNNER_UP_WEIGHT * max(0, second)

    def number(self, highest: int) -> int | None:
        """None is "not sure". Illegal numbers compete too: a 7 must not pass for the nearest 4."""
        best = self.ranking[0]
        return best if self.confidence >= SURE and best <= highest else None


class Voiceprint:
    def __init__(self, takes: Takes, noises: Sequence[Floats] = ()) -> None:
        """Needs two numbers or more."""
        self._numbers = sorted(takes)
        means = np.array([np.mean(takes[number], axis=0) for number in self._numbers])
        # What all the numbers share is the voice and the microphone, which tell nothing.
        self._shared = means.mean(axis=(0, 1))
        self._templates = self._direction(means)
        self._noises = [self._direction(noise) for noise in noises]

    def _direction(self, embeddings: Floats) -> Floats:
        """Unit vectors, whose dot product is the likeness of two words."""
        centred = embeddings - self._shared
        return np.asarray(centred / (np.linalg.norm(centred, axis=-1, keepdims=True) + 1e-9))

    def match(self, embedding: Floats) -> Match:
        word = self._direction(embedding)
        scores = (self._templates @ word).max(axis=1)
        to_noise = max((float(noise @ word) for noise in self._noises), default=-1)
        return Match(dict(zip(self._numbers, scores.tolist(), strict=True)), to_noise)


def with_example(takes: Takes, number: int, take: Floats, corrected: bool = False) -> Takes:
    """Adds a call that the table confirmed, if the voice bears the table out.

    A tap is easily a slip or a fib, so its number must also be the likeliest by ear. A correction
    is deliberate, and may be the runner-up. The first takes always stay, and older examples make
    way for newer ones.
    """
    match = Voiceprint(takes).match(take[0])
    if number not in match.ranking[: 1 + corrected] or match.likeness[number] < _PLAUSIBLE:
        return takes
    every = [*takes[number], take]
    return {**takes, number: every[:_KEPT_TAKES] + every[_KEPT_TAKES:][-_LEARNT_TAKES:]}

"""The first stage: a median of three frames, so that no single wrong reading counts."""

from collections.abc import Sequence
from math import inf

Levels = Sequence[float]  # one for each of a chip's inputs

_CHECKS_WITHIN_SECONDS = 0.02  # a later frame may differ because a whole tap is over


class StrayFilter:
    def __init__(self) -> None:
        self.at = -inf  # of the latest frame
        self.levels: Levels = ()
        self._before: Levels = ()

    def feed(self, at: float, levels: Levels) -> Levels:
        """The levels of the frame before this one, with any stray reading replaced."""
        before, middle, waited = self._before or self.levels, self.levels, at - self.at
        self._before, self.levels, self.at = middle, levels, at
        if waited >= _CHECKS_WITHIN_SECONDS:
            return middle
        return [
            (b if b < c else c if a < c else a) if a < b else (a if a < c else c if b < c else b)
            for a, b, c in zip(before, middle, levels, strict=True)
        ]

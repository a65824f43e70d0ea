"""The first stage: a median of three frames, so that no single wrong reading counts."""

from collections.abc import Sequence
from typing import NamedTuple

_CHECKS_WITHIN_SECONDS = 0.02  # a later frame may differ because a whole tap is over


class Frame(NamedTuple):
    at: float
    levels: Sequence[float]


class StrayFilter:
    def __init__(self) -> None:
        self.latest: Frame | None = None
        self._before: Sequence[float] = ()

    def feed(self, frame: Frame) -> tuple[Frame, Sequence[float]] | None:
        """Returns the frame before this one, and its levels with any stray reading replaced."""
        middle, self.latest = self.latest, frame
        if middle is None:
            self._before = frame.levels
            return None
        before, self._before = self._before, middle.levels
        if frame.at - middle.at >= _CHECKS_WITHIN_SECONDS:
            return middle, middle.levels
        return middle, [
            (b if b < c else c if a < c else a) if a < b else (a if a < c else c if b < c else b)
            for a, b, c in zip(before, middle.levels, frame.levels, strict=True)
        ]

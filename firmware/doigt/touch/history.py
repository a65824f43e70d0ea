"""The last second or so of every pad's load."""

from bisect import bisect_left
from collections.abc import Sequence
from math import hypot, inf, sqrt
from typing import NamedTuple

Loads = Sequence[float]  # one for each pad

_KEPT_SECONDS = 1.6
_SHORT = 0.92  # of a span, so that frames at a steady rate do not give one too many


class Slice(NamedTuple):
    """A tenth of a second of one pad's load."""

    mean: float
    spread: float  # the standard deviation of its frames


def slice_of(loads: Sequence[float]) -> Slice:
    count = len(loads)
    mean = sum(loads) / count
    squares = hypot(*loads) ** 2 - count * mean * mean
    # Each frame is like the last, having been filtered, so a few of them understate a spread.
    return Slice(mean, sqrt(squares / (count - 2)) if squares > 0 and count > 2 else 0.0)


class History:
    def __init__(self, pads: int) -> None:
        self.times: list[float] = []
        self.levels: list[Sequence[float]] = []  # as they were read, one for each input
        self.loads: list[Loads] = []  # at the end of the chain
        self.means: list[Loads] = [[0.0] * pads] * 3  # of the last three slices

    def add(self, at: float, levels: Sequence[float], loads: Loads) -> None:
        self.times.append(at)
        self.levels.append(levels)
        self.loads.append(loads)

    def slice(self, frames: int) -> list[Slice]:
        """Sums up so many of the latest frames, and drops the oldest."""
        slices = [slice_of(column) for column in zip(*self.loads[-frames:], strict=True)]
        self.means = [*self.means[-2:], [each.mean for each in slices]]
        old = bisect_left(self.times, self.times[-1] - _KEPT_SECONDS)
        del self.times[:old], self.levels[:old], self.loads[:old]
        return slices

    def latest(self, seconds: float) -> list[Loads]:
        return self.loads[bisect_left(self.times, self.times[-1] - _SHORT * seconds) :]

    def index(self, at: float) -> int:
        """Of the first frame from this time on, or else of the last."""
        return min(bisect_left(self.times, at), len(self.times) - 1)

    def at(self, at: float) -> Loads:
        return self.loads[self.index(at)]

    def between(self, since: float, until: float = inf) -> list[Loads]:
        """Never empty: a time with no frame in it gives the next one."""
        first = self.index(since)
        return self.loads[first : max(first + 1, bisect_left(self.times, until))]

"""The last second or so of every input's load, and the curve of one.

A load is what a finger adds to the bare pad's capacitance, as a share of it, or nearly (see
`response`): 0 with no finger, 0.14 for a drop of 91 counts from 724. Loads add up, so a leak is a
fixed share of one.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import expm1, hypot, inf, log1p, sqrt
from operator import sub

HUM_SECONDS = 0.02  # a mean over this cancels 50 Hz, and most of 60
TREMOR_SECONDS = 0.1  # and over this, a finger's tremor

_KEPT_SECONDS = 1.5


def mean_and_spread(values: Sequence[float]) -> tuple[float, float]:
    mean = sum(values) / len(values)
    return mean, sqrt(max(0.0, hypot(*values) ** 2 / len(values) - mean * mean))


def share_of(load: float, whole: float) -> float:
    """Halfway between a share of the capacitance and a share of the drop in level.

    The two part ways for a deep finger, and nothing says which of them its pressure follows.
    """
    return log1p(max(load, -0.5)) / log1p(max(whole, 1e-6))


def load_at(share: float, whole: float) -> float:
    """The inverse of `share_of`."""
    return expm1(share * log1p(max(whole, 0)))


class History:
    def __init__(self) -> None:
        self.times: list[float] = []
        self.rows: list[list[float]] = []

    def trim(self) -> None:
        old = bisect_left(self.times, self.times[-1] - _KEPT_SECONDS)
        del self.times[:old], self.rows[:old]

    def span(self, since: float, until: float | None = None) -> slice:
        """Never empty: one with no frame in it gives the nearest."""
        times = self.times
        first = min(bisect_left(times, since), len(times) - 1)
        return slice(first, None if until is None else max(first + 1, bisect_left(times, until)))


class Curve:
    """A moving mean, each point dated by the middle of its frames."""

    def __init__(self, times: list[float], values: list[float], smoothing: float) -> None:
        self._frames = times
        steps = sorted(map(sub, times[1:], times))
        self._step = steps[len(steps) // 2] if steps else 0.0
        width = min(len(times), max(1, round(smoothing / self._step))) if self._step else 1
        self.times, self.values = _moving(times, width), _moving(values, width)

    def crossing(self, level: float, rising: bool, near: float) -> float:
        """When it passed this level, between two frames. Of several times, the nearest."""
        return min(self._crossings(level, rising), key=lambda at: abs(at - near), default=near)

    def first_of_run(self, level: float, before: float, apart: float) -> float | None:
        """The start of the brief dips under this level, if any, that run up to this time."""
        first = None
        falls = self._crossings(level, rising=False)
        for rose in reversed(self._crossings(level, rising=True)):
            fell = max((at for at in falls if at < rose), default=-inf)
            if 0 < before - rose < apart and rose - fell < apart:
                first = before = fell
        return first

    def first_under(self, level: float, since: float) -> float:
        under = (at for at, v in zip(self.times, self.values, strict=True) if v <= level)
        return next((at for at in under if at >= since), since)

    def slack(self, at: float, reach: float) -> float:
        """The longest stretch near this time in which frames were missed."""
        first = max(0, bisect_left(self._frames, at - reach) - 1)
        near = self._frames[first : bisect_left(self._frames, at + reach) + 1]
        longest = max(map(sub, near[1:], near), default=0.0)
        return longest if longest > 2.5 * self._step else 0.0

    def _crossings(self, level: float, rising: bool) -> list[float]:
        sign = 1 if rising else -1
        return [
            t0 + (t1 - t0) * (level - v0) / (v1 - v0)
            for (t0, t1), (v0, v1) in zip(pairwise(self.times), pairwise(self.values), strict=True)
            if sign * v0 < sign * level <= sign * v1
        ]


def _moving(values: list[float], width: int) -> list[float]:
    if width == 1:
        return values
    sums = [0.0, *accumulate(values)]
    return [total / width for total in map(sub, sums[width:], sums)]

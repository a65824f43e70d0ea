"""Looks for a pad's bare level: at the start, and again if what was taken for it held a finger."""

from collections import deque
from operator import sub
from typing import NamedTuple

from doigt.touch.history import HUM_SECONDS, Curve

_STILL_SHARE = 0.009  # of the level
_STILL_STEPS = 6  # times the usual step from one frame to the next
_SLICES, _RESTLESS_SLICES = 3, 5


class Found(NamedTuple):
    level: float
    noise: float  # as a share of the level


class BareLevel:
    """A bare pad keeps still, and reads higher than any finger. A finger trembles."""

    def __init__(self, since: float, first: bool) -> None:
        self.since = since
        self.highest = 0.0
        self.rose_at = since  # the steepest rise in level, which is a lift if anything is
        self._lowest = float("inf")
        self._steepest = 0.0
        self._first = first
        self._looks = 0
        self._slices: deque[tuple[float, float]] = deque(maxlen=_SLICES)

    @property
    def restless(self) -> bool:
        return self._looks >= _RESTLESS_SLICES

    def look(self, times: list[float], levels: list[float]) -> Found | None:
        """Takes a slice. What it finds may have a finger on it, if the level has been higher."""
        curve = Curve(times, levels, HUM_SECONDS)
        low, high = min(curve.values), max(curve.values)
        if high - low > self._steepest and curve.values[-1] > curve.values[0]:
            self._steepest = high - low
            self.rose_at = curve.crossing((low + high) / 2, True, times[0])
        self._slices.append((low, high))
        low, high = min(s[0] for s in self._slices), max(s[1] for s in self._slices)
        swing = high - low
        self.highest, self._lowest = max(self.highest, high), min(self._lowest, low)
        step = sum(map(abs, map(sub, levels[1:], levels))) / len(levels)
        still = max(_STILL_SHARE * high, _STILL_STEPS * step, (self.highest - self._lowest) / 10)
        self._looks += 1
        at_once = self._first and self._looks == 1
        if swing > still or not (at_once or self._looks >= _SLICES):
            return None
        mean = sum(levels) / len(levels)
        level = mean if self.highest - mean <= still else self.highest
        return Found(level, 1.6 * step / max(level, 1))

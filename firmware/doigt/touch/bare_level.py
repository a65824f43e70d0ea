"""Looks for a pad's bare level: at the start, and again if what was taken for it held a finger."""

from cmath import rect
from collections import deque
from math import hypot, inf, tau
from operator import sub
from typing import NamedTuple

from doigt.touch.history import HUM_SECONDS, Curve

_STILL_SHARE = 0.009  # of the level
_STILL_STEPS = 6, 10  # times the step from one frame to the next: over one slice, and over several
_NOISE_PER_STEP, _CHANGE_PER_STEP = 1.8, 1.7
_SLICES, _RESTLESS_SLICES, _HELD_SLICES = 3, 5, 20
_LEAST_LIFT = 0.02  # of the level


class Found(NamedTuple):
    level: float
    noise: float  # as a share of the level


def mean_step(levels: list[float]) -> float:
    """That noise makes from frame to frame. Tremor is smooth, so it goes by the steps' changes."""
    steps = list(map(sub, levels[1:], levels))
    return sum(map(abs, map(sub, steps[1:], steps))) / len(steps) / _CHANGE_PER_STEP


class BareLevel:
    """A bare pad keeps still, and reads higher than any finger. A finger trembles."""

    def __init__(self, since: float, first: bool) -> None:
        """At the `first` search one still slice will do. A pad that stirs is watched longer."""
        self.since = since
        self.highest = 0.0
        self.restless = self._trembled = False
        self.rose_at = since  # the steepest rise in level, which is a lift if anything is
        self._lowest = inf
        self._steepest = 0.0
        self._first = first
        self._looks = 0
        self._step = 0.0
        self._slices: deque[tuple[float, float]] = deque(maxlen=_SLICES)
        self._held: deque[tuple[float, float]] = deque(maxlen=_HELD_SLICES)  # under a finger

    @property
    def eager(self) -> bool:
        """It wants every frame, to tell noise from tremor."""
        return self._looks < _RESTLESS_SLICES

    @property
    def as_it_is(self) -> Found:
        """For a pad that is restless only with its neighbours' fingers."""
        return self._found_at(max(high for _low, high in self._slices))

    def look(
        self, times: list[float], levels: list[float], usual_step: float, held: bool
    ) -> Found | None:
        """Takes a slice, which is a poor measure of noise: the other inputs' `usual_step` helps.

        What it finds has a finger on it, if the level has been higher.
        """
        swing = self._swing(Curve(times, levels, HUM_SECONDS))
        mean = sum(levels) / len(levels)
        if held:
            self._held.append(self._slices[-1])
            if self._has_lifted():
                return self._found_at(mean)
        if self.eager:
            # Hum comes with a finger, and is no excuse for one.
            own = 0 if _hums(times, levels) else mean_step(levels)
            self._step = max(own, usual_step)
        self._looks += 1
        steps = _STILL_STEPS[self._looks > 1] * self._step
        still = max(_STILL_SHARE * self.highest, steps, (self.highest - self._lowest) / 10)
        self.restless = self._looks >= _RESTLESS_SLICES and swing > 1.3 * still
        self._trembled |= self.restless
        if held and self._trembled:  # a wandering pressure keeps still for a moment as it turns
            lows, highs = zip(*self._held, strict=True)
            swing = max(highs) - min(lows) if len(lows) == _HELD_SLICES else inf
        looks = self._looks
        enough = (looks == 1 or looks > _RESTLESS_SLICES) if self._first else looks >= _SLICES
        if swing > still or not enough:
            return None
        return self._found_at(mean if self.highest - mean <= still else self.highest)

    def _found_at(self, level: float) -> Found:
        return Found(level, _NOISE_PER_STEP * self._step / max(level, 1))

    def _has_lifted(self) -> bool:
        """The last slice is well above all that the finger gave before it began to leave."""
        if len(before := list(self._held)[:-_SLICES]) < _SLICES:
            return False
        low, high = min(low for low, _high in before), max(high for _low, high in before)
        margin = (high - low) / (5 if len(before) > _HELD_SLICES / 2 else 1)
        return self._held[-1][0] > high + max(margin, _LEAST_LIFT * high)

    def _swing(self, curve: Curve) -> float:
        """Over the last few slices."""
        low, high = min(curve.values), max(curve.values)
        if high - low > self._steepest and curve.values[-1] > curve.values[0]:
            self._steepest = high - low
            self.rose_at = curve.crossing((low + high) / 2, True, curve.times[0])
        self.highest, self._lowest = max(self.highest, high), min(self._lowest, low)
        self._slices.append((low, high))
        return max(high for _low, high in self._slices) - min(low for low, _high in self._slices)


def _hums(times: list[float], levels: list[float]) -> bool:
    """Whether much of the change from frame to frame is at the frequency of the mains."""
    steps = list(map(sub, levels[1:], levels))
    strongest = max(
        abs(sum(map(rect, steps, (tau * hertz * at for at in times)))) for hertz in (50, 60)
    )
    return len(steps) > 15 and 2 * strongest**2 > 0.3 * len(steps) * hypot(*steps) ** 2

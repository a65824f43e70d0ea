"""A piecewise-linear function of time."""

from bisect import bisect_left, bisect_right
from math import inf

_MEMORY_SECONDS = 10.0


class Piecewise:
    def __init__(self, value: float) -> None:
        self.times: list[float] = []
        self.values: list[float] = []
        # The straight piece that was last asked for: its span, its slope, and a point on it.
        self.since, self.until, self.slope = -inf, inf, 0.0
        self._time, self._value = 0.0, value

    @property
    def still_from(self) -> float:
        return self.times[-1] if self.times else -inf

    def at(self, time: float) -> float:
        if not self.since <= time < self.until:
            self._find_piece(time)
        return self._value + self.slope * (time - self._time)

    def set_from(self, start: float, *points: tuple[float, float]) -> None:
        """Replaces everything after `start` by these times and values."""
        here = self.at(start)
        first = max(0, bisect_left(self.times, start - _MEMORY_SECONDS) - 1)
        kept = slice(first, bisect_left(self.times, start))
        self.times = [*self.times[kept], start, *(time for time, _value in points)]
        self.values = [*self.values[kept], here, *(value for _time, value in points)]
        self._find_piece(start)

    def _find_piece(self, time: float) -> None:
        times, values = self.times, self.values
        later = bisect_right(times, time)
        if later == 0:
            self.since, self.until, self.slope, self._value = -inf, times[0], 0.0, values[0]
        elif later == len(times):
            self.since, self.until, self.slope, self._value = times[-1], inf, 0.0, values[-1]
        else:
            self.since, self.until = times[later - 1], times[later]
            self._time, self._value = self.since, values[later - 1]
            self.slope = (values[later] - self._value) / (self.until - self.since)

"""A piecewise-linear function of time, whose value is a tuple."""

from bisect import bisect_left, bisect_right
from math import inf

Values = tuple[float, ...]

_MEMORY_SECONDS = 10.0


class Piecewise:
    def __init__(self, *values: float) -> None:
        self.times: list[float] = []
        self.points: list[Values] = []
        self.flat_from, self.flat_until = -inf, inf  # the span in which `_answer` is valid
        self._answer = values

    @property
    def still_from(self) -> float:
        return self.times[-1] if self.times else -inf

    def at(self, time: float) -> Values:
        if self.flat_from <= time <= self.flat_until:
            return self._answer
        times, points = self.times, self.points
        later = bisect_right(times, time)
        if later == len(times):
            self.flat_from, self.flat_until, self._answer = times[-1], inf, points[-1]
        elif later == 0:
            self.flat_from, self.flat_until, self._answer = -inf, times[0], points[0]
        elif points[later - 1] == points[later]:
            self.flat_from, self.flat_until = times[later - 1 : later + 1]
            self._answer = points[later]
        else:
            way = (time - times[later - 1]) / (times[later] - times[later - 1])
            pairs = zip(points[later - 1], points[later], strict=True)
            self._answer = tuple([a + (b - a) * way for a, b in pairs])
            self.flat_from = self.flat_until = time
        return self._answer

    def turn(self, start: float, *ahead: tuple[float, Values]) -> None:
        """Replaces everything after `start` by these points."""
        here = self.at(start)
        first = max(0, bisect_left(self.times, start - _MEMORY_SECONDS) - 1)
        kept = slice(first, bisect_left(self.times, start))
        self.times = [*self.times[kept], start, *(time for time, _values in ahead)]
        self.points = [*self.points[kept], here, *(values for _time, values in ahead)]
        self.flat_from, self.flat_until = inf, -inf

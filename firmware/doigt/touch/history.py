"""The last second or so of every pad's load."""

from bisect import bisect_left
from collections.abc import Sequence
from math import hypot, inf, sqrt
from typing import NamedTuple

from doigt.touch import quantities as q
from doigt.touch.model import Leak, PadModel

_KEPT_SECONDS = 1.5


class Slice(NamedTuple):
    """A tenth of a second of one pad's load."""

    mean: float
    spread: float  # the standard deviation of its frames


def slice_of(loads: Sequence[float]) -> Slice:
    count = len(loads)
    mean = sum(loads) / count
    squares = hypot(*loads) ** 2 - count * mean * mean
    # Each frame is like the last, having been filtered, so a few of them understate a spread.
    return Slice(mean, sqrt(max(0.0, squares) / max(1, count - 2)))


class History:
    def __init__(self) -> None:
        self.times: list[float] = []
        self.levels: list[Sequence[float]] = []  # as they were read, a column for each input
        self.loads: list[list[float]] = []  # at the end of the chain, a column for each pad

    def add(self, at: float, levels: Sequence[float], loads: list[float]) -> None:
        self.times.append(at)
        self.levels.append(levels)
        self.loads.append(loads)

    def trim(self) -> None:
        old = bisect_left(self.times, self.times[-1] - _KEPT_SECONDS)
        del self.times[:old], self.levels[:old], self.loads[:old]

    def span(self, since: float, until: float = inf) -> slice:
        """Never empty: a time with no frame in it gives the next one."""
        times = self.times
        first = min(bisect_left(times, since), len(times) - 1)
        return slice(first, None if until == inf else max(first + 1, bisect_left(times, until)))


class Channel:
    """One pad's column of the history, and how far it can be trusted."""

    def __init__(self, history: History, lead: int, column: int, model: PadModel) -> None:
        self.history, self.lead, self.column, self.model = history, lead, column, model
        self.sources: list[tuple[int, Leak]] = []  # the columns that leak into this one

    def times(self, since: float) -> list[float]:
        return self.history.times[self.history.span(since)]

    def levels(self, since: float) -> list[float]:
        return [row[self.lead] for row in self.history.levels[self.history.span(since)]]

    def loads(self, since: float, until: float = inf) -> list[float]:
        column = self.column
        return [row[column] for row in self.history.loads[self.history.span(since, until)]]

    def mean(self, since: float, until: float = inf) -> float:
        loads = self.loads(since, until)
        return sum(loads) / len(loads)

    def latest(self, seconds: float) -> list[float]:
        # A shade short, so that a steady rate does not take in one frame too many.
        return self.loads(self.history.times[-1] - 0.92 * seconds)

    def recent(self, seconds: float) -> float:
        loads = self.latest(seconds)
        return sum(loads) / len(loads)

    def leak_error(self) -> float:
        """How wrong the leaks taken off the latest frame may be."""
        loads = self.history.loads[-1]
        return q.LEAK_SIGMAS * hypot(*[leak.error * loads[i] for i, leak in self.sources])

    def leaked(self, slices: Sequence[Slice]) -> float:
        """What was taken off this pad's slice. `slices` has one for each pad."""
        return sum([leak.share * max(0.0, slices[i].mean) for i, leak in self.sources])

    def leak_error_since(self, since: float) -> float:
        """How much of the change in load since then may be due to leaks."""
        now, then = self.history.loads[-1], self.history.loads[self.history.span(since).start]
        errors = [leak.error * (now[i] - then[i]) for i, leak in self.sources]
        return q.LEAK_SIGMAS * hypot(*errors)

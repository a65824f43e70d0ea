"""One input's recent loads, and what is known of it from one finger to the next."""

from math import inf
from operator import sub

from doigt.touch.background import Background
from doigt.touch.history import HUM_SECONDS, Curve, History
from doigt.touch.leaks import Leak

_SIGMAS = 2.2
_BURST_SECONDS = 0.08
_SWING_SECONDS = 0.3
_ANY_ROUGHNESS = 0.3


class Channel:
    def __init__(self, history: History, column: int, leak: Leak) -> None:
        self.background = Background()
        self.leak = leak
        self.roughness: float | None = None  # of the last finger
        self.burst_until = -inf  # noise that a whole slice showed is taken to last so long
        self._history, self._column = history, column

    def values(self, since: float, until: float | None = None) -> list[float]:
        """Never empty: a span with no frame in it gives the nearest."""
        column = self._column
        return [row[column] for row in self._history.rows[self._history.span(since, until)]]

    def between(self, since: float, until: float | None) -> float:
        values = self.values(since, until)
        return sum(values) / len(values)

    def mean(self, now: float, seconds: float) -> float:
        # A shade short, so that a steady rate does not take in one frame too many.
        return self.between(now - 0.92 * seconds, None)

    def curve(self, since: float, smoothing: float) -> Curve:
        return Curve(self._history.times[self._history.span(since)], self.values(since), smoothing)

    def swing(self, now: float) -> float:
        """Of its load, over the last few slices."""
        values = self.curve(now - _SWING_SECONDS, HUM_SECONDS).values
        return max(values) - min(values)

    def in_a_burst(self, now: float, load: float, roughness: float | None = None) -> bool:
        """Whether the last frames jump about more than this input and finger ever do."""
        if now < self.burst_until:
            return True
        values = self.values(now - _BURST_SECONDS)
        steps = list(map(sub, values[1:], values))
        # A finger that lands or leaves moves one way only.
        against = min(sum(step for step in steps if step > 0), -sum(s for s in steps if s < 0))
        roughness = roughness or self.roughness or _ANY_ROUGHNESS
        return against > len(steps) * (self.background.faintest / 3 + roughness * load)

    def leak_error(self, since: float | None = None) -> float:
        """How wrong the leak taken off the latest frame may be; or its change since then."""
        if not (rows := self._history.rows):
            return 0.0
        loads = rows[-1]
        if since is not None:
            loads = list(map(sub, loads, rows[self._history.span(since).start]))
        return _SIGMAS * self.leak.error(loads)

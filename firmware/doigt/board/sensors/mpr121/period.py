"""Measures a chip's update period, which its oscillator can put a third away from 4 ms."""

from itertools import pairwise

from doigt.board.sensors.mpr121.chip import NOMINAL_PERIOD

_READS = 200
_FEWEST_CHANGES = 10
_SHORTEST, _LONGEST = 0.0025, 0.007


class PeriodMeter:
    """Fed the chip's noisy levels about once a millisecond, it times their changes."""

    def __init__(self) -> None:
        self.period = NOMINAL_PERIOD
        self.done = False
        self._reads = 0
        self._levels = b""
        self._changes: list[float] = []

    def feed(self, levels: bytes, at: float) -> None:
        if self._levels and levels != self._levels:
            self._changes.append(at)
        self._levels = levels
        self._reads += 1
        if self._reads == _READS:
            self.done = True
            self._fit([later - earlier for earlier, later in pairwise(self._changes)])

    def _fit(self, intervals: list[float]) -> None:
        if len(intervals) < _FEWEST_CHANGES:
            return
        # Some updates change nothing, so an interval is a whole number of periods.
        period = sorted(intervals)[len(intervals) // 3]
        for _ in range(2):
            steps = [(span, n) for span in intervals if 1 <= (n := round(span / period)) <= 2]
            period = sum(span for span, _ in steps) / sum(n for _, n in steps)
        if _SHORTEST <= period <= _LONGEST:
            self.period = period

"""Keeps step with a chip's updates, so that each frame is read once and dated to the millisecond.

The chip gives no sign of an update but that its noisy levels change, and its oscillator may be a
third off. So each read comes a little earlier than the last, until one finds nothing new: the
update then lies between that read and the next. A chip that never repeats itself keeps a moving
mean, and is simply read every few milliseconds.
"""

from collections.abc import Callable
from math import inf
from operator import sub
from statistics import median

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import NOMINAL_PERIOD

_SHORTEST, _LONGEST = 0.0025, 0.007
_RETRY = 0.0004  # besides the time that the read takes
_MARGIN, _CREEP = 0.0005, 0.00012
_TRIES_TO_LOCK, _FRAMES_ON_TRUST = 8, 30
_REMEMBERED_CYCLES = 400
_SAMPLES, _BURST_READS = 4, 28
_CENTRE = 0.375  # an update is the mean of four samples, the last of them just taken


class Updates:
    def __init__(self) -> None:
        self.period = NOMINAL_PERIOD
        self.next_read = -inf  # if every frame is wanted
        self._in_blocks = False
        self._read_at = self._updated_at = -inf
        self._stale = False
        self._locked_at: float | None = None
        self._frames = 0  # since the lock, or since reading began
        self._cycles = 0

    def time_samples(self, read: Callable[[], object], clock: Clock) -> None:
        """A moving mean changes with each sample, so a burst of reads gives its period.

        Blocks for some 20 ms. A bus too slow to keep up with the samples tells nothing.
        """
        if self._in_blocks:
            return
        times, frames = zip(*[(clock.now(), read()) for _ in range(_BURST_READS)], strict=True)
        step = median(map(sub, times[1:], times))  # so that a stall does not count
        changes = [i for i in range(1, _BURST_READS) if frames[i] != frames[i - 1]]
        keeps_up = step < NOMINAL_PERIOD / _SAMPLES or len(changes) < _BURST_READS - 1
        if len(changes) > 1 and keeps_up:
            period = _SAMPLES * step * (changes[-1] - changes[0]) / (len(changes) - 1)
            if _SHORTEST <= period <= _LONGEST:
                self.period = period

    def date_out_of_step(self, at: float) -> float:
        """Dates a frame that was read at any time."""
        self._read_at, self._stale, self._locked_at, self._frames = at, False, None, 0
        self._updated_at = at - self._between_updates / 2
        self.next_read = at + _SHORTEST * 0.8
        return self._updated_at - _CENTRE * self.period

    def date_in_step(self, at: float, changed: bool) -> float | None:
        """Dates a frame that was read at `next_read`. None if it is the last one again."""
        previous, stale = self._read_at, self._stale
        if at - previous > 1.6 * self.period or (not changed and at - self._updated_at > 0.01):
            return self.date_out_of_step(at)
        self._read_at, self._stale = at, not changed
        if not changed:
            self.next_read = at + _RETRY
            return None
        self._frames += 1
        if stale and at - previous < _SHORTEST:
            self._lock((previous + at) / 2)
        elif self._locked_at is not None and self._frames < _FRAMES_ON_TRUST:
            self._updated_at = min(at, max(previous, self._updated_at + self.period))
        else:
            self._locked_at = None
            self._updated_at = at - min(at - previous, self._between_updates) / 2
            searching = self._in_blocks or self._frames < _TRIES_TO_LOCK
            self.next_read = at + (_SHORTEST * 0.8 if searching else NOMINAL_PERIOD)
            return self._updated_at - _CENTRE * self.period
        # Until the period is known, take it for the shortest, and lock on every frame.
        ahead = self.period + _MARGIN - _CREEP * self._frames if self._cycles > 4 else _SHORTEST
        self.next_read = self._updated_at + ahead
        return self._updated_at - _CENTRE * self.period

    @property
    def _between_updates(self) -> float:
        return self.period if self._in_blocks else self.period / _SAMPLES

    def _lock(self, updated_at: float) -> None:
        if self._locked_at is not None:
            period = (updated_at - self._locked_at) / self._frames
            if _SHORTEST <= period <= _LONGEST:
                self._cycles = min(self._cycles + self._frames, _REMEMBERED_CYCLES)
                self.period += (period - self.period) * self._frames / self._cycles
                self._in_blocks = self._cycles > 4
        self._locked_at = self._updated_at = updated_at
        self._frames = 0

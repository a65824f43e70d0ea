"""One input with no finger: its level, its noise, and its drift."""

from collections import deque
from math import copysign

_FAINTEST = 0.009  # no smaller load is a finger, however quiet the pad
_SIGMAS = 3.5
_FOLLOW, _FOLLOW_UP = 0.1, 0.3
_LIFTS_KEPT = 4


class Background:
    def __init__(self) -> None:
        self.noise = 0.0  # the standard deviation of a frame's load
        self.faintest = _FAINTEST  # the least change of load that means anything
        self._floors: deque[float] = deque(maxlen=_LIFTS_KEPT)
        self.settle_at(1)

    def settle_at(self, level: float) -> None:
        self.level = self.highest = max(level, 1)
        self._floors.clear()

    def hear(self, spread: float) -> None:
        """A passing hand is no noise, so the figure rises by steps."""
        self.take_noise(self.noise + 0.2 * (min(spread, self.faintest) - self.noise))

    def take_noise(self, noise: float) -> None:
        self.noise, self.faintest = noise, max(_FAINTEST, _SIGMAS * noise)

    def follow(self, load: float, error: float, surely_bare: bool) -> None:
        """`load` is of a pad with no finger on it, though one may hover; `error` is its leak's."""
        if load + error < -self.noise:  # no hand takes load away
            self._shift(_FOLLOW_UP * (load + error))
        elif surely_bare and abs(load) > error:
            self._shift(_FOLLOW * (load - copysign(error, load)))

    def lifted_to(self, floor: float, error: float) -> None:
        """Drift goes on under a finger. Hovering differs from lift to lift, and drift does not."""
        floors = self._floors
        floors.append(floor)
        if len(floors) == _LIFTS_KEPT and (drift := 2 * min(floors) - max(floors) - error) > 0:
            self._shift(drift / 2)

    def _shift(self, load: float) -> None:
        self.level /= 1 + load
        self.highest = max(self.highest, self.level)
        for i, floor in enumerate(self._floors):
            self._floors[i] = floor - load

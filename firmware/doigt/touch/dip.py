"""A sudden fall in a finger's load, and whether it is a lift.

A resting finger wanders, trembles and feints, and a lifted one hovers, so their loads can be close.
Time tells them apart: a feint comes back within moments, and a hovering finger stays low.
"""

from enum import Enum, auto

from doigt.touch.contact import Contact
from doigt.touch.dating import Dated
from doigt.touch.history import load_at

FEINT_SECONDS = 0.42  # a finger that only eases is back by then

# Shares of the load before the fall, each moved by so much of the finger's roughness, squared.
_SURELY_OFF = 0.42, -7.0  # no resting finger goes this low
_OFF_BY_ITS_PEAK = 0.27, -4.0  # nor this low against its deepest
_MAYBE_OFF = 0.44, 2.0  # no lifted one stays this high
_STAYS_OFF = 0.62, -3.0  # the same two, once the time for a feint is past
_STAYS_ON = 0.69, 1.2
_TAPPING, _BETWEEN_TAPS = 0.08, 0.25
_ROUGHEST = 0.27
_BACK, _RISEN, _GROWN = 0.75, 0.2, 1.6


class Finding(Enum):
    ON = auto()
    UNSURE = auto()
    OFF = auto()


class Dip:
    def __init__(self, since: float, before: float, load: float, contact: Contact) -> None:
        self.since = self.lowest_at = since
        self.before = before
        self.lowest = load
        self.dated: Dated | None = None  # once it has lasted
        self._roughness = contact.roughness
        # Nobody feints in the middle of a tap, whose finger may not even press fully.
        self._tapping = tapping = _TAPPING if contact.young else 0.0
        self._on_above = self._share(_MAYBE_OFF) * before
        far_from_its_peak = min(self._share(_OFF_BY_ITS_PEAK) * contact.peak, self._on_above)
        self.surely_off_below = max(
            load_at(self._share(_SURELY_OFF) + tapping, before), far_from_its_peak
        )

    def follow(self, now: float, load: float) -> None:
        if load < self.lowest - self.before / 25:
            self.lowest_at = now
        self.lowest = min(self.lowest, load)

    def is_over(self, load: float, faintest: float) -> bool:
        risen = load - self.lowest
        if risen < max(_RISEN * self.before, faintest) + self._roughness * load / 3:
            return False
        return load > min(_BACK * self.before, max(_GROWN * self.lowest, self.before / 3))

    def at_its_lowest(self, now: float, floor: float, error: float) -> Finding:
        """Of a dip that came back, or yet may."""
        if floor + error / 2 < self.surely_off_below:
            return Finding.OFF
        tap = 2 * self._tapping * self.before if now - self.since < _BETWEEN_TAPS else 0
        surely_on = floor - error / 4 > self._on_above + tap
        return Finding.ON if surely_on else Finding.UNSURE

    def at_length(self, ceiling: float, latest: float, error: float) -> Finding:
        """Of a dip that has lasted, by the highest that it has lately been, and where it is."""
        if ceiling + error / 3 < self._share(_STAYS_OFF) * self.before:
            return Finding.OFF
        surely_on = latest - error / 4 > self._share(_STAYS_ON) * self.before
        return Finding.ON if surely_on else Finding.UNSURE

    def _share(self, limit: tuple[float, float]) -> float:
        return limit[0] + limit[1] * min(self._roughness, _ROUGHEST) ** 2

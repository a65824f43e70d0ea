"""The claim: two landings on the announcer's pads."""

from collections.abc import Collection, Iterator
from itertools import combinations
from math import inf
from typing import NamedTuple

from doigt.referee.fingers import Fingers, Touch
from doigt.referee.gestures import DOUBLE_TAP_SECONDS, TOGETHER_SECONDS
from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt

_APART_SECONDS = 1.1  # from one landing to the next, at most
_LONGEST_TAP_SECONDS = 0.7  # a finger that stays longer was resting
_OVERLAP_SECONDS = 0.35  # a tap this short may still be down when the other hand lands
_BRISK_SECONDS = 0.25  # on or off the pad, in quick tapping
_STAYS_SECONDS = 0.3  # a second tap that outlasts the first by this much is staying down
_PUT_DOWN_SECONDS = 0.4  # a landing that lasts longer is a finger put down to rest
_LONGEST_DIP_SECONDS = 0.6  # a finger that is back within this time had not gone away
_HIDES_A_TAP_MS = 100  # a pad that goes unwatched for so long could miss a tap


class _Landing(NamedTuple):
    pad: Pad
    touch: Touch
    left_at: float  # when it had last left that pad, if that was after the count
    back_at: float  # when the finger next landed there

    @property
    def begun(self) -> float:
        """A resting finger begins its tap by leaving."""
        straight_back = self.touch.began - self.left_at <= _LONGEST_DIP_SECONDS
        return self.left_at if straight_back else self.touch.began

    @property
    def eased(self) -> bool:
        """The sensor is not sure that the finger left again."""
        return self.touch.lift is not None and self.touch.lift.doubtful


class ClaimWatch:
    """Looks for a claim on these pads, begun between two times."""

    def __init__(
        self,
        fingers: Fingers,
        pads: Collection[Pad],
        since: float,
        until: float,
        may_tap_once: bool = False,
    ) -> None:
        """If one tap has a meaning of its own, going back to rest after it is no second tap."""
        self._fingers, self._since, self._may_tap_once = fingers, since, may_tap_once
        self.pads, self.until = pads, until

    @property
    def felt(self) -> bool:
        """A claim that no later edge could put in doubt."""
        return any(_sure(*pair) for pair in self._pairs())

    @property
    def claimed(self) -> bool:
        """Whether there was a claim. Ask once the time is up."""
        return self.felt or any(_light(*pair) for pair in self._pairs())

    @property
    def settled_at(self) -> float:
        """When the finger of a claim that was felt has left again, or is plainly staying."""
        first, second = next((a.touch, b.touch) for a, b in self._pairs() if _sure(a, b))
        return min(second.ended, second.began + first.ended - first.began + _STAYS_SECONDS)

    @property
    def taps_end(self) -> float:
        """Until when a landing made so far may still be followed by a second."""
        begun = (each.touch for each in self._landings() if each.begun <= self.until)
        ends = (t.began + (_APART_SECONDS if t.lift else _PUT_DOWN_SECONDS) for t in begun)
        return max(ends, default=-inf)

    @property
    def complete_at(self) -> float:
        """When the time is up. A claim that was begun in time may finish."""
        return max(self.until, self.taps_end)

    @property
    def doubt(self) -> Doubt | None:
        """Why a claim could have been made, and not been told from a resting finger."""
        span = self._since, self.complete_at
        if cause := self._fingers.unwatched(self.pads, *span, _HIDES_A_TAP_MS):
            return cause
        return "pads" if any(self._pairs()) or any(map(self._wavered_twice, self.pads)) else None

    def _wavered_twice(self, pad: Pad) -> bool:
        edges = [e for e in self._fingers.edges(pad, self._since) if e.at <= self.complete_at]
        return sum(edge.doubtful and not edge.down for edge in edges) >= 2

    def _pairs(self) -> Iterator[tuple[_Landing, _Landing]]:
        """The pairs of landings that would be a claim if the sensor were sure of them."""
        for first, second in combinations(self._landings(), 2):
            if first.begun > self.until or not _in_turn(first.touch, second.touch):
                continue
            if not (self._may_tap_once and _back_to_rest(first.touch, second.touch)):
                yield first, second

    def _landings(self) -> list[_Landing]:
        landings = []
        for pad in self.pads:
            touches = self._fingers.touches(pad, self._since)
            ends = [-inf, *(touch.ended for touch in touches)]
            starts = [*(touch.began for touch in touches), inf]
            landings += [
                _Landing(pad, touch, ends[n], starts[n + 1])
                for n, touch in enumerate(touches)
                if touch.began >= self._since
            ]
        return sorted(landings, key=lambda landing: landing.touch.began)


def _in_turn(first: Touch, second: Touch) -> bool:
    """One after the other: not a palm, which lands on both pads, nor two fingers that stay."""
    apart = round(second.began - first.began, 3)
    lasted = first.ended - first.began
    overlapping = apart > TOGETHER_SECONDS and lasted <= _OVERLAP_SECONDS
    tapped = first.ended <= second.began and lasted <= _LONGEST_TAP_SECONDS
    return apart <= _APART_SECONDS and (tapped or overlapping)


def _back_to_rest(first: Touch, second: Touch) -> bool:
    stays = second.ended - second.began > _PUT_DOWN_SECONDS
    return stays and second.began - first.ended > _BRISK_SECONDS


def _sure(first: _Landing, second: _Landing) -> bool:
    if not (first.touch.after_a_dip or first.eased or second.touch.after_a_dip):
        return True
    return _bounced(first, second) or (_light(first, second) and not second.eased)


def _bounced(first: _Landing, second: _Landing) -> bool:
    """Up, down, up, down from rest, so briskly that only one of the lifts is sure."""
    one, two = first.touch, second.touch
    if first.pad != second.pad or (one.after_a_dip and two.after_a_dip):
        return False
    stages = (one.began - first.left_at, one.ended - one.began, two.began - one.ended)
    return max(stages) <= _BRISK_SECONDS


def _light(first: _Landing, second: _Landing) -> bool:
    """Taps so light that the sensor doubts them, but which end with the finger gone."""
    one, two = first.touch, second.touch
    if first.pad != second.pad or (one.after_a_dip and two.after_a_dip and second.eased):
        return False
    gone = not second.eased or second.back_at - two.ended > _LONGEST_DIP_SECONDS
    return round(two.ended - one.began, 3) <= DOUBLE_TAP_SECONDS and gone

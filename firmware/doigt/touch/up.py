"""A pad with no finger on it. A landing is a rise above all that could be there without one."""

from math import inf
from typing import TYPE_CHECKING

from doigt.touch import quantities as q
from doigt.touch.dating import date_landing
from doigt.touch.history import Slice
from doigt.touch.model import FADING
from doigt.touch.noise import in_a_burst

if TYPE_CHECKING:
    from doigt.touch.finger import Finger

_STEP = 1.04  # a smaller rise is no new top
_FALTERING = 0.85  # of its top: under this, it is leaving again


class Up:
    contact = None

    def __init__(self, finger: "Finger", floor: float = 0.0, lifted_from: float = 0.0) -> None:
        """`floor` is the load that the last finger left, and `lifted_from` was its depth."""
        self._finger, self._channel, self._model = finger, finger.channel, finger.model
        self._floor, self._lifted_from = max(0.0, floor), lifted_from
        self.mark = q.LIGHTEST  # a load above this is a landing
        self.changing = False
        self.rose_at = -inf
        self._top = self._top_at = 0.0

    @property
    def band(self) -> tuple[float, float]:
        return (inf, -inf) if self.changing else (-inf, self.mark)

    def settled(self, now: float) -> float:
        return self.rose_at if self.changing else now

    def slice(self, now: float, latest: Slice) -> None:
        if self.changing:
            return
        self._model.expected *= FADING
        if now - self._finger.moved_at > 2 * q.SLICE:
            lower = (self._floor + latest.mean) / 2 + self._model.noise
            self._floor = max(0.0, min(self._floor, lower))
            if self._lifted_from:
                self._finger.table.learn_lift(latest.mean / self._lifted_from)
                self._lifted_from = 0.0
        self._aim()

    def step(self, now: float, load: float, eager: bool) -> None:
        """`eager` tells of a landing at its first sign, and so dates it roughly."""
        finger, channel, lag = self._finger, self._channel, self._model.smoothing / 2
        load = finger.smoothed(load)
        if not self.changing:
            if load <= self._aim():
                return
            self.changing, self.rose_at, self._top = True, now - lag, 0.0
        if load > _STEP * self._top:
            self._top, self._top_at = load, now
        if load > self.mark and self._may_rise_further(now, load, eager):
            return
        self.changing = False
        lasted = min(load, channel.mean(self.rose_at + lag)) > self._aim()
        if lasted and not in_a_burst(channel, now, self._expected()):
            date = date_landing(channel, finger.moved_at, self.rose_at, self._floor, self._top)
            finger.land(date, self._top)

    def _may_rise_further(self, now: float, load: float, eager: bool) -> bool:
        expected, lasted = self._expected(), now - self.rose_at
        near_the_noise = self._top < self.mark + self._model.faintest
        if near_the_noise and (lasted < 2 * q.HUM or len(self._channel.times(self.rose_at)) < 3):
            return True
        if lasted > q.TAP or load < _FALTERING * self._top or (eager and load > expected / 2):
            return False
        # A landing that stops short of a whole finger may have a second step.
        partial = self._top < q.WHOLE_FINGER * expected and not eager
        return now - self._top_at <= (q.SLICE if partial else self._model.smoothing / 2)

    def _expected(self) -> float:
        expected = max(self._model.expected, self._finger.table.expected / 2)
        if (partner := self._finger.partner) and partner.contact:
            # One body's way back to the board is shared between the pads that it holds.
            return min(expected, partner.channel.recent(q.HUM))
        return expected

    def _aim(self) -> float:
        expected, floor, error = self._expected(), self._floor, self._channel.leak_error()
        hover = (min(self._finger.table.left, q.LEFT_AT_FIRST) + q.RISE / 2) * expected
        risen = floor + max(self._model.faintest, q.RISE * expected, floor / 3)
        self.mark = max(
            max(q.LIGHTEST, risen) + 1.2 * error, max(hover, self._finger.other_hand) + error / 3
        )
        return self.mark

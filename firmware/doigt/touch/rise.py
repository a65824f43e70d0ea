"""A pad with no finger. A landing is a rise above all that could be there without one."""

from math import inf
from statistics import median_low

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.dating import Date, date_landing
from doigt.touch.history import Loads
from doigt.touch.model import FADING
from doigt.touch.noise import in_a_burst

_HIGHER = 1.04  # a smaller step up is no longer part of the rise
_FALTERING = 0.85  # of its top: under this, the finger is leaving again


class Rise:
    def __init__(self, channel: Channel, since: float, floor: float = 0.0) -> None:
        """The last finger left at that time, and left this load."""
        self._channel, self._model, self._since = channel, channel.model, since
        # Rises are measured from this load, which the pad had when the others had these.
        self._floor = floor
        self._others: Loads = channel.history.present
        self.mark = q.LIGHTEST  # a load above this may be a landing
        self.began: float | None = None  # when it passed the mark
        self.top = self._top_at = 0.0

    def slice(self, now: float) -> None:
        channel, model = self._channel, self._model
        model.expected *= FADING
        if model.roughness > q.ROUGH / 2:
            model.roughness *= FADING
        if self.began is not None:
            return
        if now - self._since > q.TAP + q.SLICE:
            self._others = channel.history.slices[0]
            self._floor = self._others[channel.column]
            model.remainder = max(0.0, min(model.remainder, self._floor + model.noise))
        # The least that the mark can be: it is worked out in full once a load passes this.
        self.mark = model.faintest
        if channel.history.present[channel.column] > self.mark / 2:
            self.aim()

    def step(self, now: float, eager: bool) -> Date | None:
        """The date of a landing. If `eager`, it is told at its first sign, and so dated roughly."""
        channel, lag = self._channel, self._model.smoothing / 2
        load = channel.smoothed()
        if self.began is None:
            if load <= self.aim():
                return None
            self.began, self.top = now - lag, -inf
        if load > _HIGHER * self.top:
            self.top, self._top_at = load, now
        if load > self.mark and self._may_rise_further(self.began, now, load, eager):
            return None
        began, self.began = self.began, None
        # If frames are slow, a whole tap may be over by now. Only a clear one is believed.
        over = load <= self.aim()
        if median_low(channel.loads(began + lag)) <= self.mark + over * 2 * self._model.faintest:
            return None
        if in_a_burst(channel, now, self._expected()):
            return None
        floor = min(self._floor, self.top / 2)
        return date_landing(channel, self._since, began, floor, self.top)

    def _may_rise_further(self, began: float, now: float, load: float, eager: bool) -> bool:
        expected, lasted = self._expected(), now - began
        near_the_noise = self.top < self.mark + self._model.faintest
        if near_the_noise and (lasted < 2 * q.HUM or len(self._channel.times(began)) < 3):
            return True
        if lasted > q.TAP or load < _FALTERING * self.top or (eager and load > expected / 2):
            return False
        # A landing that stops short of a whole finger may have a second step.
        partial = self.top < q.WHOLE * expected and not eager
        return now - self._top_at <= (q.SLICE if partial else self._model.smoothing / 2)

    def _expected(self) -> float:
        channel = self._channel
        expected = max(self._model.expected, channel.chip.expected / 2)
        if (partner := channel.partner) and partner.model.resting:
            # One body's way back to the board is shared between the pads that it holds.
            return min(expected, channel.history.present[partner.column])
        return expected

    def aim(self) -> float:
        """Works out the mark."""
        channel, model, expected = self._channel, self._model, self._expected()
        leak = q.LEAK_SIGMAS * channel.leak_error()
        floor = max(self._floor, -leak)  # only a leak that is overrated takes load away
        hover = min(channel.chip.left, 2 * q.RISE) * expected
        # What the neighbours may have added since the floor was taken.
        added = max(
            q.LEAK_SIGMAS * channel.leak_error(self._others), channel.other_hand(self._others)
        )
        added += channel.leak_error() / 2  # or a leak has been corrected meanwhile
        # The floor follows a load that creeps up, but only as far as no finger could explain it.
        no_finger = max(hover, leak, channel.other_hand(), model.remainder + added)
        least_rise = max(model.faintest, q.RISE * expected, floor / 3)
        lightest = max(max(q.LIGHTEST, hover) + min(floor, 0.0), q.RISE * model.expected)
        self.mark = max(min(floor + added, no_finger) + least_rise, lightest, model.faintest)
        return self.mark

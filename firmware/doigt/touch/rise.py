"""A pad with no finger. A landing is a rise above all that could be there without one."""

from math import inf
from operator import sub
from statistics import median_low

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.dating import Date, date_landing
from doigt.touch.history import Slice
from doigt.touch.model import FADING
from doigt.touch.noise import in_a_burst

_HIGHER = 1.04  # a smaller step up is no longer part of the rise
_FALTERING = 0.85  # of its top: under this, the finger is leaving again


class Rise:
    def __init__(self, channel: Channel, since: float) -> None:
        """The last finger left at that time."""
        self._channel, self._model, self._since = channel, channel.model, since
        self.mark = q.LIGHTEST  # a load above this may be a landing
        self.began: float | None = None  # when it passed the mark
        self.top = self._top_at = 0.0
        # Rises are measured from this load, which the pad had when the others had these.
        self.floor = self._model.remainder
        self._others = (channel.history.loads or channel.history.means)[-1]

    def slice(self, now: float, latest: Slice) -> None:
        model = self._model
        model.expected *= FADING
        if model.roughness > q.ROUGH / 2:
            model.roughness *= FADING
        model.remainder = min(model.remainder, max(0.0, latest.mean))
        model.left_behind = min(model.left_behind, max(0.0, latest.mean))
        if self.began is None:
            if now - self._since > q.TAP + q.SLICE:
                self._others = self._channel.history.means[-3]
                self.floor = self._others[self._channel.column]
            # The mark is worked out in full only once the load comes near its least.
            self.mark = (
                self.work_out_the_mark() if latest.mean > model.faintest / 2 else model.faintest
            )

    def step(self, now: float, load: float, between_calls: bool) -> Date | None:
        """The date of a landing. Between calls it is told at its first sign, and dated roughly."""
        channel, lag = self._channel, self._model.smoothing / 2
        if self.began is None:
            self.mark = self.work_out_the_mark()
            if load <= self.mark:
                return None
            self.began, self.top = now - lag, -inf
        if load > _HIGHER * self.top:
            self.top, self._top_at = load, now
        if load > max(self.mark, _FALTERING * self.top) and now - self.began < q.TAP:
            # Less than a whole finger may be a first step, or the hand on its way to another pad.
            whole = self.top > max(1.5 * self.mark, q.WHOLE * self._expected() or q.NEAR_HAND)
            if not (whole and between_calls) and now - self._top_at <= (lag if whole else q.SLICE):
                return None
        began, self.began, self.mark = self.began, None, self.work_out_the_mark()
        # If frames are slow, a whole tap may be over by now. Only a clear one is believed.
        least = self.mark + (2 * self._model.faintest if load <= self.mark else 0.0)
        if median_low(channel.loads(began + lag)) <= least:
            return None
        if now < channel.burst_until or in_a_burst(channel, now, self._expected()):
            return None
        floor = min(self.floor, self.top / 2)
        return date_landing(channel, self._since, began, floor, self.top)

    def work_out_the_mark(self) -> float:
        """The most that a hand, the neighbours and noise could give between them."""
        channel, model, expected = self._channel, self._model, self._expected()
        crosstalk = channel.crosstalk()
        floor = max(self.floor, -crosstalk)  # only a leak that is overrated takes load away
        steps = [*map(sub, channel.history.loads[-1], self._others)]
        moved = channel.crosstalk(steps)
        # The floor follows a load that creeps up, but only as far as no finger could explain it.
        base = min(floor + moved + channel.leak_error() / 2, model.remainder + crosstalk)
        rise = max(q.RISE * expected, floor / 3, model.faintest) + model.bare_error
        hovering = min(channel.chip.hover, q.HOVER) * expected + model.noise
        # A far lighter rise that comes with the seat's other finger is only that finger's leak.
        lightest = max(hovering, q.LIGHTEST, q.OTHER_HAND * channel.partner_load(steps))
        lightest += min(floor, 0.0)
        return max(base + rise, lightest, model.faintest)

    def _expected(self) -> float:
        channel = self._channel
        expected = max(self._model.expected, channel.chip.expected / 2)
        partner = channel.partner_load(channel.history.loads[-1])
        # One body's way back to the board is shared between the pads that it holds.
        shared = channel.partner_landed() and partner > q.LIGHTEST
        return min(expected, partner) if shared else expected

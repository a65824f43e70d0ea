"""One fall in a finger's load, and the odds that it is a lift rather than an ease.

The odds weigh the ways in which a lift could end at this floor against the ways in which a finger
could rest there. Each weight counts in falls seen at this table, or in what is assumed of one.
"""

from math import erfc, exp, hypot, inf, log, sqrt

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_lift

_LOWER = 1 / 25  # of the load before: a smaller step down is no longer part of the fall
_SPREAD_ERROR = 0.4  # of the logarithm of a spread that is measured over a slice


class Fall:
    def __init__(self, channel: Channel, contact: Contact, began: float, load: float) -> None:
        self._channel, self._model, self._contact = channel, channel.model, contact
        self.began = self.flat_since = self.judged_at = began
        self.lowest = self._flat_at = load
        self._lowest_slice = inf
        self._tremors = [*contact.tremors] or [self._model.tremor or 0.0]
        self._tapping = contact.tapping and began - contact.since < q.TAP
        self._partner_before = channel.partner_load(channel.history.means[-3])
        depth, before = contact.depth, contact.recent
        if self._tapping:  # it may not have pressed fully
            depth = max(depth, min(channel.usual_depth, 2 * depth))
        elif began - 2 * q.SLICE > contact.since:
            before = channel.mean(began - 2 * q.SLICE, began - q.SLICE)
        self.depth, self.before = depth, max(q.FAINTEST, before)

    def follow(self, now: float, load: float) -> None:
        self.lowest = min(self.lowest, load)
        if load < self._flat_at - _LOWER * self.before:
            self._flat_at, self.flat_since = load, now

    def floor(self, now: float) -> float:
        """Where it has stopped falling. A load that has begun to come back is no higher floor."""
        flat = now - self.flat_since
        floor = min(self._channel.latest(min(flat, q.SLICE)).mean, self._lowest_slice)
        if flat > q.SLICE:
            self._lowest_slice = floor
        return floor

    def has_come_back(self, load: float) -> bool:
        model = self._model
        least = max(min(self.before, 2 * self._channel.usual_depth or 1) / 5, model.faintest)
        risen = load - self.lowest - model.roughness * load - least
        return risen > 0 and risen > self._channel.leak_error()

    def odds(self, floor: float, flat: float, between_calls: bool = False) -> float:
        """The load has been at this floor for `flat` seconds, or has only touched it."""
        channel, depth = self._channel, self.depth
        error = hypot(channel.leak_error(), self._model.noise_under(floor) / 2)
        if floor < -q.NOISE_SIGMAS * error - q.HOVER * depth:
            return 1.0  # neither could do that, so the bare level is wrong
        chip, spread = channel.chip, hypot(error, q.LEFT_ERROR * depth)
        hand = channel.other_hand()
        # A film, drift or the other hand may still give what they gave before the landing.
        before_landing = min(self._contact.floor, max(self._model.left_behind, hand))
        left = max(chip.left * depth, before_landing + q.LEFT_ERROR * depth)
        lift = len(chip.remainders) * _up_to(left, floor, spread) + q.ODD_LIFT
        lift += chip.newness * _up_to(q.HOVER * depth, floor, 2 * spread - error)
        if self._tapping or (between_calls and not flat):
            brisk = self._tapping and self.flat_since - self.began < q.PEEL
            spread = hypot(error, q.TAP_ERROR * self.before)
            lift += (q.TAP_WEIGHT if brisk else 1) * _up_to(q.TAP_LEAVES * self.before, floor, spread)
        least = 0.0
        if flat > q.SLICE:
            spread, noise = channel.latest(min(flat, 2 * q.SLICE)).spread, self._noise(floor)
            lift *= self._stillness(floor, spread, noise)
            least = self._odds_of_an_object(floor, error) if spread < 2 * noise else 0.0
        lift = max(lift, q.HAND_WEIGHT * _up_to(0.75 * hand, floor, hypot(error, 0.15 * hand)))
        # A brief floor may be a trough of the finger's tremor.
        swing = 1 + (self._model.roughness if flat <= q.SLICE else 0.0)
        return max(lift / self._ease_weight(hypot(swing * max(0.0, floor), 1.6 * error)), least)

    def is_shared(self, floor: float) -> bool:
        """On a floating board, a person's second finger takes most of its load from the first."""
        channel = self._channel
        second = channel.partner_load(channel.history.at(self.flat_since))
        most = max(second, channel.partner_load(channel.history.loads[-1]))
        alike = q.NO_LIFT * most < floor - channel.leak_error() < second / q.NO_LIFT
        return alike and second - max(0.0, self._partner_before) > max(second / 2, q.LIGHTEST)

    def date(self, floor: float) -> Date:
        channel = self._channel
        hover = channel.chip.hover * self.depth + channel.crosstalk(channel.history.at(self.began))
        return date_lift(channel, self._contact.came_at, self.began, self.before, floor, hover)

    def _ease_weight(self, floor: float) -> float:
        # A touch far deeper than usual may have fallen to an ordinary finger.
        before = min(self.before, self._channel.usual_depth / q.WHOLE or self.before)
        weight = q.EASE_WEIGHT * min(1.0, floor / before) ** 5
        if self._tapping:
            return weight
        seen = (log(self.depth * kept / floor) / q.EASE_ERROR for kept in self._channel.chip.eases)
        return weight + sum([erfc(sigmas / sqrt(2)) / 2 for sigmas in seen])

    def _stillness(self, floor: float, spread: float, noise: float) -> float:
        """How much likelier this spread is if the finger's tremor and hum have gone."""
        # A low rank, since pressing and easing spread a slice too.
        trembling = hypot(noise, sorted(self._tremors)[len(self._tremors) // 4] * floor)
        spread = min(max(spread, noise), trembling)
        if_gone, if_there = (
            _up_to(0, abs(log(spread / usual)), _SPREAD_ERROR) for usual in (noise, trembling)
        )
        return max(1 / q.TREMBLING, if_gone / max(if_there, 1 / q.STILL))

    def _odds_of_an_object(self, floor: float, error: float) -> float:
        """That the finger has left something still on the pad, such as a damp film. Never sure."""
        same_again = abs(floor - self._contact.eased_to) < 2 * error + q.ONE_COUNT
        if same_again and floor < q.NO_LIFT * self.before:
            return 2.0
        return 0.5 if self.before - floor > q.WHOLE * self._channel.usual_depth > 0 else 0.0

    def _noise(self, floor: float) -> float:
        """With the neighbours' tremor, which comes through leaks that are not yet known."""
        leaked = q.LEAK_SIGMAS * self._channel.leak_error() * self._model.roughness
        return hypot(self._model.noise_under(floor), leaked)


def _up_to(limit: float, load: float, spread: float) -> float:
    """1 up to the limit, and a bell curve beyond it."""
    return exp(-((max(0.0, load - limit) / spread) ** 2) / 2)

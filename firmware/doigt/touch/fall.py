"""One fall in a finger's load: where it began, and where it has got to."""

from math import inf

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_lift

_LOWER = 1 / 25  # of the load before: a smaller step down is no longer part of the fall


class Fall:
    def __init__(self, channel: Channel, contact: Contact, began: float, load: float) -> None:
        self.channel, self._model, self.contact = channel, channel.model, contact
        self.began = self.flat_since = self.judged_at = began
        self.lowest = self._flat_at = load
        self._lowest_floor = inf
        self.tremor = contact.tremor  # before the fall can change it
        self.tapping = contact.tapping and began - contact.since < q.TAP
        self.others_before = channel.history.means[-3]  # every pad's load
        depth, before = contact.depth, contact.recent
        if self.tapping:  # it may not have pressed fully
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
        floor = min(self.channel.latest(min(flat, q.SLICE)).mean, self._lowest_floor)
        if flat > q.SLICE / 2:
            self._lowest_floor = floor
        return floor

    def has_come_back(self, load: float) -> bool:
        model = self._model
        least = max(min(self.before, 2 * self.channel.usual_depth or 1) / 5, model.faintest)
        # Only an error takes a load under bare, and its end is no finger coming back.
        risen = load - max(0.0, self.lowest) - model.roughness * load - least
        return risen > 0 and risen > self.channel.leak_error()

    def ends_as_the_last(self, floor: float) -> bool:
        """No finger eases far to just the same load twice running."""
        alike = abs(floor - self.contact.eased_to) < q.LEFT_ERROR * self.depth
        return alike and floor < q.NO_LIFT * self.before

    def is_shared(self, floor: float) -> bool:
        """On a floating board, a person's second finger takes most of its load from the first."""
        channel = self.channel
        first = channel.partner_load(self.others_before)
        second = channel.partner_load(channel.history.at(self.flat_since))
        most = max(second, channel.partner_load(channel.history.loads[-1]))
        alike = q.NO_LIFT * most < floor - channel.leak_error() < second / q.NO_LIFT
        return (
            alike
            and floor > q.RISE * self.before
            and second - max(0.0, first) > max(second / 2, q.LIGHTEST)
        )

    def date(self, floor: float) -> Date:
        channel = self.channel
        leak = q.LEAK_SIGMAS * channel.leak_error(channel.history.at(self.began))
        hover = max(channel.chip.hover * self.depth, channel.other_hand()) + leak
        return date_lift(channel, self.contact.came_at, self.began, self.before, floor, hover)

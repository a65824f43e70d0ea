"""One fall in a resting finger's load, and whether it is a lift.

It is a lift if it ends where this table's lifts end, and lower than resting fingers ease. It is
an ease if the reverse holds. Anything between is not sure.
"""

from enum import Enum, auto
from math import expm1, inf, log1p

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_lift
from doigt.touch.noise import in_a_burst

_LOWER = 1 / 25  # of the load before: a smaller step down is no longer part of the fall


class Finding(Enum):
    LIFT = auto()
    NOT_SURE = auto()
    EASE = auto()


class Fall:
    def __init__(self, channel: Channel, contact: Contact, began: float, load: float) -> None:
        self._channel, self._model, self._contact = channel, channel.model, contact
        self.began = self.flat_since = self.judged_at = began
        self.lowest = self._flat_at = load
        self._others_before = channel.history.slices[0]  # every pad's load
        self._others = channel.history.present  # the same, when this one went flat
        depth, usual, before = contact.depth, channel.usual_depth, contact.recent
        if contact.tapping:  # it may not have pressed fully
            depth = max(depth, min(usual, 2 * depth))
        elif began - 2 * q.SLICE > contact.since:
            before = channel.mean(began - 2 * q.SLICE, began - q.SLICE)
        self.depth, self.before = depth, max(q.FAINTEST, before)
        self.whole_finger = contact.whole_finger(usual)
        # The most that is left if the finger has lifted.
        hover = max(channel.chip.left * depth, min(channel.other_hand(), depth / 4))
        self.hover = min(hover, self.whole_finger)

    def follow(self, now: float, load: float) -> None:
        self.lowest = min(self.lowest, load)
        if load < self._flat_at - _LOWER * self.before:
            self._flat_at, self.flat_since = load, now
            self._others = self._channel.history.present

    def has_come_back(self, load: float) -> bool:
        model = self._model
        least = max(min(self.before, 2 * model.depth or inf) / 5, model.faintest)
        risen = load - self.lowest - model.roughness * load - least
        return risen > 0 and risen > q.LEAK_SIGMAS * self._channel.leak_error(self._others)

    def is_shared(self, floor: float) -> bool:
        """On a floating board, a person's second finger takes most of its load from the first."""
        channel, partner = self._channel, self._channel.partner
        if partner is None:
            return False
        # The two are alike, and have been since this one stopped falling.
        second, most = sorted(
            row[partner.column] for row in (self._others, channel.history.present)
        )
        gained = second - max(0.0, self._others_before[partner.column])
        alike = q.NO_LIFT * most < floor - channel.leak_error() < second / q.NO_LIFT
        leak = q.LEAK_SIGMAS * partner.leak_error(self._others_before)
        return alike and gained > max(second / 2, partner.model.faintest + leak)

    def judge(self, now: float, floor: float, flat: float, between_calls: bool) -> Finding:
        """The load has been at this floor for `flat` seconds."""
        channel, model = self._channel, self._model
        trembles = self.trembles(floor) if flat > q.SLICE else None
        lift_below = self._lift_below(flat, trembles)
        ease_above = max(lift_below, self._ease_above(floor, flat, trembles, between_calls))
        error = channel.leak_error() + model.noise / 3
        if floor - 1.5 * error > ease_above:
            return Finding.EASE
        impossible = floor < -model.faintest - q.NOISE_SIGMAS * error - q.HOVER * self.depth
        if impossible or floor + error / 2 > lift_below or in_a_burst(channel, now, self.depth):
            return Finding.NOT_SURE
        return Finding.LIFT

    def _lift_below(self, flat: float, trembles: bool | None) -> float:
        roughness = self._model.roughness
        if trembles is False:
            return self.hover
        # A resting finger can dip lower than it can stay, and the rougher it is the lower.
        if flat > q.FLINCH and not trembles and roughness < q.ROUGH:
            return min(self.hover, max(q.HALVED, self._channel.chip.left / q.WHOLE) * self.before)
        kept = max(q.DIP - roughness, 2 * q.LEFT_AT_LEAST)
        # A deep finger's load may swing further than its level does, so a lift must pass by both.
        below = min(self.hover, expm1(kept * log1p(self.before)))
        brisk = self.flat_since - self.began < q.PEEL
        if self._contact.tapping and brisk and roughness < q.ROUGH:  # nobody eases in mid-tap
            return max(below, min(q.HALVED * self.before, self.whole_finger))
        return below

    def _ease_above(
        self, floor: float, flat: float, trembles: bool | None, between_calls: bool
    ) -> float:
        channel, before = self._channel, self.before
        if flat > q.SLICE and before - floor > self.whole_finger and self.is_still(floor):
            return inf  # a whole finger has gone, from something that lies on the pad
        kept = q.EASE_MARGIN * channel.chip.kept
        if flat > q.SLICE and not trembles:  # the next lift may leave more than any so far
            kept = max(
                kept, min(channel.chip.left * self.depth / before / q.EASE_MARGIN, q.NO_LIFT)
            )
        if self._contact.tapping or trembles is False:
            kept = q.NO_LIFT
        elif between_calls:  # it may be the first lift of a double tap
            kept = max(kept, q.HALVED)
        if self._model.roughness > q.ROUGH:
            return max(self.hover, q.NO_LIFT * before)
        hover = min(self.hover, q.NO_LIFT * before) if trembles else self.hover
        # A brief floor may be a trough of tremor.
        swing = 1 + (self._model.tremor or 0.0) * (flat < q.SLICE)
        return max(hover, min(channel.other_hand(), q.NO_LIFT * before), kept * before) / swing

    def is_still(self, floor: float) -> bool:
        """Whether the last slice was as still as a pad with no finger."""
        return self._channel.latest(q.SLICE).spread < 2 * self._noise(floor)

    def trembles(self, floor: float) -> bool | None:
        """Whether the finger's tremor and hum are still there. None if noise would hide them."""
        tremor = (self._contact.tremor or self._model.tremor or 0.0) * floor
        if tremor < 2 * self._noise(floor):
            return None
        return self._channel.latest(q.SLICE).spread > tremor / 2

    def date(self, floor: float) -> Date:
        channel = self._channel
        hover = min(self.hover, q.HOVER * self.depth)
        hover += q.LEAK_SIGMAS * channel.leak_error(self._others_before)
        return date_lift(channel, self._contact.since, self.began, self.before, floor, hover)

    def _noise(self, floor: float) -> float:
        """With the neighbours' tremor, which comes through leaks that are not yet known."""
        leaked = q.LEAK_SIGMAS * self._channel.leak_error() * self._model.roughness
        return self._model.noise_under(floor) + leaked

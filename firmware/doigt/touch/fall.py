"""One fall in a resting finger's load, and whether it is a lift.

It is a lift if it ends where this table's lifts end, and lower than resting fingers ever ease. It
is an ease if the reverse holds. Anything between is not sure.
"""

from enum import Enum, auto
from math import expm1, inf, log1p
from typing import TYPE_CHECKING, NamedTuple

from doigt.touch import quantities as q
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_lift
from doigt.touch.history import slice_of
from doigt.touch.noise import in_a_burst, noise_under

if TYPE_CHECKING:
    from doigt.touch.finger import Finger

_FLAT = 1 / 25  # of the load before: a smaller step down is no longer part of the fall
_SHARED = 0.6  # of the other finger's load: two fingers of one person are this alike
_STILL, _TREMBLING = 0.35, 0.6  # of the tremor that the finger had


class Verdict(Enum):
    LIFT = auto()
    NOT_SURE = auto()
    EASE = auto()


class Limits(NamedTuple):
    """The loads between which the end of a fall is not sure."""

    lift_below: float
    ease_above: float


class Fall:
    def __init__(self, finger: "Finger", contact: Contact, began: float, load: float) -> None:
        self._finger, self._channel, self._model = finger, finger.channel, finger.model
        self._contact = contact
        self.began = self.flat_since = began
        self.lowest = self._flat_at = load
        self.depth, before = contact.depth, contact.recent
        if not contact.tapping and began - 2 * q.SLICE > contact.since:
            before = self._channel.mean(began - 2 * q.SLICE, began - q.SLICE)
        self.before = max(q.FAINTEST, min(before, 1.2 * contact.depth))

    def follow(self, now: float, load: float) -> None:
        self.lowest = min(self.lowest, load)
        if load < self._flat_at - _FLAT * self.before:
            self._flat_at, self.flat_since = load, now

    def has_come_back(self, load: float) -> bool:
        model = self._model
        least = max(min(self.before, 2 * model.depth or inf) / 5, model.faintest)
        risen = load - self.lowest - (model.roughness or 0) * load - least
        return risen > 0 and risen > self._channel.leak_error_since(self.flat_since)

    def date(self, floor: float) -> Date:
        return date_lift(self._channel, self._contact.since, self.began, self.before, floor)

    def is_shared(self, floor: float) -> bool:
        """On a floating board, a person's second finger takes its load from the first."""
        partner = self._finger.partner
        if partner is None or partner.state.rose_at < self.began - q.SLICE:
            return False
        least = max(_SHARED * partner.channel.recent(q.HUM), q.RISE * self.before, q.LIGHTEST)
        return floor > least + self._channel.leak_error()

    def is_bare_but_for_noise(self, floor: float) -> bool:
        """Whether the last slice was as still as a pad with no finger."""
        noise = 2 * noise_under(floor, self._model.noise) + self._channel.leak_error() / 5
        return self._spread() < noise + q.QUIETEST

    def limits(self, floor: float) -> Limits:
        table, whole = self._finger.table, q.WHOLE_FINGER * self._finger.usual_depth or inf
        other_hand = q.WHOLE_FINGER * self._finger.other_hand
        left = min(
            max(table.left * self.depth, min(other_hand, q.KEPT_AT_LEAST * self.depth)), whole
        )
        # A deep finger's load may swing further than its level does, so a lift must pass by both.
        lift_below = min(left, expm1(min(table.kept, q.HALVED) * log1p(self.before)))
        ease_above = max(left, other_hand, q.KEPT_MARGIN * table.kept * self.before)
        ease_above = min(ease_above, q.LEDGE * self.before)
        if self.depth > 2 * whole and self.is_bare_but_for_noise(floor):
            # Under the finger there may be something else, which stays when the finger leaves.
            ease_above = max(ease_above, self.before - whole)
        return Limits(lift_below, ease_above)

    def judge(self, limits: Limits, now: float, floor: float) -> Verdict:
        model, leak_error = self._model, self._channel.leak_error()
        if floor - model.noise / 3 - 0.7 * leak_error > limits.ease_above:
            return Verdict.EASE
        impossible = -model.faintest - 1.5 * leak_error - q.LEFT_AT_FIRST * self.depth
        if not impossible < floor < limits.lift_below - model.noise / 3 - leak_error / 4:
            return Verdict.NOT_SURE
        return Verdict.NOT_SURE if in_a_burst(self._channel, now, self.depth) else Verdict.LIFT

    def judge_a_floor(self, now: float, floor: float, lasting: bool) -> Verdict:
        """Tremor and hum come with contact, so a rough finger also shows whether it is there."""
        model, tremor = self._model, self._contact.tremor or self._model.tremor or 0.0
        trough = 0.0 if lasting else (model.roughness or 0) * floor
        verdict = self.judge(self.limits(floor), now, floor + trough)
        if tremor < q.ROUGH or floor < q.RISE * self.depth or tremor * floor < model.faintest:
            return verdict
        if not lasting:
            return Verdict.NOT_SURE
        trembling = self._spread() / (tremor * floor)
        if trembling < _STILL:
            return Verdict.NOT_SURE if verdict is Verdict.EASE else Verdict.LIFT
        return Verdict.NOT_SURE if verdict is Verdict.LIFT and trembling > _TREMBLING else verdict

    def _spread(self) -> float:
        return slice_of(self._channel.latest(q.SLICE)).spread

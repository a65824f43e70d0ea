"""A pad with a finger on it. Each fall in its load ends flat or comes back, and is then judged."""

from math import inf
from typing import TYPE_CHECKING, NamedTuple

from doigt.referee.timing import BOUNCE_MS
from doigt.touch import quantities as q
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_landing
from doigt.touch.fall import Fall, Limits, Verdict
from doigt.touch.history import Slice

if TYPE_CHECKING:
    from doigt.touch.finger import Finger

_BOUNCE = BOUNCE_MS / 1000
_WELL_ABOVE = 1.5


class _Unsure(NamedTuple):
    """A lasting fall that a second fall, or a return, may yet explain."""

    fall: Fall
    floor: float
    date: Date


class Down:
    def __init__(self, finger: "Finger", contact: Contact) -> None:
        self._finger, self._channel, self._model = finger, finger.channel, finger.model
        self.contact = contact
        self.rose_at = contact.landed_at
        self._fall: Fall | None = None
        self._unsure: _Unsure | None = None

    @property
    def changing(self) -> bool:
        return self._fall is not None

    @property
    def band(self) -> tuple[float, float]:
        if self._fall or self.contact.tapping:
            return inf, -inf
        # A load that this finger never gives is the first sign of a fault in the chip.
        deepest = (1 / q.FALL + 3 * (self._model.roughness or 0)) * self.contact.depth
        return q.FALL * self.contact.recent, deepest

    def settled(self, now: float) -> float:
        since = self._unsure.date.at if self._unsure else self._fall.began if self._fall else now
        # Half of a fall can be over before it looks like one.
        return since - self._model.smoothing

    def slice(self, now: float, latest: Slice) -> None:
        contact = self.contact
        if self._fall:
            return
        if self._unsure and now - self._unsure.date.at > q.EASE:
            self._stop_waiting(self._unsure, now)
        elif now - contact.since > (q.TAP if contact.tapping else q.SLICE):
            contact.rest(latest, self._model)
            if not self._unsure and contact.has_stayed_under(self._least_finger()):
                self._lift(Date(now - 5 * q.SLICE), latest.mean, doubtful=True, telling=False)

    def step(self, now: float, load: float, eager: bool) -> None:
        contact, fall, load = self.contact, self._fall, self._finger.smoothed(load)
        if fall:
            fall.follow(now, load)
            if fall.has_come_back(load):
                self._come_back(fall, now, load, eager)
            elif (flat := now - fall.flat_since) >= q.HUM + self._model.smoothing:
                self._end_flat(fall, now, lasting=flat > (q.TAP if contact.tapping else q.SLICE))
        elif load < q.FALL * contact.recent:
            self._fall = Fall(self._finger, contact, now - self._model.smoothing / 2, load)
        elif contact.tapping:
            contact.press(load)

    def finish(self, now: float) -> None:
        """There will be no more frames."""
        if self._fall:
            self._end_flat(self._fall, now, lasting=True)
        if self._unsure and self._finger.state is self:
            self._stop_waiting(self._unsure, now)

    def _least_finger(self) -> float:
        """A finger that leaves slowly makes no fall. It has gone once it is under this load."""
        table, contact = self._finger.table, self.contact
        if contact.depth < self._finger.other_hand:
            return inf
        left = 0.0 if contact.eased else min(table.left, q.LEFT_AT_FIRST) * contact.depth
        return max(left, self._model.faintest / 2, q.LEFT_AT_LEAST * table.expected)

    def _end_flat(self, fall: Fall, now: float, lasting: bool) -> None:
        contact, floor = self.contact, self._channel.recent(min(now - fall.flat_since, q.SLICE))
        if floor > q.FALL * fall.before:
            self._fall, contact.recent = None, min(contact.recent, floor)
            return
        if fall.is_shared(floor):
            self._fall, self.contact = None, Contact(contact.landed_at, floor)
            return
        verdict = fall.judge_a_floor(now, floor, lasting)
        if verdict is Verdict.LIFT:
            self._lift_after(fall, floor, telling=True)
        elif lasting:
            if verdict is Verdict.NOT_SURE:
                date = self._unsure.date if self._unsure else fall.date(floor)
                self._unsure = _Unsure(fall, floor, date)
            self._fall, contact.tapping, contact.eased = None, False, True
            self._note_the_ease(fall, floor)
            contact.begin_again(fall.flat_since, floor)

    def _come_back(self, fall: Fall, now: float, load: float, eager: bool) -> None:
        finger, contact, smoothing = self._finger, self.contact, self._model.smoothing
        self._fall, floor, lasted = None, fall.lowest, now - fall.began
        lift_below, ease_above = fall.limits(floor)
        between_taps = q.BETWEEN_TAPS * fall.before
        if contact.tapping:  # nobody eases in the middle of a tap
            lift_below = ease_above = max(lift_below, between_taps)
        elif smoothing and lasted > q.SLICE:
            floor = max(floor, self._channel.mean(fall.flat_since - q.HUM, fall.flat_since + q.HUM))
            self._note_the_ease(fall, floor)
        if eager:  # between calls, it may be the first lift of a double tap
            ease_above = max(ease_above, between_taps)
        verdict = fall.judge(Limits(lift_below, ease_above), now, floor)
        bounce = not smoothing and lasted < _BOUNCE
        if verdict is Verdict.LIFT and not bounce:
            self._lift_after(fall, floor, telling=False)
            finger.state.step(now, load, eager)
            return
        if verdict is not Verdict.EASE and lasted >= 2 * smoothing:  # and no mere trough of tremor
            date, doubtful = fall.date(floor), bool(self._unsure) or not bounce
            top = min(fall.before, 2 * load - floor)
            finger.tell(False, self._unsure.date if self._unsure else date, doubtful)
            finger.tell(True, date_landing(self._channel, date.at, now, floor, top), doubtful)
            self._unsure = None
            contact.begin_again(finger.moved_at, contact.recent)
        if contact.tapping:
            contact.begin_again(now, load)

    def _note_the_ease(self, fall: Fall, floor: float) -> None:
        if floor > _WELL_ABOVE * self._finger.table.left * fall.depth:
            self.contact.eased_to = min(self.contact.eased_to, floor / fall.before)

    def _lift_after(self, fall: Fall, floor: float, telling: bool) -> None:
        table, date = self._finger.table, fall.date(floor)
        was_low = fall.before < max(q.KEPT_AT_LEAST, 0.8 * table.left) * fall.depth
        if was_low or date.took > 2 * q.PEEL:  # it may have been a hovering hand that drew away
            self._lift(self._unsure.date if self._unsure else date, floor, True, telling=False)
            return
        if date.at - self.contact.landed_at > _BOUNCE:
            self.contact.teach(table, self._model)
        self._finger.unclear_floors.clear()
        self._lift(date, floor, False, telling)

    def _stop_waiting(self, unsure: _Unsure, now: float) -> None:
        """No second fall has come. If it is still not sure, play goes on with the likelier."""
        finger, fall, floor = self._finger, unsure.fall, self._channel.recent(q.SLICE)
        self._unsure, limits = None, fall.limits(floor)
        # The other lifts of this call may have shown by now that lifts leave as much.
        if fall.judge_a_floor(now, max(floor, unsure.floor), lasting=True) is Verdict.LIFT:
            self._lift(unsure.date, floor, doubtful=False, telling=True)
            return
        risen = floor > max(1.2 * unsure.floor, limits.ease_above)
        if risen and unsure.floor > _WELL_ABOVE * limits.lift_below:
            return
        if floor < min(sum(limits) / 2, q.WHOLE_FINGER * finger.usual_depth or inf):
            self._lift(unsure.date, floor, doubtful=True, telling=True)
        else:
            left_at = unsure.date.at
            back = date_landing(self._channel, left_at, left_at, unsure.floor, floor)
            finger.tell(False, unsure.date, doubtful=True)
            finger.tell(True, back if risen else Date(now), doubtful=True)
        if floor < limits.ease_above:
            finger.table.learn_depth(self._model, fall.depth - floor)
            if fall.is_bare_but_for_noise(floor):
                finger.unclear_floors = [*finger.unclear_floors[-1:], floor]

    def _lift(self, date: Date, floor: float, doubtful: bool, telling: bool) -> None:
        self._finger.lift(date, self.contact.depth, floor, doubtful, telling)

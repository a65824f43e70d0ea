"""Whether a finger is on one pad.

    up --- a rise ---> down --- a fall ---> a lift, or not sure: up
                        ^---------------------- an ease

`step` takes frames, but only those outside `band`, which keeps a quiet frame cheap. `slice` takes
each tenth of a second, from which all that is slow is learnt.
"""

from math import inf
from typing import NamedTuple

from doigt.referee.timing import BOUNCE_MS
from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_landing
from doigt.touch.fall import Fall, Finding
from doigt.touch.history import Slice
from doigt.touch.rise import Rise

_BOUNCE = BOUNCE_MS / 1000


class Move(NamedTuple):
    down: bool
    at: float
    slack: float
    doubtful: bool


class Finger:
    def __init__(self, channel: Channel) -> None:
        self.channel, self._model, self._chip = channel, channel.model, channel.chip
        self.moves: list[Move] = []  # still to be passed on
        self.moved_at = -inf
        self.still_floors: list[float] = []  # where the last falls ended, if still and not sure
        self.rise = Rise(channel, -inf, self._model.remainder)  # what is awaited while it is up
        self.contact: Contact | None = None  # while it is down
        self._fall: Fall | None = None
        self._lifted_from = 0.0  # its depth, until what its lift leaves has been learnt
        self._eased_to = 1.0  # its deepest fall since the last sure lift

    @property
    def changing(self) -> bool:
        return self._fall is not None or self.rise.began is not None

    @property
    def band(self) -> tuple[float, float]:
        """The loads that need no looking at."""
        contact = self.contact
        if self.changing or (contact and contact.tapping):
            return inf, -inf
        if contact is None:
            return -inf, self.rise.mark
        # A load that this finger never gives is the first sign of a fault in the chip.
        return self._falls_under(contact), (1 / q.WHOLE + 3 * self._model.roughness) * contact.depth

    def settled(self, now: float) -> float:
        """No move before this time is still to be told."""
        if self.contact is None:
            return now if self.rise.began is None else self.rise.began
        # Half of a fall can be over before it looks like one.
        return (self._fall.began if self._fall else now) - self._model.smoothing

    def step(self, now: float, eager: bool) -> None:
        """`eager` is for the time between calls, when taps matter more than exact dates."""
        contact, fall = self.contact, self._fall
        if contact is None:
            if date := self.rise.step(now, eager):
                self.tell(True, date)
                self.contact = Contact(self.moved_at, self.rise.top)
                if self._model.resting:  # a trace begins under a finger that the table knew
                    self.contact.since = -inf
            return
        load, smoothing = self.channel.smoothed(), self._model.smoothing
        if fall:
            fall.follow(now, load)
            if fall.has_come_back(load):
                self._come_back(contact, fall, now, load, eager)
            elif now - max(fall.flat_since + smoothing, fall.judged_at) >= q.HUM:
                self._look_at_the_floor(contact, fall, now, now - fall.flat_since)
        elif load < self._falls_under(contact):
            self._fall = Fall(self.channel, contact, now - smoothing / 2, load)
        elif contact.tapping:
            contact.press(load)

    def slice(self, now: float, latest: Slice) -> None:
        contact = self.contact
        if contact is None:
            self.rise.slice(now)
            if self._lifted_from and now - self.moved_at > 2 * q.SLICE and not self.changing:
                self._chip.learn_lift(latest.mean / self._lifted_from)
                self._lifted_from = 0.0
        elif now - contact.landed_at > q.FLINCH and self._is_the_other_hand(contact):
            self.tell(False, Date(now), doubtful=True)
            self.clear(now, latest.mean)
        elif not self._fall and now - contact.since > (q.TAP if contact.tapping else q.SLICE):
            contact.rest(latest, self._model)

    def finish(self, now: float) -> None:
        """There will be no more frames."""
        if self.contact and self._fall:
            self._look_at_the_floor(self.contact, self._fall, now, inf)

    def clear(self, now: float, floor: float = 0.0) -> None:
        """Forgets any finger, but not what fingers are like here."""
        self.moved_at = max(self.moved_at, now)
        self.contact = self._fall = None
        self._model.remainder, self._model.resting, self._lifted_from = max(0.0, floor), 0.0, 0.0
        self.rise = Rise(self.channel, self.moved_at, floor)

    def tell(self, down: bool, date: Date, doubtful: bool = False) -> None:
        self.moved_at = max(self.moved_at, date.at)
        self.moves.append(Move(down, self.moved_at, date.slack, doubtful))

    def _is_the_other_hand(self, contact: Contact) -> bool:
        """A person's two fingers are alike, so a far lighter one never was a finger."""
        return q.WHOLE * contact.depth < self.channel.other_hand()

    def _falls_under(self, contact: Contact) -> float:
        """A fall is a quick loss of load, or any that ends where a lift might."""
        hover = min(self._chip.left * contact.depth, contact.whole_finger(self.channel.usual_depth))
        return max(q.WHOLE * contact.recent, hover) + self.channel.leak_error() / 2

    def _look_at_the_floor(self, contact: Contact, fall: Fall, now: float, flat: float) -> None:
        fall.judged_at = now
        floor = self.channel.latest(min(now - fall.flat_since, q.SLICE)).mean
        if (
            floor > max(q.WHOLE * fall.before, fall.hover) + self.channel.leak_error() / 2
        ):  # only a trough of its tremor
            self._fall, contact.recent = None, min(contact.recent, floor)
        elif fall.is_shared(floor):
            self._fall, self.contact, self._model.resting = None, Contact(now, floor), floor
        elif (finding := fall.judge(now, floor, flat, between_calls=False)) is Finding.LIFT:
            self._lift_surely(contact, fall, floor)
        elif finding is Finding.EASE and flat > q.SLICE:
            self._ease(contact, fall, floor)
        elif flat > q.FLINCH:
            self._doubt(contact, fall, now, floor)

    def _come_back(
        self, contact: Contact, fall: Fall, now: float, load: float, eager: bool
    ) -> None:
        self._fall, lasted, smoothing = None, now - fall.began, self._model.smoothing
        floor = fall.lowest
        finding = fall.judge(now, floor, 0.0, between_calls=eager)
        bounce = not smoothing and lasted < _BOUNCE  # the referee makes nothing of those
        if finding is Finding.LIFT and not bounce:
            self._lift_surely(contact, fall, floor)
            self.step(now, eager)
            return
        if finding is not Finding.EASE and (lasted > 2 * q.HUM or not smoothing):
            date, top = fall.date(floor), min(fall.before, 2 * load - floor)
            self.tell(False, date, not bounce)
            self.tell(True, date_landing(self.channel, date.at, now, floor, top), not bounce)
            contact.begin_again(self.moved_at, contact.recent)
            contact.tapping |= eager and not bounce  # that may have been the first of some taps
        if contact.tapping:
            contact.begin_again(now, load)
        elif lasted > q.SLICE:
            self._note_the_ease(fall, floor)

    def _ease(self, contact: Contact, fall: Fall, floor: float) -> None:
        if not contact.tapping:
            self._note_the_ease(fall, floor)
        self._fall = None
        contact.begin_again(fall.flat_since, floor)

    def _note_the_ease(self, fall: Fall, floor: float) -> None:
        if floor > 1.5 * self._chip.left * fall.depth:  # well above what lifts leave
            self._eased_to = min(self._eased_to, floor / fall.before)

    def _doubt(self, contact: Contact, fall: Fall, now: float, floor: float) -> None:
        """The fall has lasted, and is still not sure. Play goes on with the likelier."""
        self._note_the_ease(fall, floor)
        if fall.is_still(floor):
            self.still_floors = [*self.still_floors[-1:], floor]
        resting = floor > q.NO_LIFT * fall.before or fall.trembles(floor)
        if floor > fall.whole_finger or (floor > fall.hover and resting):
            self.tell(False, fall.date(floor), doubtful=True)
            self.tell(True, Date(now), doubtful=True)
            self._fall = None
            contact.begin_again(now, floor)
        else:
            self._lift(contact, fall.date(floor), floor, doubtful=True)

    def _lift_surely(self, contact: Contact, fall: Fall, floor: float) -> None:
        date, chip = fall.date(floor), self._chip
        if date.at - contact.landed_at > _BOUNCE and self._model.trusted:
            chip.learn_depth(self._model, contact.depth)
        if contact.tremor is not None:
            self._model.tremor = contact.tremor
            chip.learn_restlessness(contact.restlessness)
        chip.learn_ease(self._eased_to)  # this second fall shows that the first was no lift
        self._eased_to, self.still_floors = 1.0, []
        # From so low, or so slowly, it may have been a hovering hand that drew away.
        self._lift(contact, date, floor, fall.before < fall.hover or date.slack > q.PEEL)

    def _lift(self, contact: Contact, date: Date, floor: float, doubtful: bool) -> None:
        self.tell(False, date, doubtful)
        self._model.expected = self._model.depth
        self.clear(self.moved_at, floor)
        if not contact.tapping:  # between taps a finger stays closer
            self._lifted_from = contact.depth

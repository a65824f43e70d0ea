"""Whether a finger is on one pad.

    up --- a rise ---> down --- a fall ---> a lift, or not sure: up
                        ^---------------------- an ease

`step` takes frames, but only those outside `band`, which keeps a quiet frame cheap. `slice` takes
each tenth of a second, from which all that is slow is learnt.
"""

from collections.abc import Callable
from math import inf, sqrt
from statistics import median

from doigt.referee.timing import BOUNCE_MS
from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.contact import Contact
from doigt.touch.dating import Date, date_landing
from doigt.touch.fall import Fall
from doigt.touch.history import Slice
from doigt.touch.odds import lift_odds
from doigt.touch.rise import Rise

_BOUNCE = BOUNCE_MS / 1000


class Finger:
    def __init__(self, channel: Channel, tell: Callable[[bool, Date, bool], None]) -> None:
        """`tell` is given each move: whether down, when, and whether doubtful."""
        self.channel, self._model, self._chip = channel, channel.model, channel.chip
        self._tell = tell
        self.moved_at = -inf
        self.rise = Rise(channel, -inf)  # what is awaited while it is up
        self.contact: Contact | None = None  # while it is down
        self._fall: Fall | None = None
        self._lifted_from = 0.0  # its depth, until what its lift leaves has been learnt
        self._gone_by = inf
        self._in_doubt_until = -inf  # a return before this shows that a lift was not sure after all

    @property
    def changing(self) -> bool:
        return self._fall is not None or self.rise.began is not None

    @property
    def band(self) -> tuple[float, float]:
        """The loads that need no looking at."""
        contact = self.contact
        if contact is None:
            return (-inf, self.rise.mark) if self.rise.began is None else (inf, -inf)
        if self._fall or contact.tapping:
            return inf, -inf
        # A load that this finger never gives is the first sign of a fault in the chip.
        return contact.mark, (1 / q.WHOLE + 3 * self._model.roughness) * contact.depth

    def settled(self, now: float) -> float:
        """No move before this time is still to be told."""
        if self.contact is None:
            return now if self.rise.began is None else self.rise.began
        # Half of a fall can be over before it looks like one.
        return (self._fall.began if self._fall else now) - self._model.smoothing

    def step(self, now: float, between_calls: bool) -> None:
        contact, fall = self.contact, self._fall
        load, smoothing = self.channel.smoothed(), self._model.smoothing
        if contact is None:
            if date := self.rise.step(now, load, between_calls):
                self.tell(True, date, doubtful=date.at < self._in_doubt_until)
                self.channel.landed_at = self.moved_at
                self.contact = Contact(self.channel, self.rise.floor, self.rise.top)
        elif fall:
            fall.follow(now, load)
            if fall.has_come_back(load):
                self._come_back(fall, now, load, between_calls)
            elif now - max(fall.flat_since + smoothing, fall.judged_at) >= q.HUM:
                self._look_at_the_floor(fall, now, now - fall.flat_since)
        elif load < contact.mark:
            self._fall = Fall(self.channel, contact, now - smoothing / 2, load)
        elif contact.tapping:
            contact.press(load)

    def slice(self, now: float, latest: Slice) -> None:
        contact = self.contact
        if contact is None:
            self.rise.slice(now, latest)
            if self._lifted_from and now > self._gone_by and not self.changing:
                self._learn_what_is_left(latest.mean)
        else:
            contact.slice(now, latest, falling=self._fall is not None)

    def finish(self, now: float) -> None:
        """There will be no more frames."""
        if self._fall:
            self._look_at_the_floor(self._fall, now, inf)

    def clear(self, now: float, floor: float = 0.0) -> None:
        """Forgets any finger, but not what fingers are like here."""
        self.moved_at = max(self.moved_at, now)
        self.contact = self._fall = None
        self.channel.landed_at = -inf
        self._model.remainder, self._model.resting, self._lifted_from = floor, 0.0, 0.0
        self.rise = Rise(self.channel, self.moved_at)

    def tell(self, down: bool, date: Date, doubtful: bool = False) -> None:
        self.moved_at = max(self.moved_at, date.at)
        self._tell(down, Date(self.moved_at, date.slack), doubtful)

    def _look_at_the_floor(self, fall: Fall, now: float, flat: float) -> None:
        fall.judged_at = now
        contact, floor = fall.contact, fall.floor(now)
        if floor > contact.mark:  # only a trough of its tremor
            self._fall = None
        elif (shared := fall.is_shared(floor)) and self.channel.partner_landed(fall.began - q.PEEL):
            if flat > q.SLICE:  # the finger has not moved, but its depth has changed
                self._fall = None
                contact.depth, contact.tapping = floor, False
                contact.begin_again(now, floor)
        elif not shared or flat > 2 * q.SLICE:  # the other finger has had time to be felt
            self._judge(fall, now, floor, flat)

    def _judge(self, fall: Fall, now: float, floor: float, flat: float) -> None:
        odds = lift_odds(fall, floor, min(flat, now - fall.flat_since))
        if odds > q.SURE * (1 if flat > q.SLICE else q.TREMBLING):  # it may yet prove to tremble
            self._lift(fall, floor, odds)
        elif odds < 1 / q.SURE and flat > q.SLICE:
            self._ease(fall, floor, fall.flat_since)
        elif flat > q.FLINCH:
            self._doubt(fall, now, floor, odds)

    def _doubt(self, fall: Fall, now: float, floor: float, odds: float) -> None:
        """The fall has lasted, and is still not sure. Play goes on with the likelier."""
        # To await less than a whole finger is safer than to count it.
        whole = floor > q.WHOLE * (self.channel.usual_depth or fall.depth)
        if odds > (1 if whole else 1 / sqrt(q.SURE)):
            self._lift(fall, floor, odds)
        else:
            self.tell(False, fall.date(floor), doubtful=True)
            self.tell(True, Date(now), doubtful=True)
            self._ease(fall, floor, now)

    def _come_back(self, fall: Fall, now: float, load: float, between_calls: bool) -> None:
        contact, lasted, floor, rarity = fall.contact, now - fall.began, fall.lowest, 1
        if lasted > q.TAP:  # it was no tap, and its lowest point is only a trough of its tremor
            floor, rarity = median(self.channel.loads(fall.began)), q.RETURN
        odds = lift_odds(fall, floor, 0.0, between_calls) / rarity
        bounce = not self._model.smoothing and lasted < _BOUNCE  # the referee ignores those
        if odds > q.SURE and not bounce:
            self._lift(fall, floor, odds)
            self.step(now, between_calls)
            return
        self._fall = None
        if lasted > q.SLICE:
            contact.kept(floor, fall.before)
        if odds > 1 / q.SURE and (lasted > 2 * q.HUM or not self._model.smoothing):
            date, top = fall.date(floor), min(fall.before, 2 * load - floor)
            self.tell(False, date, not bounce)
            self.tell(True, date_landing(self.channel, date.at, now, floor, top), not bounce)
            contact.tapping = lasted < q.TAP and not bounce
            contact.came_at = self.moved_at
            contact.begin_again(self.moved_at, top)
        elif contact.tapping:
            contact.begin_again(contact.since, load)

    def _ease(self, fall: Fall, floor: float, since: float) -> None:
        self._fall, fall.contact.eased_to = None, floor
        fall.contact.kept(floor, fall.before)
        fall.contact.begin_again(since, floor)

    def _lift(self, fall: Fall, floor: float, odds: float) -> None:
        contact, date, sure = fall.contact, fall.date(floor), odds > q.SURE
        if sure and date.at - self.channel.landed_at > _BOUNCE:
            contact.learn()
        if not sure and fall.ends_as_the_last(floor):  # on something that stays there
            self._model.bare_error = floor
        if odds < q.SURE * q.RETURN and not contact.tapping:
            self._in_doubt_until = date.at + 2 * q.FLINCH
        # From so low, or so slowly, it may have been a hovering hand that drew away.
        hovered = fall.before < self.channel.hover(fall.depth) or date.slack > q.PEEL
        self.tell(False, date, doubtful=hovered or not sure)
        self._model.expected = self._model.depth
        self.clear(self.moved_at, floor)
        self._lifted_from = contact.depth
        # Between taps a finger stays closer.
        self._gone_by = self.moved_at + q.SLICE + (q.TAP if contact.tapping else q.SLICE)

    def _learn_what_is_left(self, load: float) -> None:
        depth, self._lifted_from = self._lifted_from, 0.0
        channel = self.channel
        if channel.leak_error() + channel.partner_landed() * channel.other_hand() < q.RISE * depth:
            self._chip.learn_lift(load / depth)
            self._model.left_behind = load

"""Whether a finger is on one pad, from its load with the neighbours' leaks taken off.

    up → rising → down → dipping → up

Each of the four has a band of loads in which nothing needs looking at, which keeps a frame cheap.
"""

from math import inf
from operator import sub
from typing import NamedTuple

from doigt.referee.timing import BOUNCE_MS
from doigt.touch.background import Background
from doigt.touch.contact import Contact, smoothing_for
from doigt.touch.dating import SLOWEST_PEEL, Dated, date_landing, date_lift
from doigt.touch.dip import FEINT_SECONDS, Dip, Finding
from doigt.touch.history import HUM_SECONDS, TREMOR_SECONDS, History, share_of
from doigt.touch.leaks import Leak

_SIGMAS = 2.2
_LONGEST_RISE = 0.12
_FLOOR_SECONDS = 0.04
_STIRRING = 0.7  # of its recent load: under this, a finger is looked at
_FALLEN, _FALLEN_FAST = 0.64, 0.72  # of its load a moment ago: no wander is this quick
_SHORTEST_TAP = 0.07
_A_MOMENT = 0.11
# A landing, as shares of the depth last seen here: so high, by so much, or else this high at all.
_LANDED, _RISEN, _PRESSED = 0.3, 0.14, 0.45
_REGROWN, _PRESSED_SLICES = 1.5, 2
_GONE, _GONE_SLICES = 0.3, 4
_FIRST_FINGER = 1.6  # times the faintest load: less is no proof that this is what a finger gives
_FIRM = 0.04  # a load that no hovering hand is taken to give, until a finger has been seen
_SETTLED_SECONDS = 1.5  # a shorter contact may never have pressed fully
_HAND_GONE_SECONDS, _FADING, _FADED = 5.0, 0.96, 0.5  # the next finger may be a child's


class Move(NamedTuple):
    down: bool
    at: float
    slack: float = 0.0
    doubtful: bool = False


class Finger:
    def __init__(self, history: History, column: int, background: Background, leak: Leak) -> None:
        self.contact: Contact | None = None
        self.unsure_since = inf  # the start of a rise or dip that is not yet judged
        self.moved_at = -inf
        self.depth = 0.0  # of the last finger here
        self._peel: float | None = None
        self.lands_above = inf
        self._history, self._column = history, column
        self._background, self._leak = background, leak
        self._roughness: float | None = None
        self._floor = self._lifted_to = self._remembered = self._least_depth = self._error = 0.0
        self._slices_past = 0  # running, on the far side of the mark
        self._top = 0.0  # of the rise under way
        self._dip: Dip | None = None

    @property
    def band(self) -> tuple[float, float]:
        """`step` wants the frames whose load is outside this."""
        contact = self.contact
        if self.unsure_since < inf or (contact and contact.young):
            return inf, -inf
        if contact:
            return _STIRRING * contact.recent, contact.ruffled_above
        return -inf, self.lands_above

    @property
    def lag(self) -> float:
        """How long after its middle a fall may first look like one."""
        if self.contact is None:
            return 0.0
        smoothing = smoothing_for(self.contact.roughness)
        unknown = SLOWEST_PEEL if smoothing else 0.0
        return smoothing / 2 + (unknown if self._peel is None else self._peel) / 4

    def clear(self, now: float) -> None:
        """Forgets any finger, but not what fingers are like here."""
        self.drop_doubts()
        self.contact, self.moved_at = None, max(self.moved_at, now)
        self._floor = self._lifted_to = 0.0
        self.lands_above = inf
        if self._history.rows:
            self.lands_above = self._landing_mark()

    def drop_doubts(self) -> None:
        self._dip, self.unsure_since = None, inf

    def slice(
        self, since: float, now: float, load: float, spread: float, usual: float
    ) -> list[Move]:
        """Ten times a second. `usual` is the depth of a finger elsewhere on the table."""
        loads = self._history.rows[-1]
        self._least_depth = _FADED * usual * (0.7 if self.depth else 1)
        undisturbed = self.unsure_since == inf and self.moved_at + HUM_SECONDS < since
        if self.contact:
            self._error = _SIGMAS * self._leak.error(loads)
            return self._resting(self.contact, now, load, spread) if undisturbed else []
        depth = max(self.depth, self._least_depth)
        self.lands_above = self._landing_mark()
        if self.moved_at + HUM_SECONDS >= since:
            return []
        background = self._background
        # A slice is far less noisy than a frame, so it can find a finger that came unnoticed.
        pressed = max(_PRESSED * depth, _REGROWN * self._lifted_to, 0 if depth else _FIRM)
        self._slices_past += 1
        if load < pressed + background.faintest / 2 + self._error:
            self._slices_past = 0
        if self._slices_past >= _PRESSED_SLICES:
            return self._land(Dated(now - _PRESSED_SLICES * TREMOR_SECONDS, 0.0, 0.0), load)
        if not self._slices_past and self.unsure_since == inf:
            background.hear(spread)
            self._floor = min(load, self._floor + (load - self._floor) / 3)
            self._lifted_to = min(self._lifted_to, self._floor)
            up_for = now - self.moved_at
            if up_for > _HAND_GONE_SECONDS:
                self.depth = max(_FADING * self.depth, _FADED * self._remembered)
            faint = abs(load) < max(background.faintest, depth / 10)
            background.follow(load, self._error, faint and up_for > 2 * _HAND_GONE_SECONDS)
        return []

    def step(self, now: float, load: float, eager: bool) -> list[Move]:
        """`eager` reports a landing at its first sign, and so dates it roughly."""
        contact = self.contact
        if contact is None:
            return self._rising(now, load, eager)
        if load > contact.ruffled_above:
            contact.ruffle(load)
        smoothing = smoothing_for(contact.roughness)
        smooth = self._mean(now, smoothing) if smoothing else load
        if self._dip:
            return self._dipping(contact, self._dip, now, smooth)
        if smooth < _STIRRING * contact.recent:
            self._look_for_a_fall(contact, now - smoothing / 2, smooth, smoothing)
        elif contact.young:
            contact.press(smooth)
        return []

    def finish(self, now: float) -> list[Move]:
        """There will be no more frames."""
        if self.contact and self._dip:
            return self._lasted(self.contact, self._dip, now, patient=False)
        return []

    def _resting(self, contact: Contact, now: float, load: float, spread: float) -> list[Move]:
        """A finger that leaves over a second or more makes no dip."""
        gone = load < self._background.faintest / 2 or share_of(load, contact.peak) < _GONE
        self._slices_past = self._slices_past + 1 if gone else 0
        if self._slices_past < _GONE_SLICES:
            if not gone:
                contact.rest(load, spread)
            return []
        dip = Dip(now - _GONE_SLICES * TREMOR_SECONDS, contact.peak, load, contact.roughness)
        return [self._lift(contact, dip, load, doubtful=True)]

    def _landing_mark(self) -> float:
        self._error = _SIGMAS * self._leak.error(self._history.rows[-1])
        depth = max(self.depth, self._least_depth)
        rise = max(self._background.faintest * (1 if depth else _FIRST_FINGER), _RISEN * depth)
        return max(self._floor + rise, _LANDED * depth) + self._error

    def _rising(self, now: float, load: float, eager: bool) -> list[Move]:
        loads = self._history.rows[-1]
        known_error = self._error
        self._error = _SIGMAS * self._leak.error(loads)
        mark = self.lands_above = self.lands_above + self._error - known_error
        if self.unsure_since == inf:
            if load <= mark:
                return []
            self.unsure_since, self._top = now, -inf
        if eager and load > mark + self._background.faintest and now - self.moved_at > 1:
            return self._land(Dated(self.unsure_since, 0.0, 0.0), load)
        smoothing = smoothing_for(self._roughness)
        smooth = self._mean(now, smoothing) if smoothing else load
        waited = now - self.unsure_since
        still_rising = smooth > self._top + abs(smooth) / 50
        self._top = max(self._top, smooth)
        if waited < _LONGEST_RISE and (still_rising or waited < smoothing):
            return []
        began, self.unsure_since = self.unsure_since, inf
        values = self._history.values(self._column, began - HUM_SECONDS)
        # A burst of noise swings both ways; a landing only rises.
        jitter = max(map(sub, values, values[1:]), default=0.0) if not smoothing else 0.0
        if self._top - jitter <= mark:
            return []
        span = (min(self._floor, mark), self._top)
        dated = date_landing(self._history, self._column, began, self.moved_at, span, smoothing)
        return self._land(dated, self._top)

    def _land(self, dated: Dated, load: float) -> list[Move]:
        self.contact = Contact(dated.at, load, self._roughness)
        return [self._move(True, dated)]

    def _look_for_a_fall(self, contact: Contact, at: float, load: float, span: float) -> None:
        history, column = self._history, self._column
        since = at - _A_MOMENT - TREMOR_SECONDS
        before = echo = contact.recent
        if since > contact.since + HUM_SECONDS:
            before = history.mean(column, since, at - _A_MOMENT)
            # One tremor ago, so that a trough is set against a trough.
            then = at - TREMOR_SECONDS
            echo = history.mean(column, then - span / 2, then + span / 2)
        # Under a leak that is larger than we think, a lift looks shallower than it is.
        fallen = load - min(self._error / 5, before / 15) - contact.roughness**2 * before / 2
        if share_of(fallen, before) < _FALLEN and share_of(fallen, echo) < _FALLEN_FAST:
            self._dip = Dip(at, min(before, contact.low), load, contact.roughness)
            self.unsure_since = at

    def _dipping(self, contact: Contact, dip: Dip, now: float, load: float) -> list[Move]:
        dip.follow(now, load)
        if dip.is_over(load, self._background.faintest):
            return self._came_back(contact, dip, now, load)
        if now - dip.since >= FEINT_SECONDS:
            return self._lasted(contact, dip, now, patient=now - dip.since < 2 * FEINT_SECONDS)
        flat = HUM_SECONDS + smoothing_for(contact.roughness)
        if now - dip.lowest_at >= flat and dip.at_its_lowest(load, 0) is Finding.OFF:
            floor = self._mean(now, flat)
            if dip.at_its_lowest(floor, self._doubt(dip)) is Finding.OFF:
                return [self._lift(contact, dip, floor, doubtful=False)]
        return []

    def _came_back(self, contact: Contact, dip: Dip, now: float, load: float) -> list[Move]:
        history, smoothing = self._history, smoothing_for(contact.roughness)
        floor, lasted = dip.lowest, now - dip.since
        if smoothing:
            width = min(TREMOR_SECONDS, max(smoothing, (lasted - _FLOOR_SECONDS) / 2))
            floor = min(history.curve(self._column, dip.since, width).values)
        finding = dip.at_its_lowest(floor, self._doubt(dip))
        bounce = lasted < (_SHORTEST_TAP if smoothing else BOUNCE_MS / 1000)
        if finding is Finding.ON or (bounce and smoothing and finding is Finding.UNSURE):
            self.drop_doubts()
            return []
        doubtful = finding is Finding.UNSURE and not bounce
        lift = self._lift(contact, dip, floor, doubtful)
        # The finger is still coming down, so take it to be as deep as it was.
        span = (floor, min(dip.before, 2 * load - floor))
        dated = date_landing(history, self._column, now, lift.at, span, smoothing)
        self.contact = contact if doubtful or bounce else Contact(dated.at, load, self._roughness)
        contact.since = dated.at
        return [lift, self._move(True, dated, doubtful)]

    def _lasted(self, contact: Contact, dip: Dip, now: float, patient: bool) -> list[Move]:
        since = max(now - 2.5 * TREMOR_SECONDS, dip.since)
        means = self._history.curve(self._column, since, TREMOR_SECONDS).values
        finding = dip.at_length(max(means), means[-1], self._doubt(dip))
        if finding is Finding.ON:
            self.drop_doubts()
            return []
        if finding is Finding.UNSURE and patient:
            return []
        floor = self._mean(now, TREMOR_SECONDS)
        return [self._lift(contact, dip, floor, doubtful=finding is Finding.UNSURE)]

    def _doubt(self, dip: Dip) -> float:
        """How far off a dip's floor may be, against the load before it."""
        history, leak = self._history, self._leak
        before, after = history.row_at(dip.since - _A_MOMENT), history.rows[-1]
        changed = leak.error(list(map(sub, after, before)))
        return self._background.noise + _SIGMAS * (changed + leak.error(after) / 2)

    def _lift(self, contact: Contact, dip: Dip, floor: float, doubtful: bool) -> Move:
        span, smoothing = (dip.before, floor), smoothing_for(contact.roughness)
        dated = date_lift(self._history, self._column, dip.since, contact.since, span, smoothing)
        self.contact, self._roughness = None, contact.roughness
        self._floor = self._lifted_to = floor
        if contact.peak > _FIRST_FINGER * self._background.faintest and not (
            doubtful and self.depth
        ):
            settled = dated.at - contact.since > _SETTLED_SECONDS
            self.depth = self._remembered = max(contact.peak, 0 if settled else 0.85 * self.depth)
        if not doubtful:
            self._peel = max(dated.took, 0.8 * (self._peel or 0))
            self._background.lifted_to(floor, self._error)
        self.lands_above = self._landing_mark()
        return self._move(False, dated, doubtful)

    def _move(self, down: bool, dated: Dated, doubtful: bool = False) -> Move:
        self.drop_doubts()
        self._slices_past = 0
        self.moved_at = max(self.moved_at, dated.at)
        return Move(down, self.moved_at, dated.slack, doubtful)

    def _mean(self, now: float, seconds: float) -> float:
        # A shade short, so that a steady rate does not take in one frame too many.
        return self._history.mean(self._column, now - 0.92 * seconds)

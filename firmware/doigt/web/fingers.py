"""Turns the touches that pages report into the table's dated edges.

A touch keeps the browser's date, within a limit. Whenever that leaves a doubt, the table is told
of a gap and plays the call again, so a slow page never causes a fault or a wrong count.

Each page sends heartbeats. If none dated after the window has arrived by the count, the call is
replayed. A browser may also hand a touch to its page late. So a move that is dated inside the
window, but arrives after it, takes the count back.
"""

from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from math import inf
from threading import Lock

from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.signals import Doubt, Edge, Gap
from doigt.referee.timing import BOUNCE_MS, HOLD_MS, Timing
from doigt.runtime.ports import Post
from doigt.table import events
from doigt.table.inputs import Interrupt
from doigt.table.view import View
from doigt.web import messages

BACKDATE_SECONDS = 0.1

_SURE_SECONDS = 0.005  # a clock that is off by less is as good as the table's own
_CHECK_SECONDS = 0.02  # before the count: the last moment to say that a page has gone quiet


@dataclass(eq=False)
class Hand:
    """The fingers of one page."""

    cause: Doubt = "stall"  # what is blamed when it is late
    held: set[Pad] = field(default_factory=set)
    moved_at: dict[Pad, float] = field(default_factory=dict)  # by the page's own dates
    moves: int = 0  # how many have arrived
    confirmed_until: float = -inf

    def gap(self, pads: Collection[Pad], since: float, until: float) -> Gap:
        return Gap(tuple(sorted(pads)), since - BOUNCE_MS / 1000, until, self.cause)

    @property
    def last_heard(self) -> float:
        return max(self.confirmed_until, *self.moved_at.values())


class PageFingers:
    """Shared by the play loop and the server's thread. It reads no clock."""

    def __init__(self, post: Post, simulated: bool) -> None:
        """Beside a real board, a page has only the pads of its own seat."""
        self._post, self._simulated = post, simulated
        self._lock = Lock()
        self._hands: set[Hand] = set()
        self._bots_pads: set[Pad] = set()
        self._dated: dict[Pad, float] = {}  # each pad's last edge
        self._closes: deque[float] = deque(maxlen=8)  # of the latest windows
        self._in_the_call: dict[Hand, set[Pad]] = {}
        self._first_lift = -inf  # with no count-in, a move before this would be the call's instant
        self._check_at: float | None = None

    def follow(self, happened: Sequence[events.Event], view: View, now: float) -> float | None:
        """Takes the play loop's events, and says when it must be called again."""
        with self._lock:
            self._bots_pads = {pad for seat in view.seats if seat.bot for pad in pads_of(seat.seat)}
            for pad in sorted(self._held() & self._bots_pads):
                self._post(Edge(pad, False, now))
            for hand in self._hands:
                hand.held -= self._bots_pads
            for event in happened:
                self._follow_the_call(event, view, now)
            if self._check_at is not None and self._check_at <= now:
                self._check_hands(now)
            return self._check_at

    def played_from_elsewhere(self) -> set[Pad]:
        """The pads that a page or a bot is playing, so that their own levels mean nothing."""
        with self._lock:
            return self._held().union(() if self._simulated else self._bots_pads)

    def take(
        self, hand: Hand, seat: int | None, message: messages.AboutFingers, now: float
    ) -> None:
        with self._lock:
            self._hands.add(hand)
            match message:
                case messages.Touch(pad=pad):
                    hand.moves += 1
                    own = (self._simulated or seat_of(pad) == seat) and pad not in self._bots_pads
                    if own or (pad in hand.held and not message.down):
                        self._move(hand, message, now)
                case messages.Alive() if hand.moves >= message.moves:
                    hand.confirmed_until = max(hand.confirmed_until, min(message.at, now))
                case messages.Cancel():
                    self._in_the_call.pop(hand, None)
                    self._let_go(hand, now)

    def disconnect(self, hand: Hand, now: float) -> None:
        with self._lock:
            self._hands.discard(hand)
            if hand.held:  # a lift may have been on its way
                self._post(hand.gap(hand.held, hand.last_heard, now))
            self._let_go(hand, now)

    def _held(self) -> set[Pad]:
        return {pad for hand in self._hands for pad in hand.held}

    def _move(self, hand: Hand, touch: messages.Touch, now: float) -> None:
        pad, real = touch.pad, min(touch.at, now)
        if real < hand.moved_at.get(pad, -inf) - touch.error - _SURE_SECONDS:
            self._post(hand.gap({pad}, real, now))  # a later move has overtaken it
            return
        hand.moved_at[pad], was_down = real, pad in self._held()
        hand.held = hand.held | {pad} if touch.down else hand.held - {pad}
        if (pad in self._held()) == was_down:
            return
        previous = self._dated.get(pad, -inf)
        at = self._dated[pad] = max(real, now - BACKDATE_SECONDS, previous)
        # Two moves that arrive late together are dated alike, and would pass for a bounce.
        looks_like_a_bounce = at > real and at - previous < BOUNCE_MS / 1000
        missed_a_count = any(real <= closes < at for closes in self._closes)
        misdates_the_call = real < min(at, self._first_lift)
        if looks_like_a_bounce or missed_a_count or misdates_the_call:
            self._post(hand.gap({pad}, real, at))
        self._post(Edge(pad, touch.down, at, slack=at - real + max(0, touch.error - _SURE_SECONDS)))

    def _let_go(self, hand: Hand, now: float) -> None:
        held, hand.held = hand.held, set()
        if freed := sorted(held - self._held()):
            self._dated.update(dict.fromkeys(freed, now))
            self._post(Interrupt(tuple(freed)))

    def _follow_the_call(self, event: events.Event, view: View, now: float) -> None:
        match event:
            case events.CountIn() | events.Armed():
                self._in_the_call = {hand: set(hand.held) for hand in self._hands if hand.held}
                self._first_lift = inf if isinstance(event, events.Armed) else -inf
            case events.Beat():
                self._strike(event.at, view.timing)
            case events.Count() if view.last:  # the instant may have been dated anew
                self._strike(event.beat, view.last.timing)
                self._check_hands(now)
        if isinstance(event, events.Count | events.Stopped):
            self._in_the_call, self._first_lift, self._check_at = {}, -inf, None

    def _strike(self, instant: float, timing: Timing) -> None:
        count_at = instant + timing.ends / 1000
        self._first_lift = min(self._first_lift, instant)
        self._closes.append(count_at - HOLD_MS / 1000)
        self._check_at = count_at - _CHECK_SECONDS

    def _check_hands(self, now: float) -> None:
        """Reports a gap for each page that has sent no heartbeat since the window closed."""
        self._check_at, closes = None, self._closes[-1]
        for hand, pads in self._in_the_call.items():
            if hand.confirmed_until < closes:
                self._post(hand.gap(pads, min(hand.last_heard, closes), now))

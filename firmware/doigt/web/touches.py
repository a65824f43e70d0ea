"""The fingers that pages hold on the pads, as the table's timed edges.

A touch is dated by the browser, within limits. Whenever that leaves a doubt, the table is told
of it and plays the call again, so a slow page never makes a fault or a wrong count. There are two
checks. Before the count, each page must have vouched for its fingers up to the close of the window.
But a browser may itself hand a touch to the page late, so a move that turns up after the close,
dated before it, takes the count back.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Hashable
from dataclasses import dataclass, field
from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt, Edge, Gap
from doigt.referee.timing import BOUNCE_MS
from doigt.table.inputs import Input, Interrupt
from doigt.web.messages import Alive, Touch

BACKDATE_SECONDS = 0.1

_SURE_SECONDS = 0.005  # a clock that is off by less is as good as the table's own
_CLOSES_REMEMBERED = 8


@dataclass(eq=False)
class _Page:
    cause: Doubt = "stall"  # what is blamed when it is late
    held: set[Pad] = field(default_factory=set)
    moved_at: dict[Pad, float] = field(default_factory=dict)  # by its own dates
    moves: int = 0  # how many have arrived
    vouched_until: float = -inf

    def gap(self, pads: Collection[Pad], since: float, until: float) -> Gap:
        return Gap(tuple(sorted(pads)), since - BOUNCE_MS / 1000, until, self.cause)

    @property
    def last_heard(self) -> float:
        return max(self.vouched_until, *self.moved_at.values())


class Touches:
    """Each method answers with what to tell the table. Time is an argument."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, _Page] = defaultdict(_Page)
        self._dated: dict[Pad, float] = {}
        self._closes: deque[float] = deque(maxlen=_CLOSES_REMEMBERED)
        self._in_the_call: dict[_Page, set[Pad]] = {}
        self._first_lift = -inf  # with no count-in, a move before this would be the call's instant

    def connect(self, page: Hashable, far: bool) -> None:
        """`far` is for a page on another machine."""
        self._pages[page] = _Page("network" if far else "stall")

    def held(self) -> set[Pad]:
        return {pad for page in self._pages.values() for pad in page.held}

    def move(self, key: Hashable, touch: Touch, now: float, allowed: bool = True) -> list[Input]:
        page, pad, real = self._pages[key], touch.pad, min(touch.at, now)
        page.moves += 1
        if not (allowed or (pad in page.held and not touch.down)):
            return []
        if real < page.moved_at.get(pad, -inf) - touch.error - _SURE_SECONDS:
            return [page.gap({pad}, real, now)]  # a later move has overtaken it
        page.moved_at[pad], was_down = real, pad in self.held()
        page.held = page.held | {pad} if touch.down else page.held - {pad}
        if (pad in self.held()) == was_down:
            return []
        previous = self._dated.get(pad, -inf)
        at = self._dated[pad] = max(real, now - BACKDATE_SECONDS, previous)
        edge = Edge(pad, touch.down, at, slack=at - real + max(0, touch.error - _SURE_SECONDS))
        # Two moves that arrive late together are dated alike, and would pass for a bounce.
        squeezed = at > real and at - previous < BOUNCE_MS / 1000
        missed_a_count = any(real <= closes < at for closes in self._closes)
        misdates_the_call = real < min(at, self._first_lift)
        doubtful = squeezed or missed_a_count or misdates_the_call
        return [page.gap({pad}, real, at), edge] if doubtful else [edge]

    def vouch(self, key: Hashable, alive: Alive, now: float) -> None:
        page = self._pages[key]
        if page.moves >= alive.moves:
            page.vouched_until = max(page.vouched_until, min(alive.at, now))

    def release(self, key: Hashable, now: float) -> list[Input]:
        """The page has lost track of its fingers, and says so."""
        self._in_the_call.pop(self._pages[key], None)
        return self._let_go(self._pages[key], now)

    def disconnect(self, key: Hashable, now: float) -> list[Input]:
        """Perhaps with a lift on its way."""
        page = self._pages.pop(key)
        unseen: list[Input] = [page.gap(page.held, page.last_heard, now)] if page.held else []
        return unseen + self._let_go(page, now)

    def take_away(self, pads: Collection[Pad], now: float) -> list[Input]:
        """No page holds these any more, and a page that lets go of one later moves nothing."""
        taken = sorted(self.held().intersection(pads))
        for page in self._pages.values():
            page.held.difference_update(taken)
        return [Edge(pad, False, now) for pad in taken]

    def arm(self, by_the_caller: bool) -> None:
        """Every finger of a call is down."""
        self._in_the_call = {page: set(page.held) for page in self._pages.values() if page.held}
        self._first_lift = inf if by_the_caller else -inf

    def strike(self, instant: float, closes: float) -> None:
        self._first_lift = min(self._first_lift, instant)
        self._closes.append(closes)

    def disarm(self) -> None:
        self._in_the_call, self._first_lift = {}, -inf

    def roll_call(self, now: float) -> list[Input]:
        """A page that has not vouched up to the close may have a move still to tell of."""
        return [
            page.gap(pads, min(page.last_heard, self._closes[-1]), now)
            for page, pads in self._in_the_call.items()
            if page.vouched_until < self._closes[-1]
        ]

    def _let_go(self, page: _Page, now: float) -> list[Input]:
        held, page.held = page.held, set()
        freed = sorted(held - self.held())
        self._dated.update(dict.fromkeys(freed, now))
        return [Interrupt(tuple(freed))] if freed else []

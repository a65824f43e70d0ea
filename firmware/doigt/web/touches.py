"""The fingers that pages hold on the simulator's pads, as the table's timed edges.

A touch is dated by the browser, within limits. Whenever that leaves a doubt, the table is told
of it and plays the call again, so a slow page never makes a fault or a wrong count.
"""

from collections.abc import Collection, Hashable
from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt, Edge, Gap
from doigt.referee.timing import BOUNCE_MS
from doigt.table.inputs import Input, Interrupt
from doigt.web.messages import Touch

BACKDATE_SECONDS = 0.1

_SURE_SECONDS = 0.005  # a clock that is off by less is as good as the table's own


class Touches:
    """Each method answers with what to tell the table. Time is an argument."""

    def __init__(self) -> None:
        self._held: dict[Hashable, set[Pad]] = {}
        self._heard: dict[Hashable, float] = {}
        self._dated: dict[Pad, float] = {}
        self.far: set[Hashable] = set()  # the pages that are on another machine

    def held(self) -> set[Pad]:
        return {pad for pads in self._held.values() for pad in pads}

    def held_by(self, page: Hashable) -> set[Pad]:
        return self._held.get(page, set())

    def move(self, page: Hashable, touch: Touch, now: float) -> list[Input]:
        pad, was_down = touch.pad, self._is_down(touch.pad)
        held = self.held_by(page)
        self._held[page] = held | {pad} if touch.down else held - {pad}
        self.alive(page, touch.at, now)
        if self._is_down(pad) == was_down:
            return []
        real, previous = min(touch.at, now), self._dated.get(pad, -inf)
        at = self._dated[pad] = max(real, now - BACKDATE_SECONDS, previous)
        edge = Edge(pad, touch.down, at, slack=at - real + max(0, touch.error - _SURE_SECONDS))
        # Two moves that arrive late together are dated alike, and would pass for a bounce.
        squeezed = at > real and at - previous < BOUNCE_MS / 1000
        return [self._gap(page, {pad}, real, at), edge] if squeezed else [edge]

    def alive(self, page: Hashable, at: float, now: float) -> None:
        self._heard[page] = max(self._heard.get(page, -inf), min(at, now))

    def release(self, page: Hashable, now: float) -> list[Input]:
        held = self._held.pop(page, set())
        self._heard.pop(page, None)
        freed = [pad for pad in sorted(held) if not self._is_down(pad)]
        self._dated.update(dict.fromkeys(freed, now))
        return [Interrupt(tuple(freed))] if freed else []

    def lose(self, page: Hashable, now: float) -> list[Input]:
        """The connection broke, perhaps with a lift on its way."""
        held = self.held_by(page)
        unseen: list[Input] = [self._gap(page, held, self._heard[page], now)] if held else []
        self.far.discard(page)
        return unseen + self.release(page, now)

    def take_away(self, pads: Collection[Pad], now: float) -> list[Input]:
        """No page holds these any more, and a page that lets go of one later moves nothing."""
        taken = sorted(self.held().intersection(pads))
        for held in self._held.values():
            held.difference_update(taken)
        return [Edge(pad, False, now) for pad in taken]

    def unheard(self, closed_at: float, now: float) -> list[Input]:
        """A page silent since before the window closed may have a lift still to tell of."""
        return [
            self._gap(page, pads, heard, now)
            for page, pads in self._held.items()
            if pads and (heard := self._heard[page]) < closed_at
        ]

    def _gap(self, page: Hashable, pads: set[Pad], since: float, until: float) -> Gap:
        cause: Doubt = "network" if page in self.far else "stall"
        return Gap(tuple(sorted(pads)), since - BOUNCE_MS / 1000, until, cause)

    def _is_down(self, pad: Pad) -> bool:
        return any(pad in pads for pads in self._held.values())

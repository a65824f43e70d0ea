"""What each finger is doing and has just done. Every edge comes here, and only here.

Edges may come late, in order for each pad. The record goes by their dates, never by their arrival.
"""

from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Sequence
from itertools import takewhile
from math import inf

from msgspec import Struct
from msgspec.structs import replace

from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt, Edge, Gap
from doigt.referee.timing import BOUNCE_MS, SHORTEST_TOUCH_MS, ms_between

# The edge that would make a lift a bounce may still be on its way from the sensor.
_CONFIRM_AFTER = BOUNCE_MS / 1000 + 0.015
_REMEMBERED = 256


class Touch(Struct):
    """One stay on a pad, bounces and all."""

    began: float
    after_a_dip: bool  # the lift before it was doubtful, so the finger may never have left
    lift: Edge | None = None  # dated by the first of any bounces that ran straight into it
    bounce: tuple[float, float] = (-inf, -inf)  # the last: from its first edge to its last

    @property
    def ended(self) -> float:
        return self.lift.at if self.lift else inf

    @property
    def noise(self) -> bool:
        return _sooner(self.began, self.ended, SHORTEST_TOUCH_MS)


class Fingers:
    def __init__(self) -> None:
        self.down: dict[Pad, float] = {}  # since when
        self.leaving: dict[Pad, Edge] = {}  # off the pad, but perhaps only bouncing
        self._touches: dict[Pad, deque[Touch]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._edges: dict[Pad, deque[Edge]] = defaultdict(lambda: deque(maxlen=_REMEMBERED))
        self._off_at: dict[Pad, float] = {}
        self._gaps: deque[Gap] = deque(maxlen=_REMEMBERED)

    def feed(self, edge: Edge) -> list[Edge]:
        """Returns the moves that are now certain. An edge told again is no new move."""
        pad, touches = edge.pad, self._touches[edge.pad]
        self._edges[pad].append(edge)
        last = touches[-1] if touches else None
        if last and last.lift is None:
            if not edge.down:
                began, back = last.bounce
                last.lift = replace(edge, at=began) if _sooner(back, edge.at, BOUNCE_MS) else edge
                self.leaving[pad], self._off_at[pad] = last.lift, edge.at
            return []
        if not edge.down:
            return []
        lift = self.leaving.pop(pad, None)
        if last and _sooner(self._off_at[pad], edge.at, BOUNCE_MS):
            last.lift, last.bounce = None, (last.ended, edge.at)
            self.down[pad] = last.began
            return [] if lift else [edge]
        touches.append(Touch(edge.at, after_a_dip=bool(last and last.lift and last.lift.doubtful)))
        self.down[pad] = edge.at
        return [lift, edge] if lift else [edge]

    def feed_gap(self, gap: Gap) -> None:
        self._gaps.append(gap)

    @property
    def due(self) -> float | None:
        """When `confirm` next has something to say."""
        return min((self._off_at[pad] + _CONFIRM_AFTER for pad in self.leaving), default=None)

    def confirm(self, now: float) -> list[Edge]:
        gone = [pad for pad in self.leaving if self._off_at[pad] + _CONFIRM_AFTER <= now]
        for pad in gone:
            del self.down[pad]
        return [self.leaving.pop(pad) for pad in gone]

    def forget(self, pads: Iterable[Pad]) -> None:
        for pad in pads:
            for record in (self.down, self.leaving, self._touches):
                record.pop(pad, None)

    def touches(self, pad: Pad, since: float) -> list[Touch]:
        """Those that lasted until that time or later, oldest first."""
        recent = takewhile(lambda touch: touch.ended >= since, reversed(self._touches[pad]))
        return [touch for touch in recent if not touch.noise][::-1]

    def edges(self, pad: Pad, since: float) -> list[Edge]:
        """As the sensor told them, with their doubts."""
        return [*takewhile(lambda edge: edge.at >= since, reversed(self._edges[pad]))][::-1]

    def unwatched(self, pads: Collection[Pad], since: float, until: float, ms: int) -> Doubt | None:
        """Why any of these pads went unseen for so long in that time, if one did."""
        gaps = (gap for gap in self._gaps if any(pad in pads for pad in gap.pads))
        long = (g for g in gaps if ms_between(max(g.since, since), min(g.until, until)) >= ms)
        return next((gap.cause for gap in long), None)


def _sooner(start: float, end: float, ms: int) -> bool:
    return round((end - start) * 1000, 0) < ms


def moves(touches: Sequence[Touch], beat: float) -> list[int]:
    """Milliseconds from the beat: off, back, off again …"""
    times = [at for touch in touches for at in (touch.began, touch.ended) if at < inf]
    return [ms_between(beat, at) for at in times[1:]]


def debounced(raw: Sequence[int]) -> list[int]:
    """A resting finger's moves without their bounces, in milliseconds: off, back, off again …"""
    fingers = Fingers()
    for number, ms in enumerate((-inf, *raw)):
        fingers.feed(Edge("1R", number % 2 == 0, ms / 1000))
    return moves(fingers.touches("1R", -inf), 0.0)

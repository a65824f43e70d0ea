"""Taps: the claim, the call for the menu, and a choice in it.

Each question looks only at touches begun from `since`. Those asked of an edge are answered at the
lift that ends the gesture.
"""

from collections.abc import Collection
from itertools import pairwise

from doigt.referee.fingers import Fingers, Touch
from doigt.referee.pads import Pad, other_pad
from doigt.referee.signals import Edge

TAP_SECONDS = 1.0
DOUBLE_TAP_SECONDS = 1.0
CLAIM_SECONDS = 2.0  # from the count, for a claim to begin
MENU_TAPS = 3
MENU_TAPS_SECONDS = 2.0
_HIDES_A_TAP_MS = 100


def tap(fingers: Fingers, edge: Edge, since: float) -> bool:
    return bool(_taps(fingers, edge, 1, TAP_SECONDS, since))


def double_tap(fingers: Fingers, edge: Edge, since: float) -> bool:
    taps = _taps(fingers, edge, 2, DOUBLE_TAP_SECONDS, since)
    return bool(taps) and _double(*taps)


def menu_call(fingers: Fingers, edge: Edge, since: float) -> bool:
    """Three taps while the seat's other pad is held, which no move of the game needs."""
    taps = _taps(fingers, edge, MENU_TAPS, MENU_TAPS_SECONDS, since)
    return bool(taps) and fingers.down.get(other_pad(edge.pad), edge.at) <= taps[0].began


class ClaimWatch:
    """Looks for a double tap on one of these pads, begun between two times."""

    def __init__(self, fingers: Fingers, pads: Collection[Pad], since: float, until: float) -> None:
        self._fingers, self._since = fingers, since
        self.pads, self.until = pads, until

    @property
    def claimed(self) -> bool:
        pairs = (pair for pad in self.pads for pair in pairwise(self._landings(pad)))
        return any(first.began <= self.until and _double(first, second) for first, second in pairs)

    @property
    def complete_at(self) -> float:
        """A double tap begun in time may finish."""
        begun = [touch.began for pad in self.pads for touch in self._landings(pad)]
        return max([self.until, *(at + DOUBLE_TAP_SECONDS for at in begun if at <= self.until)])

    @property
    def doubtful(self) -> bool:
        """Whether a claim could have been made, and not been told from a resting finger."""
        unseen = self._fingers.unwatched_ms(self.pads, self._since, self.complete_at)
        return unseen >= _HIDES_A_TAP_MS or any(map(self._wavered_twice, self.pads))

    def _wavered_twice(self, pad: Pad) -> bool:
        end = self.complete_at
        edges = [edge for edge in self._fingers.edges(pad, self._since) if edge.at <= end]
        landings = sum(touch.began <= end for touch in self._landings(pad))
        dips = sum(edge.doubtful and not edge.down for edge in edges)
        return max(landings, dips) >= 2 and any(edge.doubtful for edge in edges)

    def _landings(self, pad: Pad) -> list[Touch]:
        return [t for t in self._fingers.touches(pad, self._since) if t.began >= self._since]


def _double(first: Touch, second: Touch) -> bool:
    only_dips = first.after_a_dip and second.after_a_dip
    return round(second.ended - first.began, 3) <= DOUBLE_TAP_SECONDS and not only_dips


def _taps(fingers: Fingers, edge: Edge, count: int, within: float, since: float) -> list[Touch]:
    """The `count` touches that this edge ends, or none."""
    since = max(since, edge.at - within - 0.0005)
    touches = [t for t in fingers.touches(edge.pad, since) if since <= t.began <= edge.at]
    return touches[-count:] if len(touches) >= count and touches[-1].lift == edge else []

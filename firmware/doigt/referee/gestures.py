"""Taps between calls: knocks, the call for the menu, and a choice in it.

Each function says whether this edge completes its gesture, among touches begun from `since`.
"""

from itertools import pairwise
from typing import NamedTuple

from doigt.referee.fingers import Fingers, Touch
from doigt.referee.pads import other_pad, pads_of, seat_of
from doigt.referee.signals import Edge

TAP_SECONDS = 1.0
DOUBLE_TAP_SECONDS = 1.0
CLAIM_SECONDS = 2.0  # from the count, for a claim to begin
TOGETHER_SECONDS = 0.08  # two landings so close are one move of a hand, or of both
MENU_TAPS = 5
MENU_TAPS_SECONDS = 4.0
_KNOCKS_APART_SECONDS = 0.9
_KNOCKS_QUIET_SECONDS = 0.45
_KNOCKS_RECALLED_SECONDS = 8.0


def tap(fingers: Fingers, edge: Edge, since: float) -> Touch | None:
    return next(iter(_taps(fingers, edge, 1, TAP_SECONDS, since)), None)


def double_tap(fingers: Fingers, edge: Edge, since: float) -> bool:
    taps = _taps(fingers, edge, 2, DOUBLE_TAP_SECONDS, since)
    return bool(taps) and not all(touch.after_a_dip for touch in taps)


def menu_call(fingers: Fingers, edge: Edge, since: float) -> bool:
    """Taps in a row while the seat's other pad is held, more than a claim or an objection has."""
    taps = _taps(fingers, edge, MENU_TAPS, MENU_TAPS_SECONDS, since)
    only_trembles = 2 * sum(touch.after_a_dip for touch in taps) >= MENU_TAPS
    in_a_row = all(b.began - a.began <= TAP_SECONDS for a, b in pairwise(taps))
    if not taps or only_trembles or not in_a_row:
        return False
    return fingers.down.get(other_pad(edge.pad), edge.at) <= taps[0].began


class Knocks(NamedTuple):
    """Landings in a row on one seat, with either hand or both."""

    landings: tuple[float, ...]
    over_at: float  # by their rhythm, the run has ended if no other has come by then


def knocks(fingers: Fingers, edge: Edge) -> Knocks | None:
    """The run of two or more that this landing ends."""
    since = edge.at - _KNOCKS_RECALLED_SECONDS
    touches = [t for pad in pads_of(seat_of(edge.pad)) for t in fingers.touches(pad, since)]
    run: list[Touch] = []
    for touch in sorted(touches, key=lambda touch: touch.began):
        if not run or touch.began - run[-1].began > _KNOCKS_APART_SECONDS:
            run = [touch]
        elif touch.began - run[-1].began > TOGETHER_SECONDS:
            # A finger that stayed was only being put down.
            run = [*run, touch] if run[-1].lift else [touch]
    if all(touch.after_a_dip for touch in run[1:]):
        return None
    slowest = max(later.began - earlier.began for earlier, later in pairwise(run))
    quiet = max(_KNOCKS_QUIET_SECONDS, 1.5 * slowest)
    return Knocks(tuple(touch.began for touch in run), run[-1].began + quiet)


def _taps(fingers: Fingers, edge: Edge, count: int, within: float, since: float) -> list[Touch]:
    """The `count` touches that this edge ends, or none."""
    since = max(since, edge.at - within - 0.0005)
    touches = [t for t in fingers.touches(edge.pad, since) if since <= t.began <= edge.at]
    return touches[-count:] if len(touches) >= count and touches[-1].lift == edge else []

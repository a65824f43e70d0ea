"""What the fingers did in one call: the count and the faults."""

from collections.abc import Mapping, Sequence
from typing import Literal

from msgspec import Struct

from doigt.referee.pads import Pad, seat_of
from doigt.referee.timing import Timing

Layout = tuple[tuple[Pad, ...], ...]  # the pads in play on each card, L's card first
FaultKind = Literal["early", "late", "returned"]


def pads_in(layout: Layout) -> tuple[Pad, ...]:
    return tuple(sorted({pad for card in layout for pad in card}))


class Fault(Struct, frozen=True):
    pad: Pad
    kind: FaultKind
    ms: int


class Reading(Struct, frozen=True):
    layout: Layout
    moves: dict[Pad, tuple[int, ...]]  # ms from the beat: off, back, off again …
    down: tuple[Pad, ...]  # when the window closed
    counts: tuple[int, ...]
    faults: tuple[Fault, ...]

    @property
    def lifts(self) -> dict[Pad, int]:
        return {pad: times[0] for pad, times in self.moves.items()}


def read(layout: Layout, moves: Mapping[Pad, Sequence[int]], timing: Timing) -> Reading:
    """Judges moves that are free of bounces. Pads not in play, and what came after, are ignored."""
    pads = pads_in(layout)
    seen = {pad: times for pad in pads if (times := _before_count(moves.get(pad, ()), timing))}
    own = {pad: timing.of(seat_of(pad)) for pad in pads}
    down = tuple(
        pad for pad in pads if sum(ms <= own[pad].closes for ms in seen.get(pad, ())) % 2 == 0
    )
    faults = tuple(
        Fault(pad, kind, times[0])
        for pad, times in seen.items()
        if (kind := _fault(times, own[pad]))
    )
    counts = tuple(sum(pad in down for pad in card) for card in layout)
    return Reading(layout, seen, down, counts, faults)


def _before_count(times: Sequence[int], timing: Timing) -> tuple[int, ...]:
    # On the very last millisecond a lift is still late, but a return is no longer a fault.
    return tuple(ms for i, ms in enumerate(times) if ms + i % 2 <= timing.ends)


def _fault(times: tuple[int, ...], timing: Timing) -> FaultKind | None:
    if times[0] < timing.opens:
        return "early"
    if times[0] > timing.closes:
        return "late"
    return "returned" if len(times) > 1 else None

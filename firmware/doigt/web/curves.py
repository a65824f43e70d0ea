"""Each finger's real curve, for the photo finish. It is made only after the count."""

from bisect import bisect
from collections import deque
from collections.abc import Iterator, Sequence, Set
from itertools import pairwise
from statistics import fmean

from msgspec import Struct

from doigt.referee.pads import Pad
from doigt.referee.signals import Frames
from doigt.referee.timing import COMMITTED_MS, Timing
from doigt.table.match import Call

Curves = dict[Pad, list[int]]  # depths from 0 to 100, evenly across the call's lane

_POINTS = 100
_SMOOTHING_SECONDS = 0.02  # a cycle of the mains
_LONGEST_GAP_SECONDS = 0.1
_LEAST_DEPTH = 4  # times the noise; a shallower curve is of no finger
_KEPT_SECONDS = 5.0  # a table may stay armed for minutes
_BEFORE_A_FIRST_LIFT_MS = -200


def lane(timing: Timing) -> tuple[int, int]:
    """The first and last milliseconds that the photo finish shows."""
    return COMMITTED_MS if timing.start == "beat" else _BEFORE_A_FIRST_LIFT_MS, timing.ends


class Shot(Struct, frozen=True):
    """The levels round one call. Its curves are worked out in the server's thread."""

    call: Call
    beat: float
    pads: Set[Pad]
    batches: Sequence[Frames]

    def curves(self) -> Curves:
        first, last = lane(self.call.timing)
        step = (last - first) / (_POINTS - 1)
        moments = [self.beat + (first + i * step) / 1000 for i in range(_POINTS)]
        groups = {frames.pads for frames in self.batches}
        return dict(
            curve for pads in sorted(groups) for curve in self._of_one_sensor(pads, moments)
        )

    def _of_one_sensor(
        self, pads: tuple[Pad, ...], moments: list[float]
    ) -> Iterator[tuple[Pad, list[int]]]:
        batches = [frames for frames in self.batches if frames.pads == pads]
        times = [at for frames in batches for at in frames.times]
        spans = [span for moment in moments if (span := _frames_round(moment, times))]
        if len(spans) < len(moments):
            return
        columns = zip(*(row for frames in batches for row in frames.levels), strict=True)
        for pad, bare, levels in zip(pads, batches[0].bare, columns, strict=True):
            if pad in self.pads:
                depths = [bare - fmean(levels[span]) for span in spans]
                deepest = max(depths)
                steps = sorted(abs(a - b) for a, b in pairwise(depths))
                if deepest > _LEAST_DEPTH * (1 + steps[len(steps) // 2]):
                    yield pad, [max(0, round(100 * depth / deepest)) for depth in depths]


def _frames_round(moment: float, times: list[float]) -> slice | None:
    for reach in (_SMOOTHING_SECONDS / 2, _LONGEST_GAP_SECONDS / 2):
        first, end = bisect(times, moment - reach), bisect(times, moment + reach)
        if first < end:
            return slice(first, end)
    return None


class Camera:
    """Keeps the pads' levels while a call is under way."""

    def __init__(self) -> None:
        self._left_out: Set[Pad] = set()
        self._batches: deque[Frames] | None = None
        self._shot: Shot | None = None

    def start(self, left_out: Set[Pad]) -> None:
        self._left_out, self._batches = left_out, deque()

    def take(self, frames: Frames) -> None:
        if self._batches is not None and frames.times:
            self._batches.append(frames)
            while self._batches[0].times[-1] < frames.times[-1] - _KEPT_SECONDS:
                self._batches.popleft()

    def stop(self, call: Call, beat: float) -> None:
        if call.reading and self._batches:
            pads = {pad for card in call.reading.layout for pad in card} - self._left_out
            self._shot = Shot(call, beat, pads, list(self._batches))
        self._batches = None

    def shot_of(self, call: Call | None) -> Shot | None:
        """Matched by the reading, since a ruling replaces the call but keeps its reading."""
        shot = self._shot
        return shot if shot and call and call.reading is shot.call.reading else None

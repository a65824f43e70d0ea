"""Groups of pads that keep their own paces, merged into whole rows as they come."""

from collections import deque
from collections.abc import Iterator, Sequence
from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Frames

UNREAD = 0  # stands for a level that nobody measured; no working pad reads so low

_PATIENCE_SECONDS = 1.0  # for a group's next batch
_LONGEST_BRIDGE_SECONDS = 0.25
_FALLEN_BEHIND_SECONDS = 0.008

_Frame = tuple[float, Sequence[int]]


class _Group:
    def __init__(self, columns: list[int | None]) -> None:
        self.columns = columns
        self.past: _Frame | None = None
        self.coming: deque[_Frame] = deque()

    def levels_at(self, at: float) -> Sequence[int]:
        """Empty if it went unread round that time."""
        past, coming = self.past, self.coming[0] if self.coming else None
        if past and coming and past[0] < at and coming[0] - past[0] <= _LONGEST_BRIDGE_SECONDS:
            share = (at - past[0]) / (coming[0] - past[0])
            return [round(a + (b - a) * share) for a, b in zip(past[1], coming[1], strict=True)]
        for frame in (past, coming):
            if frame and abs(frame[0] - at) <= _LONGEST_BRIDGE_SECONDS / 2:
                return frame[1]
        return ()


class Merge:
    """Rows fall on one group's times, or on another's when that one falls behind."""

    def __init__(self, pads: Sequence[Pad]) -> None:
        self._columns = {pad: column for column, pad in enumerate(pads)}
        self._unseen = set(pads)
        self._groups: dict[tuple[Pad, ...], _Group] = {}
        self._leader: _Group | None = None
        self._newest = self._done = -inf

    def feed(self, frames: Frames) -> None:
        if frames.pads not in self._groups:
            self._groups[frames.pads] = _Group([self._columns.get(pad) for pad in frames.pads])
            self._unseen -= set(frames.pads)
        self._groups[frames.pads].coming.extend(zip(frames.times, frames.levels, strict=True))
        self._newest = max([self._newest, *frames.times[-1:]])

    def rows(self, last: bool = False) -> Iterator[tuple[float, list[int]]]:
        """Those that no later batch could change; or, at the `last`, all that are left."""
        while ready := [group for group in self._groups.values() if group.coming]:
            group = min(ready, key=lambda each: each.coming[0][0])
            at = group.coming[0][0]
            awaited = self._unseen or len(ready) < len(self._groups)
            if awaited and not last and self._newest - at < _PATIENCE_SECONDS:
                return
            group.past = group.coming.popleft()
            if at - self._done > (0 if group is self._leader else _FALLEN_BEHIND_SECONDS):
                self._leader, self._done = group, at
                yield at, self._row(at)

    def _row(self, at: float) -> list[int]:
        row = [UNREAD] * len(self._columns)
        for group in self._groups.values():
            for column, level in zip(group.columns, group.levels_at(at), strict=False):
                if column is not None:
                    row[column] = level
        return row


def bare_levels(batches: Sequence[Frames]) -> dict[Pad, int]:
    """Every pad of these batches, in the order of its leads, as the earliest gives it."""
    groups = {frames.pads: frames.bare for frames in reversed(batches)}
    return {
        pad: level for pads in sorted(groups) for pad, level in zip(pads, groups[pads], strict=True)
    }

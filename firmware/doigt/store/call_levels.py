"""The levels round one call, packed small, and the trace that they make."""

import io
import zlib
from array import array
from collections.abc import Iterable
from itertools import accumulate, chain, pairwise

from msgspec import Struct

from doigt.files.trace import Heading, TraceWriter
from doigt.referee.pads import Pad
from doigt.touch.frames import Frames
from doigt.touch.merge import Merge, bare_levels

_TICKS_A_SECOND = 100_000  # as fine as a trace is written


class _Group(Struct):
    bare: tuple[int, ...]
    learnt: bytes
    ticks: "array[int]"  # from the origin
    levels: "array[int]"  # row after row


class _Packed(Struct, frozen=True):
    pads: tuple[Pad, ...]
    bare: tuple[int, ...]
    learnt: bytes
    steps: bytes  # from each tick to the next
    levels: bytes


class CallLevels:
    def __init__(self, beat: float, seats: tuple[int, ...]) -> None:
        self.zero = beat  # the time at which the trace reads 0 ms; it may be set later
        self._origin = beat
        self._seats = seats
        self._open: dict[tuple[Pad, ...], _Group] = {}
        self._packed: list[_Packed] = []

    @property
    def size(self) -> int:
        """In bytes, once packed."""
        return sum(len(group.learnt + group.steps + group.levels) for group in self._packed)

    def add(self, frames: Frames) -> None:
        empty = _Group(frames.bare, frames.learnt, array("i"), array("H"))
        group = self._open.setdefault(frames.pads, empty)
        group.ticks.extend(round((at - self._origin) * _TICKS_A_SECOND) for at in frames.times)
        group.levels.extend(chain.from_iterable(frames.levels))

    def pack(self) -> None:
        for pads, group in self._open.items():
            steps = array("i", (b - a for a, b in pairwise(chain([0], group.ticks))))
            columns = b"".join(group.levels[i :: len(pads)] for i in range(len(pads)))
            parts = map(zlib.compress, (group.learnt, steps.tobytes(), columns))
            self._packed.append(_Packed(pads, group.bare, *parts))
        self._open.clear()

    def trace(self, notes: Iterable[str]) -> str | None:
        """Its clock reads 0 on the beat. None if the sensor sent no levels."""
        self.pack()
        batches = [frames for frames in map(_unpacked, self._packed) if frames.times]
        if not (bare := bare_levels(batches)):
            return None
        merge, text = Merge(tuple(bare)), io.StringIO()
        for frames in batches:
            merge.feed(frames)
        learnt = tuple(frames.learnt for frames in batches if frames.learnt)
        heading = Heading(tuple(bare), tuple(bare.values()), self._seats, learnt)
        TraceWriter(text, heading, notes).rows(merge.rows(last=True), self.zero - self._origin)
        return text.getvalue()


def _unpacked(group: _Packed) -> Frames:
    times = [
        tick / _TICKS_A_SECOND for tick in accumulate(array("i", zlib.decompress(group.steps)))
    ]
    columns, length = array("H", zlib.decompress(group.levels)), len(times)
    rows = [tuple(columns[i::length]) for i in range(length)]
    return Frames(group.pads, group.bare, times, rows, zlib.decompress(group.learnt))

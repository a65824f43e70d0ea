"""Writes a sensor's levels into a trace as they come, so that the file is whole at any moment."""

from collections.abc import Iterable, Sequence
from typing import TextIO

from doigt.files.trace import LARGEST_TRACE, Heading, TraceWriter
from doigt.files.trace_rows import Merge, bare_levels
from doigt.referee.signals import Frames

_FIRST_BATCHES_SECONDS = 1.0  # by then every chip that works has sent a batch
_SPARE_BYTES = 1_000_000


class TraceRecorder:
    """Waits for each chip's first levels, to write the heading. Its methods raise OSError."""

    def __init__(self, file: TextIO, since: float, until: float) -> None:
        self.seconds = 0.0
        self._file = file
        self._since, self._until = since, until
        self._first: list[Frames] = []
        self._notes: list[str] = []
        self._output: tuple[Merge, TraceWriter] | None = None

    @property
    def full(self) -> bool:
        return self._file.seekable() and self._file.tell() > LARGEST_TRACE - _SPARE_BYTES

    def note(self, at: float, cause: str, pads: Iterable[str]) -> None:
        self._notes.append(f"{cause} at {(at - self._since) * 1000:.0f} ms: {' '.join(pads)}")

    def add(self, frames: Frames) -> None:
        if self._output:
            self._output[0].feed(frames)
        elif frames.times:
            self._first.append(frames)
            if frames.times[-1] - self._first[0].times[0] >= _FIRST_BATCHES_SECONDS:
                self._begin(self._first)
        self._write(last=False)

    def finish(self) -> None:
        if self._first and not self._output:
            self._begin(self._first)
        self._write(last=True)

    def _begin(self, batches: Sequence[Frames]) -> None:
        bare = bare_levels(batches)
        merge = Merge(tuple(bare))
        for frames in batches:
            merge.feed(frames)
        self._output = merge, TraceWriter(self._file, Heading(tuple(bare), tuple(bare.values())))

    def _write(self, last: bool) -> None:
        if not self._output:
            return
        merge, writer = self._output
        if rows := [row for row in merge.rows(last) if self._since <= row[0] <= self._until]:
            writer.rows(rows, zero=self._since)
            self.seconds = rows[-1][0] - self._since
        while self._notes:
            writer.note(self._notes.pop(0))
        self._file.flush()

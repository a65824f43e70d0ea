"""The levels round one call, packed small, and the trace that they make."""

import io
import zlib
from collections.abc import Iterable

from msgspec import msgpack
from msgspec.structs import replace

from doigt.files.trace import Heading, TraceWriter
from doigt.files.trace_rows import Merge, bare_levels
from doigt.referee.signals import Frames


def packed(batches: Iterable[Frames]) -> bytes:
    """Compresses the levels. What the table had learnt is kept only once for each chip."""
    kept: list[Frames] = []
    for frames in batches:
        known = any(each.pads == frames.pads for each in kept)
        kept.append(replace(frames, learnt=b"") if known else frames)
    return zlib.compress(msgpack.encode(kept))


def trace_of(
    levels: bytes, beat: float, seats: tuple[int, ...], notes: Iterable[str]
) -> str | None:
    """The CSV of `packed` levels, with the beat at 0 ms. None if the sensor sent no levels."""
    batches = msgpack.decode(zlib.decompress(levels), type=list[Frames])
    if not (bare := bare_levels(batches)):
        return None
    merge, text = Merge(tuple(bare)), io.StringIO()
    for frames in batches:
        merge.feed(frames)
    learnt = tuple(frames.learnt for frames in batches if frames.learnt)
    heading = Heading(tuple(bare), tuple(bare.values()), seats, learnt)
    TraceWriter(text, heading, notes).rows(merge.rows(last=True), beat)
    return text.getvalue()

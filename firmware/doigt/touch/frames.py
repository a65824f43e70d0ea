"""Levels as they were read, on their way to a trace."""

from msgspec import Struct

from doigt.referee.pads import Pad


class Frames(Struct, frozen=True, tag=True):
    """A stretch of the pads that are read together. Each such group keeps its own pace."""

    pads: tuple[Pad, ...]
    bare: tuple[int, ...]  # each pad's level with no finger, as far as it is known
    times: list[float]  # the middle of each frame's measurement, in seconds
    levels: list[tuple[int, ...]]  # a row for each time, a column for each pad
    learnt: bytes = b""  # the chip's model when the stretch began, from `ChipModel.packed`

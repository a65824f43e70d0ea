"""All that the rest of the code learns from a touch sensor."""

from typing import Literal

from msgspec import Struct

from doigt.referee.pads import Pad


class Edge(Struct, frozen=True, tag=True):
    """A finger landed or left, within `slack` of `at`. A doubtful one may only have eased."""

    pad: Pad
    down: bool
    at: float
    slack: float = 0.0
    doubtful: bool = False


# Why a call could not be judged. stall: this computer was too busy to look.
Doubt = Literal["pads", "stall", "network"]


class Gap(Struct, frozen=True, tag=True):
    """These pads went unwatched for a while."""

    pads: tuple[Pad, ...]
    since: float
    until: float
    cause: Doubt = "pads"


class Watched(Struct, frozen=True, tag=True):
    """Everything that happened up to this time has been reported."""

    until: float


# absent: no chip at the start. lost: the chip stopped answering. reset: it lost its set-up.
# overcurrent: it tripped. dead: the pad's level is out of range. noisy: it will not keep still.
# jolted: many inputs moved as one.
Outage = Literal["absent", "lost", "reset", "overcurrent", "dead", "noisy", "jolted"]


class PadsOut(Struct, frozen=True, tag=True):
    """Nothing is known of these pads until they are back."""

    pads: tuple[Pad, ...]
    cause: Outage
    sensor: str  # its name, as its builder knows it


class PadsBack(Struct, frozen=True, tag=True):
    """These pads work again. An edge follows for each finger found on them."""

    pads: tuple[Pad, ...]


class Suspect(Struct, frozen=True, tag=True):
    """Something that people should look at, though play can go on.

    stuck: touched for very long. unstable: the chip keeps failing. no_irq: the GPIO library
    cannot watch a line, so the chip is polled.
    """

    pads: tuple[Pad, ...]
    cause: Literal["stuck", "unstable", "no_irq"]
    sensor: str  # its name, as its builder knows it


class Frames(Struct, frozen=True, tag=True):
    """Levels on their way to a trace, of pads that are read together and keep their own pace."""

    pads: tuple[Pad, ...]
    bare: tuple[int, ...]  # each pad's level with no finger, as far as it is known
    times: list[float]  # the middle of each frame's measurement, in seconds
    levels: list[tuple[int, ...]]  # a row for each time, a column for each pad
    learnt: bytes = b""  # what `touch` knew of these pads when the stretch began


Signal = Edge | Gap | Watched | PadsOut | PadsBack | Suspect

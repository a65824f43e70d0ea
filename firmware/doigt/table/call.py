"""The values that a call goes through. Each holds only what is known by then.

Armed → Struck → Counted → Judged → Disputed
"""

from typing import Literal

from msgspec import Struct

from doigt.referee.claim import ClaimWatch
from doigt.referee.pads import Pad
from doigt.referee.reading import Layout, Reading, pads_in
from doigt.referee.signals import Doubt
from doigt.referee.timing import Timing
from doigt.referee.watch import Watch
from doigt.table.match import Call, Ruling


class Armed(Struct, frozen=True):
    """The right fingers are at rest, and the instant is still to come."""

    at: float
    announcer: int | None  # None when the cards are the box's
    keyed: int | None
    layout: Layout
    timing: Timing

    @property
    def pads(self) -> tuple[Pad, ...]:
        return pads_in(self.layout)

    def read_as(self, reading: Reading | None) -> Call:
        if self.keyed is None:
            return Call(self.announcer, None, "claim", self.timing, reading)
        return Call(self.announcer, self.keyed, "key", self.timing, reading)


class Struck(Struct, frozen=True):
    """The instant of the call has come. From here on, commands wait for its verdict."""

    armed: Armed
    instant: float


class Counted(Struct, frozen=True):
    """The fingers are read, but the number may still have to be claimed or heard."""

    call: Call
    struck: Struck
    watch: Watch

    @property
    def known_at(self) -> float:
        """When the players knew the count: at once if everyone stayed, and the caller tapped."""
        return self.watch.taps_from or self.watch.complete_at


class Judged(Struct, frozen=True):
    """The verdict is given, and may be disputed until the next call is struck."""

    call: Call
    at: float
    doubt: Doubt | None = None
    counted: Counted | None = None  # None for a ruling, or a call that could not be counted
    claim: ClaimWatch | None = None  # nobody had claimed, but a slow claim still counts
    still: int = 0  # how many calls in a row, up to this one, nobody moved in


class Ruled(Struct, frozen=True):
    """A ruling, an undo or a removal, and who made it."""

    action: Ruling | Literal["undo", "leave"]
    by: int | None
    seat: int | None = None  # who was put out


class Disputed(Struct, frozen=True):
    """People have changed the game, or voted on it."""

    at: float
    standing: Judged | None  # the verdict that holds now; None after an undo or a departure
    ruled: Ruled | None = None
    overruled: Judged | None = None  # what an objection could bring back; None after a vote
    refused: tuple[str, ...] = ()  # what was voted down, and cannot be done again

"""What the players believe about the game, from the table and from each other."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto

from doigt.game.cards import highest_call
from doigt.referee.pads import SEATS


class Stage(Enum):
    DARK = auto()
    JOINING = auto()
    BETWEEN = auto()
    COUNTING = auto()
    VOTING = auto()
    SCORES = auto()


@dataclass
class SeenCall:
    """One call, as the people saw it."""

    beat: float
    caller: int
    number: int
    double: bool
    fingers: tuple[int, ...] = ()  # on each card, by eye
    all_stayed: bool = False  # with no count-in, so that the pads felt nothing
    told: tuple[int, ...] = ()  # by the table
    claimed_at: float | None = None  # when the caller began to tap
    honest: bool = True
    way: str = ""
    faulted: bool = False  # the table blamed the caller
    granted: bool = False
    judged: bool = False
    voted_on: bool = False


@dataclass
class Objection:
    at: float
    seat: int
    founded: bool


@dataclass
class Scene:
    note: Callable[[int | None, str], None]  # for the transcript: who does what
    stage: Stage = Stage.DARK
    seats: set[int] = field(default_factory=set)  # in the game
    caller: int = 0
    double: bool = False
    arguing: bool = False
    invited: int | None = None  # with no count-in: whose call is due, and knows it
    moved_on_at: float = 0.0  # when anything last happened
    shouts: list[SeenCall] = field(default_factory=list)
    objections: list[Objection] = field(default_factory=list)

    @property
    def both_pads(self) -> bool:
        return self.stage is not Stage.JOINING and (self.double or len(self.seats) == 2)

    @property
    def highest(self) -> int:
        return highest_call(len(self.seats), self.double)

    def after(self, seat: int) -> int:
        """The next player clockwise."""
        return min(self.seats or SEATS, key=lambda other: (other - seat - 1) % len(SEATS))

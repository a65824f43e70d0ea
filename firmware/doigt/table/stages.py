"""The part of the view that belongs to one phase of play."""

from enum import StrEnum
from typing import ClassVar, Literal

from msgspec import Struct

from doigt.referee.pads import Pad
from doigt.table.figures import Figures
from doigt.table.inputs import Cue, Offer
from doigt.table.match import Ruling

PauseReason = Literal["players", "sensor", "still"]  # still: nobody seems to be playing


class Phase(StrEnum):
    LOBBY = "lobby"
    ENROLLING = "enrolling"
    WAITING = "waiting"
    COUNT_IN = "count_in"
    ARMED = "armed"  # with no count-in: a lift would now make the call
    HOLD = "hold"  # from the instant to the count
    CLAIM = "claim"
    FINALE = "finale"  # the last call may still be disputed
    OVER = "over"
    PAUSED = "paused"
    MENU = "menu"
    CONFIRMING = "confirming"
    VOTE = "vote"
    ASLEEP = "asleep"
    OFF = "off"


class Stage(Struct, frozen=True):
    phase: ClassVar[Phase]


class Lobby(Stage, frozen=True):
    phase: ClassVar = Phase.LOBBY
    joined: tuple[int, ...] = ()
    known_voices: tuple[int, ...] = ()
    until: float | None = None  # when the game starts, if everyone keeps still


class Enrolling(Stage, frozen=True):
    phase: ClassVar = Phase.ENROLLING
    cue: Cue


class Waiting(Stage, frozen=True):
    phase: ClassVar = Phase.WAITING
    missing: tuple[int, ...] = ()  # seats short of a finger
    crowded: tuple[int, ...] = ()  # seats with a finger too many
    absent: tuple[int, ...] = ()  # the others may go on without them
    gone: tuple[int, ...] = ()  # those of the absent whose phone has dropped
    invited: bool = False  # with no count-in: it is all up to the caller, and about to be armed


class CountIn(Stage, frozen=True):
    phase: ClassVar = Phase.COUNT_IN
    beat: float
    ticks: tuple[float, ...]
    count_at: float


class Armed(Stage, frozen=True):
    phase: ClassVar = Phase.ARMED
    since: float


class Hold(Stage, frozen=True):
    phase: ClassVar = Phase.HOLD
    beat: float
    ticks: tuple[float, ...]
    count_at: float
    called: int | None  # a keyed number


class Claim(Stage, frozen=True):
    phase: ClassVar = Phase.CLAIM
    listening: bool  # the call may yet be heard, so nobody is asked to tap
    until: float


class Finale(Stage, frozen=True):
    phase: ClassVar = Phase.FINALE
    until: float | None = None


class Over(Stage, frozen=True):
    phase: ClassVar = Phase.OVER
    winners: tuple[int, ...]
    figures: tuple[Figures, ...] = ()
    joined: tuple[int, ...] = ()
    until: float | None = None  # when the next game starts, if everyone keeps still


class Paused(Stage, frozen=True):
    phase: ClassVar = Phase.PAUSED
    reason: PauseReason


class Menu(Stage, frozen=True):
    phase: ClassVar = Phase.MENU
    seat: int | None  # who steers it; None is the offer of a stored game, open to all
    items: tuple[Offer, ...]
    item: Offer


class Confirming(Stage, frozen=True):
    phase: ClassVar = Phase.CONFIRMING
    seat: int
    action: Offer
    pads: tuple[Pad, ...] = ()  # to hold
    let_go: bool = False


class Vote(Stage, frozen=True):
    phase: ClassVar = Phase.VOTE
    ruling: Ruling
    voters: tuple[int, ...] = ()
    votes: dict[int, bool] = {}
    contested: bool = False  # the ruling is already made, and the vote is on keeping it
    until: float | None = None


class Asleep(Stage, frozen=True):
    phase: ClassVar = Phase.ASLEEP


class Off(Stage, frozen=True):
    phase: ClassVar = Phase.OFF


Ticking = CountIn | Hold

"""What a table announces. No event gives away the deck, a secret call or a finger in a call."""

from typing import Literal

from msgspec import Struct

from doigt.game import Kind, Outcome, Source
from doigt.referee.pads import Pad
from doigt.referee.reading import Fault
from doigt.referee.signals import Doubt
from doigt.table.inputs import Request, VoiceAction
from doigt.table.match import Ruling
from doigt.table.stages import PauseReason
from doigt.table.view import SeatView

Wait = Literal[
    "finger",
    "crowded",
    "restless",
    "key",
    "call",  # with no count-in
    "absent",  # the others may go on without these seats
    "gone",  # the same, because their phones have dropped
    "alone",
    "starting",  # once every finger keeps still
    "rematch",
    "stored",
    "paused",
    "still",
    "sensor",
    "menu",
]


def _snake_case(name: str) -> str:
    return "".join(f"_{c.lower()}" if c.isupper() else c for c in name).lstrip("_")


class Event(Struct, frozen=True, tag_field="event", tag=_snake_case):
    pass


class Changed(Event, frozen=True):
    """Only the view changed: a finger while waiting, a name, an option."""


class Ready(Event, frozen=True):
    url: str | None


class Lobby(Event, frozen=True):
    pass


class Joined(Event, frozen=True):
    seat: int


class Started(Event, frozen=True):
    seats: tuple[int, ...]
    resumed: bool = False
    again: bool = False  # dealt again, for a latecomer or as a short game


class TooLate(Event, frozen=True):
    """This seat can join the next game."""

    seat: int
    name: str = ""


class Awaited(Event, frozen=True):
    """A reminder of what the table waits for. It is repeated while someone is there to hear."""

    why: Wait
    seats: tuple[int, ...] = ()


class ShortDeck(Event, frozen=True):
    players: int
    needed: int


class Round(Event, frozen=True):
    card: Kind


class Waiting(Event, frozen=True):
    announcer: int | None  # None when the cards are the box's
    pads: tuple[Pad, ...]


class BothDown(Event, frozen=True):
    seats: tuple[int, ...]


class CountIn(Event, frozen=True):
    """Three ticks `tempo_ms` apart lead to the beat; a tone then holds until `count_at`."""

    beat: float
    tempo_ms: int
    count_at: float


class Armed(Event, frozen=True):
    """With no count-in: a lift would now make a call."""

    announcer: int | None
    pads: tuple[Pad, ...]
    at: float


class Stopped(Event, frozen=True):
    """The call broke off, with nobody at fault. `seat` lifted, if anyone did."""

    seat: int | None = None


class Beat(Event, frozen=True):
    """The call is struck. With no count-in, nothing must show it: that would give a lift away."""

    call: int | None  # a keyed call, now to be called out
    at: float = 0.0
    count_at: float = 0.0


class Count(Event, frozen=True):
    counts: tuple[int, ...]
    lifts: dict[Pad, int]
    faults: tuple[Fault, ...]
    # Two players with the box: the device cannot tell one card from two, so it gives both.
    total: int | None = None
    beat: float = 0.0  # the instant of the call


class Unheard(Event, frozen=True):
    """The microphone did not make out this call, so it has to be claimed."""

    seat: int


class Claimed(Event, frozen=True):
    """The claim was felt. Its verdict follows within a second."""

    seat: int


class Verdict(Event, frozen=True):
    outcome: Outcome
    cards: tuple[int, ...]
    announcer: int
    call: int | None  # None too for a claimed double, unless its counts are the same
    card: Kind  # the one played for
    won: tuple[Source, ...]  # where each card won came from
    ruling: Ruling | None = None
    doubtful: bool = False  # replayed because the sensor could not be trusted
    doubt: Doubt | None = None
    by: int | None = None  # who made the ruling, or asked for it
    overturned: bool = False  # the ruling is taken back, and this is the verdict before it
    late: bool = False  # the ruling is only a slow claim


class Undone(Event, frozen=True):
    cards: tuple[int, ...]


class Left(Event, frozen=True):
    seat: int


class Returned(Event, frozen=True):
    """Someone who had left is back, with their cards."""

    seat: int


class Score(Event, frozen=True):
    """Someone asked for the score: of this game or, if `final`, of the last that ended."""

    seats: tuple[SeatView, ...]
    final: bool


class Paused(Event, frozen=True):
    reason: PauseReason


class GameOver(Event, frozen=True):
    winners: tuple[int, ...]
    cards: tuple[int, ...]
    names: tuple[str, ...] = ()  # of the winners, in the same order; empty for one who gave none


class MenuMoved(Event, frozen=True):
    """The menu opened, or shows another item or value: see the view."""


class HoldAsked(Event, frozen=True):
    """To confirm the action, this seat is to rest both fingers until `LetGo`."""

    seat: int
    action: str


class LetGo(Event, frozen=True):
    seat: int


class ConfirmationEnded(Event, frozen=True):
    """The confirmation was given, or cancelled."""

    action: str
    passed: bool


class Practised(Event, frozen=True):
    mean_ms: dict[int, int]  # from the beat, for each seat that lifted


class VoteOpened(Event, frozen=True):
    ruling: Ruling
    by: int | None = None  # who objected
    contested: bool = False  # the ruling is already made, and the vote is on keeping it


class VoteClosed(Event, frozen=True):
    result: Literal["yes", "no", "tie"]


class VoiceAsked(Event, frozen=True):
    seat: int
    action: VoiceAction


class Cued(Event, frozen=True):
    """The listener is learning this player's voice: they are to say the number on the beat."""

    seat: int
    number: int
    beat: float
    tempo_ms: int


class Asleep(Event, frozen=True):
    pass


class Requested(Event, frozen=True):
    request: Request


class PadTrouble(Event, frozen=True):
    pads: tuple[Pad, ...]
    cause: str  # that of a PadsOut or a Suspect
    sensor: str


class Notice(Event, frozen=True):
    message: str
    values: dict[str, str]

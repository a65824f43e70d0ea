"""All that a page may send. Anything else is malformed."""

import re
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct

from doigt.game import HIGHEST_BACK, MAX_PLAYERS
from doigt.table.inputs import VoiceAction
from doigt.table.options import LONGEST_NAME, LOUDEST, CallMode, CardMode, Length, Pace, Player

LARGEST_MESSAGE = 4096

Seat = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
Number = Annotated[int, Meta(ge=0, le=HIGHEST_BACK)]
Code = Annotated[str, Meta(max_length=32)]  # of a language
Time = Annotated[float, Meta(ge=0, le=1e12)]
Typed = Annotated[str, Meta(max_length=LONGEST_NAME)]

# Control characters, and those that reverse the text around them.
_UNSEEN = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def plain_name(typed: str) -> str:
    return " ".join(_UNSEEN.sub(" ", typed).split())


class Message(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=str.lower):
    pass


class Ping(Message, frozen=True):
    """Answered with the table's time; `sent` is on the page's clock, and comes back."""

    sent: Time


class Speak(Message, frozen=True):
    language: Code


class Sit(Message, frozen=True):
    """Only this page will call for the seat. None gives it up."""

    seat: Seat | None
    phone: Code = ""
    insist: bool = True  # even if another phone has it


class Join(Message, frozen=True):
    """Asks for any seat."""

    name: Typed
    phone: Code = ""


class Name(Message, frozen=True):
    seat: Seat
    name: Typed


class Play(Message, frozen=True):
    """Starts with the lobby's players."""


class Touch(Message, frozen=True):
    pad: Annotated[str, Meta(pattern=r"^[1-8][LR]\Z")]
    down: bool
    at: Time  # on the table's clock
    error: Time = 0.0  # how far off the page's idea of that clock may be


class Alive(Message, frozen=True):
    """Every touch up to this time has been sent."""

    at: Time


class Cancel(Message, frozen=True):
    """The page has lost track of its fingers."""


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    seat: Seat
    name: Typed = ""
    bot: str | None = None

    @property
    def player(self) -> Player:
        return Player(self.seat, plain_name(self.name), self.bot)


class Place(Message, frozen=True):
    """Fills one seat of the lobby, or frees it."""

    seat: Seat
    player: Entrant | None

    def __post_init__(self) -> None:
        if self.player and self.player.seat != self.seat:
            raise ValueError("a player in two seats")


class _Seating(Message, frozen=True):
    players: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_PLAYERS)]

    def __post_init__(self) -> None:
        if len({entrant.seat for entrant in self.players}) < len(self.players):
            raise ValueError("two players in one seat")


class Roster(_Seating, frozen=True):
    pass


class Start(_Seating, frozen=True):
    pass


class Learn(Message, frozen=True):
    lesson: Literal["tutorial", "practice"]
    player: Entrant


class Configure(Message, frozen=True):
    lang: Code | None = None
    timing: Literal["family", "strict", "expert"] | None = None
    tempo: Annotated[int, Meta(ge=300, le=1500)] | None = None
    calls: CallMode | None = None
    cards: CardMode | None = None
    volume: Annotated[int, Meta(ge=0, le=LOUDEST)] | None = None
    pace: Pace | None = None
    length: Length | None = None


class Key(Message, frozen=True):
    seat: Seat
    number: Number | None


class Voice(Message, frozen=True):
    seat: Seat
    action: VoiceAction


class Do(Message, frozen=True):
    action: str  # one of the view's; any other is ignored
    seat: Seat | None = None
    number: Number | None = None


Order = Roster | Start | Learn | Configure | Key | Voice | Do
AboutSeats = Sit | Join | Name | Place | Play
Incoming = Ping | Speak | AboutSeats | Touch | Alive | Cancel | Order

_decoder: msgspec.json.Decoder[Incoming] = msgspec.json.Decoder(Incoming)


def decode(text: str) -> Incoming | None:
    """None if it is malformed."""
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None

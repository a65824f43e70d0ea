"""All that a page may send. Anything else is malformed."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

from doigt.game import HIGHEST_BACK, MAX_PLAYERS
from doigt.table.inputs import VoiceAction
from doigt.table.options import LONGEST_NAME, checked

Seat = Annotated[int, Meta(ge=1, le=MAX_PLAYERS)]
Number = Annotated[int, Meta(ge=0, le=HIGHEST_BACK)]
Code = Annotated[str, Meta(max_length=32)]  # of a language, or a phone
Time = Annotated[float, Meta(ge=0, le=1e12)]
Typed = Annotated[str, Meta(max_length=LONGEST_NAME)]


class Message(Struct, frozen=True, forbid_unknown_fields=True, tag_field="type", tag=str.lower):
    pass


class Ping(Message, frozen=True):
    """Answered with the table's time; `sent` is on the page's clock, and comes back."""

    sent: Time


class Speak(Message, frozen=True):
    language: Code


class Use(Message, frozen=True):
    """What a page with no seat is for. A guest is about to ask for one."""

    role: Literal["table", "scoreboard", "guest"]


class Join(Message, frozen=True):
    """Asks for any seat that is not in use, or comes back to the one that it had."""

    phone: Code
    name: Typed
    seat: Seat | None = None


class Sit(Message, frozen=True):
    """Takes this player's seat, even from another phone."""

    phone: Code
    seat: Seat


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
    """The page is awake, and has sent every touch that its browser has given it by this time."""

    at: Time
    moves: int = 0  # how many that makes, on this connection


class Cancel(Message, frozen=True):
    """The page has lost track of its fingers."""


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    seat: Seat
    name: Typed = ""
    bot: str | None = None


class Place(Message, frozen=True):
    """Fills one seat of the lobby, or frees it."""

    seat: Seat
    player: Entrant | None


class Suggest(Message, frozen=True):
    """Players for an empty lobby. They give way when a phone comes."""

    players: Annotated[tuple[Entrant, ...], Meta(max_length=MAX_PLAYERS)]


class Learn(Message, frozen=True):
    lesson: Literal["tutorial", "practice"]
    player: Entrant


class Choose(Message, frozen=True):
    """Sets options by their names. With none, it only wakes the table."""

    changes: dict[str, Any] = {}
    guessed: bool = False  # by the page, so that it is not saved

    def __post_init__(self) -> None:
        checked(self.changes)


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


ForTheTable = Learn | Choose | Key | Voice | Do
AboutFingers = Touch | Alive | Cancel
AboutPhones = Use | Join | Sit
AboutPlayers = Name | Place | Suggest | Play
Incoming = Ping | Speak | AboutFingers | AboutPhones | AboutPlayers | ForTheTable

_decoder: msgspec.json.Decoder[Incoming] = msgspec.json.Decoder(Incoming)


def decode(text: str) -> Incoming | None:
    """None if it is malformed."""
    try:
        return _decoder.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None

"""What a table can be told. An input that does not apply at the moment is ignored."""

from enum import StrEnum
from typing import Any, Literal

from msgspec import Struct

from doigt.game import Cards
from doigt.referee.pads import Pad
from doigt.referee.signals import Signal
from doigt.table.match import Match
from doigt.table.options import CardMode, Lasting, Player

HEARD_WITHIN_SECONDS = 2.0  # from the beat, the longest wait for the listener's answer

VoiceAction = Literal["enrol", "forget"]


class Request(StrEnum):
    """The actions that the table only passes on, for another part to carry out."""

    HELP = "help"
    RULES = "rules"
    RECALIBRATE = "recalibrate"
    SKIP_ENROLMENT = "skip"
    TEST_PADS = "test_pads"
    SHUT_DOWN = "shut_down"


class Command(Struct, frozen=True):
    """Something that a person asked for."""


class Offer(Struct, frozen=True):
    """An action, as the menu, the terminal and the page show it."""

    name: str
    label: str  # untranslated
    key: str = ""  # in a terminal
    # The page lists commands in its menu, and rulings under the photo finish. An answer or a
    # setting has a place of its own there.
    kind: Literal["command", "ruling", "answer", "setting"] = "answer"
    # "by_touch": only on a phone, where a stray touch is likely. "in_a_game" never reaches a view,
    # which has "always" while a game is played, and "by_touch" otherwise.
    confirm: Literal["never", "by_touch", "in_a_game", "always"] = "never"
    by_touch: bool = False  # a line of the touch menu
    for_a_seat: bool = False
    seat: int | None = None  # in the touch menu's list of seats


class Do(Command, frozen=True):
    """One of the view's actions, by its name."""

    action: str
    seat: int | None = None
    number: int | None = None
    by: int | None = None  # the seat whose phone asks


class Choose(Command, frozen=True):
    """Sets options, by their names."""

    changes: dict[str, Any]
    lasting: Lasting = "saved"


class Roster(Command, frozen=True):
    """Names for those who will join by touch, and the bots that will join them."""

    players: tuple[Player, ...]


class Start(Command, frozen=True):
    players: tuple[Player, ...]
    first: int | None = None  # by default the lowest seat
    deck: Cards | None = None  # dealt as it is; by default the table shuffles its own
    cards: CardMode | None = None  # for this game alone; "box" may have a single player
    practice: bool = False
    open: bool = False  # latecomers are dealt in until the first verdict
    scripted: bool = False  # every call stands, even if no finger moves
    again: bool = False  # the same game is dealt again, before its first verdict
    teaching: bool = False
    drill: int = 0  # with the box: back to the lobby after so many beats


class Rename(Command, frozen=True):
    seat: int
    name: str


class Restore(Command, frozen=True):
    """Goes on with a stored game, at once or if the players want to."""

    match: Match
    ask: bool = False


class Recall(Command, frozen=True):
    """A stored game that was left for the lobby, which the menu can go back to."""

    match: Match


class Key(Command, frozen=True):
    """The announcer's secret number. Any way of calling accepts it, and `key` waits for it."""

    seat: int
    number: int | None  # None takes it back


class ComeBack(Command, frozen=True):
    """Gives someone who has left their seat and their cards again."""

    seat: int


class AskVoice(Command, frozen=True):
    """In the lobby: asks the listener to learn this player's voice, or to forget it."""

    seat: int
    action: VoiceAction


class Interrupt(Command, frozen=True):
    """A touch screen lost track of these fingers, and nobody is blamed.

    Before the beat the count-in stops. After it they stay as they were until the count.
    """

    pads: tuple[Pad, ...]


class Heard(Struct, frozen=True):
    """The listener's answer for the call on this beat; `number` is None when it is unsure."""

    beat: float
    number: int | None
    onset_ms: int | None = None


class Cue(Struct, frozen=True):
    """Enrolment: this player is to say this number on this beat."""

    seat: int
    number: int
    beat: float
    done: int = 0
    total: int = 0
    again: bool = False  # the last count could not be followed
    ticks: tuple[float, ...] = ()  # every beep of the count


class EndCues(Struct, frozen=True):
    pass


class KnownVoices(Struct, frozen=True):
    """The seats of the lobby whose voices the listener knows."""

    seats: tuple[int, ...]


class Busy(Struct, frozen=True):
    """The device is speaking until this time. A claim has its two seconds from then."""

    until: float
    holds: bool = True  # no call is armed meanwhile


class Remote(Struct, frozen=True):
    """All the seats that are played from a phone, and so need no working pads."""

    seats: tuple[int, ...]
    gone: tuple[int, ...] = ()  # those of them whose phone has dropped
    waiting: tuple[Player, ...] = ()  # phones that have a seat in the next game


class Lead(Struct, frozen=True):
    """An output needs this many seconds' notice of the count-in's first tick."""

    seconds: float


class Tell(Struct, frozen=True):
    """A warning for the players: an untranslated message, and the values of its fields."""

    message: str
    values: dict[str, str] = {}


Input = Signal | Command | Heard | Cue | EndCues | KnownVoices | Busy | Remote | Lead | Tell

"""All that anyone at the table may know, at one moment."""

from enum import StrEnum
from typing import Literal

from msgspec import Struct

from doigt.game import Kind, Outcome
from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt
from doigt.table.events import PauseReason
from doigt.table.figures import Figures
from doigt.table.inputs import Cue
from doigt.table.match import Call, Ruling
from doigt.table.options import Options


class Phase(StrEnum):
    LOBBY = "lobby"
    ENROLLING = "enrolling"
    WAITING = "waiting"
    COUNT_IN = "count_in"
    HOLD = "hold"  # from the beat to the count
    CLAIM = "claim"
    FINALE = "finale"  # the last call may still be disputed
    OVER = "over"
    PAUSED = "paused"
    MENU = "menu"
    CONFIRMING = "confirming"
    VOTE = "vote"
    ASLEEP = "asleep"
    OFF = "off"


SECRET = (Phase.COUNT_IN, Phase.HOLD)
IN_A_CALL = (*SECRET, Phase.CLAIM)
CUED_FROM = (Phase.LOBBY, Phase.WAITING, Phase.COUNT_IN, Phase.ENROLLING)  # a cue is heeded


class Offer(Struct, frozen=True):
    """An action, as presenters know it."""

    name: str
    label: str  # untranslated
    key: str = ""  # in a terminal
    # The page lists commands in its menu, and rulings under the photo finish. An answer or a
    # setting has a place of its own there. By touch, a ruling is put to the vote.
    kind: Literal["command", "ruling", "answer", "setting"] = "command"
    # A stray tap is likelier than a stray click. The view gives "in_a_game" as one of the others.
    confirm: Literal["never", "by_touch", "in_a_game", "always"] = "never"
    by_touch: bool = True  # a line of the touch menu
    for_a_seat: bool = False


class MenuView(Struct, frozen=True):
    seat: int | None  # who steers it; None is the offer of a stored game, open to all
    items: tuple[Offer, ...]
    item: Offer


class VoteView(Struct, frozen=True):
    ruling: Ruling
    voters: tuple[int, ...]
    votes: dict[int, bool]
    contested: bool = False


class ProofView(Struct, frozen=True):
    seat: int
    action: Offer
    pads: tuple[Pad, ...]  # to hold
    step: int = 0
    steps: int = 3
    let_go: bool = False


class Ruled(Struct, frozen=True):
    ruling: Ruling
    by: int | None


class SeatView(Struct, frozen=True):
    seat: int
    name: str
    bot: str | None
    cards: int = 0
    top: str | None = None  # "0" to "8", or "+"


class View(Struct, frozen=True, kw_only=True):
    phase: Phase
    options: Options
    seats: tuple[SeatView, ...]  # in the lobby: the roster, and whoever rests a finger
    down: tuple[Pad, ...]  # frozen from the count-in to the count
    out: tuple[Pad, ...]  # pads that cannot be read
    box: bool = False  # the device holds no cards: no announcer and no verdict
    practice: bool = False
    begun: bool = False  # there is a game, even if it is over
    in_a_call: bool = False  # from the first tick to the verdict
    secret: bool = False  # from the first tick to the count: no finger may be given away
    actions: tuple[Offer, ...] = ()  # those allowed now
    departed: tuple[SeatView, ...] = ()
    teaching: bool = False
    drill: int = 0  # beats of practice to come
    one_finger: bool = False  # in a double, a person's one finger counts on both cards
    trying: bool = False  # the options are only being tried, and must not be saved

    card: Kind | None = None
    second: str | None = None  # the back of a double's second card
    draw_size: int = 0
    draw_top: str | None = None
    announcer: int | None = None
    highest_call: int = 0
    keyed: bool = False

    last: Call | None = None  # the photo finish
    outcome: Outcome | None = None  # of `last`, once it is judged
    rulings: tuple[Ruling, ...] = ()
    can_undo: bool = False
    said: int | None = None  # the number called in `last`, where it is known
    doubt: Doubt | None = None
    ruled: Ruled | None = None
    can_object: bool = False

    # The rest belongs to single phases.
    joined: tuple[int, ...] = ()
    known_voices: tuple[int, ...] = ()
    pads: tuple[Pad, ...] = ()  # in play, or wanted
    missing: tuple[int, ...] = ()
    crowded: tuple[int, ...] = ()
    absent: tuple[int, ...] = ()
    agreed: tuple[int, ...] = ()  # to go on without them
    beat: float | None = None
    ticks: tuple[float, ...] = ()  # that lead to the beat
    listening: bool = False  # the call may yet be heard, so nobody is asked to tap
    called: int | None = None  # a keyed call, from the beat on
    until: float | None = None  # when the lobby, claim, finale or vote runs out
    paused: PauseReason | None = None
    menu: MenuView | None = None
    vote: VoteView | None = None
    proof: ProofView | None = None
    cue: Cue | None = None
    winners: tuple[int, ...] = ()
    figures: tuple[Figures, ...] = ()

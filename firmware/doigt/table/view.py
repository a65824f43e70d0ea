"""All that anyone at the table may know, at one moment."""

from msgspec import Struct

from doigt.game import Kind, Outcome
from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt
from doigt.referee.timing import Timing
from doigt.table.call import Ruled
from doigt.table.inputs import Offer
from doigt.table.match import Call
from doigt.table.options import Options
from doigt.table.stages import Phase as Phase
from doigt.table.stages import Stage

SECRET = (Phase.COUNT_IN, Phase.ARMED, Phase.HOLD)  # no finger may be given away
STRUCK = (Phase.HOLD, Phase.CLAIM)  # from the instant of a call to its verdict
IN_A_CALL = (Phase.COUNT_IN, *STRUCK)
# In these, the listener may ask a player to count aloud, so as to learn their voice.
CUED_FROM = (Phase.LOBBY, Phase.WAITING, Phase.COUNT_IN, Phase.ARMED, Phase.ENROLLING)


class SeatView(Struct, frozen=True):
    seat: int
    name: str
    bot: str | None
    cards: int = 0
    top: str | None = None  # "0" to "8", or "+"


class View(Struct, frozen=True, kw_only=True):
    stage: Stage
    options: Options
    timing: Timing  # of the call that is under way, or else of the next
    actions: tuple[Offer, ...] = ()  # those allowed now

    seats: tuple[SeatView, ...]  # in the lobby: the roster, and whoever rests a finger
    departed: tuple[SeatView, ...] = ()
    pads: tuple[Pad, ...] = ()  # in play, or wanted
    down: tuple[Pad, ...] = ()  # frozen while the phase is secret
    out: tuple[Pad, ...] = ()  # pads that cannot be read

    begun: bool = False  # there is a game, even if it is over
    box: bool = False  # the device holds no cards: no announcer and no verdict
    practice: bool = False
    teaching: bool = False
    drill: int = 0  # beats of practice to come
    one_finger: bool = False  # in a double, a person's one finger counts on both cards

    card: Kind | None = None
    second: str | None = None  # the back of a double's second card
    draw_size: int = 0
    draw_top: str | None = None
    announcer: int | None = None
    highest_call: int = 0
    keyed: bool = False

    last: Call | None = None  # the last call that was counted
    outcome: Outcome | None = None  # of `last`, once it is judged
    said: int | None = None  # the number called in `last`, where it is known
    doubt: Doubt | None = None
    ruled: Ruled | None = None
    can_object: bool = False
    can_undo: bool = False

    @property
    def phase(self) -> Phase:
        return self.stage.phase

    @property
    def in_a_call(self) -> bool:
        return self.phase in IN_A_CALL

    @property
    def secret(self) -> bool:
        return self.phase in SECRET

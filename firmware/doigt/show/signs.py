"""What each pad's light has to say. `lights` says it in colour, and `seat_lights` by rhythm."""

from enum import IntEnum, auto
from math import inf

from doigt.game import Outcome
from doigt.referee.pads import ALL_PADS, SEATS, Pad, pads_of, seat_of
from doigt.referee.reading import Reading
from doigt.show.prompts import left_to_the_caller
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import View

_TICK_SECONDS = 0.12
_COUNT_SECONDS = 1.8  # for which the count stays up once it is judged
_HIT_SECONDS = 1.0


class Sign(IntEnum):
    """From the least urgent to the most, for a seat that has one light."""

    READY = auto()
    DOWN = auto()  # counted
    FREE = auto()
    BOT = auto()
    PAUSED = auto()
    NO = auto()
    YES = auto()
    JOINED = auto()
    STEERING = auto()
    NEXT_CALLER = auto()  # with no count-in, until the table is armed
    CALLER = auto()
    CALLING = auto()
    TO_HOLD = auto()
    TO_VOTE = auto()
    TO_TAP = auto()
    AWAITED = auto()
    CALLER_AWAITED = auto()
    CROWDED = auto()
    EARLY = auto()
    LATE = auto()
    RETURNED = auto()
    BROKEN = auto()
    ROBBED = auto()
    CLAIMED = auto()
    SCORER = auto()
    WINNER = auto()
    TICK = auto()
    CALLERS_TICK = auto()
    HOLD = auto()


Signs = dict[Pad, Sign]


def _seats(sign: Sign, *seats: int | None) -> Signs:
    return {pad: sign for seat in seats if seat for pad in pads_of(seat)}


class Signboard:
    def __init__(self) -> None:
        self._view: View | None = None
        self._counted = False
        self._news: Signs = {}
        self._count_until = -inf
        self._news_until: float | None = -inf

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        if isinstance(event, events.Count):
            self._counted, self._news = True, {}
        elif isinstance(event, events.Claimed):
            self._news, self._news_until = _seats(Sign.CLAIMED, event.seat), None
        elif isinstance(event, events.Verdict):
            robbed = [source for source in event.won if isinstance(source, int)]
            scorer = event.announcer if event.outcome is Outcome.HIT else None
            self._news = _seats(Sign.SCORER, scorer) | _seats(Sign.ROBBED, *robbed)
            self._news_until = None

    def signs(self, now: float) -> tuple[Signs, float]:
        """Also when they next change of their own accord."""
        if self._counted:
            self._counted, self._count_until = False, now + _COUNT_SECONDS
        if self._news_until is None:
            self._news_until = now + _HIT_SECONDS
        signs, changes = self._signs(self._view, now) if self._view else ({}, [])
        return signs, min((at for at in changes if at > now), default=inf)

    def _signs(self, view: View, now: float) -> tuple[Signs, list[float]]:
        reading = view.last.reading if view.last else None
        if left_to_the_caller(view):
            return dict.fromkeys(view.pads, Sign.READY) | _seats(Sign.CALLING, *_callers(view)), []
        match stage := view.stage:
            case stages.CountIn() | stages.Hold():
                return _counting_in(view.pads, view.announcer, stage.ticks, stage.beat, now)
            case stages.Enrolling():
                return _counting_in((), stage.cue.seat, stage.cue.ticks, inf, now)
            case stages.Claim() if reading:
                caller = Sign.CALLING if stage.listening else Sign.TO_TAP
                return _seats(caller, view.announcer) | _photo_finish(reading) | self._news, []
            case stages.Waiting():
                signs = _waiting(view, stage)
            case stages.Finale():
                signs = _seats(Sign.FREE, *(seat.seat for seat in view.seats))
            case _:
                return _at_rest(view), []
        signs = _photo_finish(reading) if reading and now < self._count_until else signs
        news_until = self._news_until or -inf
        return signs | (self._news if now < news_until else {}), [self._count_until, news_until]


def _counting_in(
    pads: tuple[Pad, ...], caller: int | None, ticks: tuple[float, ...], beat: float, now: float
) -> tuple[Signs, list[float]]:
    flashes = [(at, at + _TICK_SECONDS) for at in ticks]
    others, own = Sign.READY, Sign.CALLING
    if now >= beat:
        others = own = Sign.HOLD
    elif any(start <= now < end for start, end in flashes):
        others, own = Sign.TICK, Sign.CALLERS_TICK
    signs = dict.fromkeys(pads, others) | _seats(own, caller)
    return signs, [beat, *(at for flash in flashes for at in flash)]


def _callers(view: View) -> list[int]:
    """With the box's cards the table does not know whose call it is."""
    return [seat.seat for seat in view.seats if view.announcer in (None, seat.seat)]


def _photo_finish(reading: Reading) -> Signs:
    faults = {fault.pad: Sign[fault.kind.upper()] for fault in reading.faults}
    return dict.fromkeys(reading.down, Sign.DOWN) | faults


def _waiting(view: View, waiting: stages.Waiting) -> Signs:
    signs = {pad: Sign.READY for pad in view.pads if pad in view.down}
    signs |= _seats(
        Sign.CALLER if view.timing.start == "beat" else Sign.NEXT_CALLER, view.announcer
    )
    for seat in waiting.missing:
        awaited = Sign.CALLER_AWAITED if seat == view.announcer else Sign.AWAITED
        signs |= {pad: awaited for pad in pads_of(seat) if pad not in view.down}
    return signs | _seats(Sign.CROWDED, *waiting.crowded)


def _at_rest(view: View) -> Signs:
    signs: Signs = {}
    match stage := view.stage:
        case stages.Lobby():
            signs = _seats(Sign.FREE, *(s for s in SEATS if not set(pads_of(s)) & set(view.out)))
            signs |= _seats(Sign.JOINED, *stage.joined)
            signs |= _seats(Sign.BOT, *(seat.seat for seat in view.seats if seat.bot))
        case stages.Confirming(let_go=False):
            signs = dict.fromkeys(stage.pads, Sign.TO_HOLD)
        case stages.Paused():
            for pad in (pad for seat in view.seats for pad in pads_of(seat.seat)):
                signs[pad] = Sign.BROKEN if pad in view.out else Sign.PAUSED
        case stages.Menu():
            signs = {pad: Sign.STEERING for pad in ALL_PADS if stage.seat in (None, seat_of(pad))}
        case stages.Vote():
            signs = _seats(Sign.TO_VOTE, *(s for s in stage.voters if s not in stage.votes))
            for seat, vote in stage.votes.items():
                signs[pads_of(seat)[vote]] = Sign.YES if vote else Sign.NO
        case stages.Over():
            signs = _seats(Sign.WINNER, *stage.winners) | _seats(Sign.JOINED, *stage.joined)
    return signs

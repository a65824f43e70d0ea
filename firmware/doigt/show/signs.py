"""Which sign each pad's light shows. `lights` and `seat_lights` light them."""

from math import inf

from doigt.game import Outcome
from doigt.referee.pads import SEATS, Pad, pads_of
from doigt.referee.reading import Reading
from doigt.runtime.ports import Output
from doigt.show import looks
from doigt.show.looks import Sign
from doigt.show.prompts import left_to_the_caller
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import View

_TICK_SECONDS = 0.12
_COUNT_SECONDS = 1.8  # for which the count stays up once it is judged
_HIT_SECONDS = 1.0


Signs = dict[Pad, Sign]


def _seats(sign: Sign, *seats: int | None) -> Signs:
    return {pad: sign for seat in seats if seat for pad in pads_of(seat)}


class Signboard(Output):
    def __init__(self) -> None:
        self._view: View | None = None
        self._counted = False
        self._news: Signs = {}
        self._count_until = -inf
        self._news_until: float | None = -inf  # None until the news is first shown

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        if isinstance(event, events.Count):
            self._counted, self._news = True, {}
        elif isinstance(event, events.Claimed):
            self._news, self._news_until = _seats(looks.CLAIMED, event.seat), None
        elif isinstance(event, events.Verdict):
            robbed = [source for source in event.won if isinstance(source, int)]
            scorer = event.announcer if event.outcome is Outcome.HIT else None
            self._news = _seats(looks.SCORER, scorer) | _seats(looks.ROBBED, *robbed)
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
            calling = _seats(looks.CALLING, *_callers(view))
            return dict.fromkeys(view.pads, looks.READY) | calling, []
        match stage := view.stage:
            case stages.CountIn() | stages.Hold():
                return _counting_in(view.pads, view.announcer, stage.ticks, stage.beat, now)
            case stages.Enrolling():
                return _counting_in((), stage.cue.seat, stage.cue.ticks, inf, now)
            case stages.Claim() if reading:
                caller = looks.CALLING if stage.listening else looks.TO_TAP
                return _seats(caller, view.announcer) | _photo_finish(reading) | self._news, []
            case stages.Waiting():
                signs = _waiting(view, stage)
            case stages.Finale():
                signs = _seats(looks.FREE, *(seat.seat for seat in view.seats))
            case _:
                return _at_rest(view), []
        signs = _photo_finish(reading) if reading and now < self._count_until else signs
        news_until = self._news_until or -inf
        return signs | (self._news if now < news_until else {}), [self._count_until, news_until]


def _counting_in(
    pads: tuple[Pad, ...], caller: int | None, ticks: tuple[float, ...], beat: float, now: float
) -> tuple[Signs, list[float]]:
    flashes = [(at, at + _TICK_SECONDS) for at in ticks]
    others, own = looks.READY, looks.CALLING
    if now >= beat:
        others = own = looks.HOLD
    elif any(start <= now < end for start, end in flashes):
        others, own = looks.TICK, looks.CALLERS_TICK
    signs = dict.fromkeys(pads, others) | _seats(own, caller)
    return signs, [beat, *(at for flash in flashes for at in flash)]


def _callers(view: View) -> list[int]:
    """With the box's cards the table does not know whose call it is."""
    return [seat.seat for seat in view.seats if view.announcer in (None, seat.seat)]


def _photo_finish(reading: Reading) -> Signs:
    faults = {fault.pad: looks.FAULTS[fault.kind] for fault in reading.faults}
    return dict.fromkeys(reading.down, looks.COUNTED) | faults


def _waiting(view: View, waiting: stages.Waiting) -> Signs:
    signs = {pad: looks.READY for pad in view.pads if pad in view.down}
    caller = looks.CALLER if view.timing.start == "beat" else looks.NEXT_CALLER
    signs |= _seats(caller, view.announcer)
    for seat in waiting.missing:
        awaited = looks.CALLER_AWAITED if seat == view.announcer else looks.AWAITED
        signs |= {pad: awaited for pad in pads_of(seat) if pad not in view.down}
    return signs | _seats(looks.CROWDED, *waiting.crowded)


def _at_rest(view: View) -> Signs:
    signs: Signs = {}
    match stage := view.stage:
        case stages.Lobby():
            signs = _seats(looks.FREE, *(s for s in SEATS if not set(pads_of(s)) & set(view.out)))
            signs |= _seats(looks.JOINED, *stage.joined)
            signs |= _seats(looks.BOT, *(seat.seat for seat in view.seats if seat.bot))
        case stages.Confirming(let_go=False):
            signs = dict.fromkeys(stage.pads, looks.TO_HOLD)
        case stages.Paused():
            for pad in (pad for seat in view.seats for pad in pads_of(seat.seat)):
                signs[pad] = looks.BROKEN if pad in view.out else looks.PAUSED
        case stages.Menu():
            signs = _seats(looks.IN_THE_MENU, *([stage.seat] if stage.seat else SEATS))
        case stages.Vote():
            signs = _seats(looks.TO_VOTE, *(s for s in stage.voters if s not in stage.votes))
            for seat, vote in stage.votes.items():
                signs[pads_of(seat)[vote]] = looks.YES if vote else looks.NO
        case stages.Over():
            signs = _seats(looks.WINNER, *stage.winners) | _seats(looks.JOINED, *stage.joined)
    return signs

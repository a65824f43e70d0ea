"""What each pad's LED does. Every meaning has a rhythm of its own as well as a colour."""

from math import inf

from doigt.board.parts.leds import DARK, Colour, Leds
from doigt.game import Outcome
from doigt.language import N_
from doigt.referee.pads import ALL_PADS, SEATS, Pad, is_right, pads_of, seat_of
from doigt.referee.reading import Reading
from doigt.runtime.ports import Output
from doigt.table import events
from doigt.table.events import Event
from doigt.table.view import Phase, View

WHITE, FAINT = (110, 110, 110), (14, 14, 14)
GREEN, DIM_GREEN = (0, 150, 20), (0, 40, 5)
BLUE, DIM_BLUE = (0, 50, 220), (0, 12, 60)
AMBER, GOLD = (170, 70, 0), (220, 150, 0)
RED, VIOLET = (200, 0, 0), (130, 0, 170)

Look = tuple[tuple[Colour, float], ...]  # colours in turn, each for so many seconds, for ever
Looks = dict[Pad, Look]


def steady(colour: Colour) -> Look:
    return ((colour, inf),)


def _flashes(colour: Colour, times: int, between: Colour = DARK) -> Look:
    return (*((colour, 0.1), (between, 0.1)) * times, (between, 1 - 0.2 * times))


FREE: Look = ((FAINT, 0.25), (DARK, 1.75))
CALLER = _flashes(BLUE, 2, between=DIM_BLUE)
AWAITED: Look = ((AMBER, 0.5), (DARK, 0.5))
CALLER_AWAITED: Look = ((AMBER, 0.5), (BLUE, 0.1), (DARK, 0.1), (BLUE, 0.1), (DARK, 0.2))
PAUSED: Look = ((DIM_BLUE, 1.0), (DARK, 1.0))
BROKEN = _flashes(RED, 3)
FAULTS: dict[str, Look] = {
    "early": ((RED, 0.125), (DARK, 0.125)),
    "late": ((VIOLET, 0.8), (DARK, 0.2)),
    "returned": _flashes(AMBER, 2),
}

_TICK_SECONDS = 0.12
_COUNT_SECONDS = 1.8  # for which the count stays up once it is judged
_HIT_SECONDS = 1.0


def _to_and_fro(seat: int, left: Colour, right: Colour, seconds: float) -> Looks:
    looks = ((left, seconds), (DARK, seconds)), ((DARK, seconds), (right, seconds))
    return dict(zip(pads_of(seat), looks, strict=True))


def _seat(seat: int | None, look: Look) -> Looks:
    return dict.fromkeys(pads_of(seat), look) if seat else {}


def _shown(look: Look, now: float) -> tuple[Colour, float]:
    """The colour now, and when it next changes. All looks keep step with the clock."""
    period = sum(seconds for _colour, seconds in look)
    if period == inf:
        return look[0][0], inf
    into = (now + 1e-6) % period  # never a hair before the change that woke us
    for colour, seconds in look:
        into -= seconds
        if into < 0:
            return colour, now + 1e-6 - into
    return look[0][0], now + look[0][1]


class Lights(Output):
    name = N_("the lights")

    def __init__(self, leds: Leds) -> None:
        self._leds = leds
        self._view: View | None = None
        self._lit: dict[Pad, Colour] = {}
        self._counted = False
        self._scorer: int | None = None
        self._count_until = -inf
        self._hit_until: float | None = -inf

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        if isinstance(event, events.Count):
            self._counted = True
        elif isinstance(event, events.Verdict):
            self._scorer = event.announcer if event.outcome is Outcome.HIT else None
            self._hit_until = None

    def tick(self, now: float) -> float | None:
        if self._view is None:
            return None
        if self._counted:
            self._counted, self._count_until = False, now + _COUNT_SECONDS
        if self._hit_until is None:
            self._hit_until = now + _HIT_SECONDS
        looks, changes = self._looks(self._view, now)
        shown = {pad: _shown(look, now) for pad, look in looks.items()}
        lit = {pad: colour for pad, (colour, _until) in shown.items()}
        if lit != self._lit:
            self._lit = lit
            self._leds.show(lit)
        due = min([inf, *(at for at in changes if at > now), *(at for _c, at in shown.values())])
        return None if due == inf else due

    def close(self) -> None:
        self._leds.close()

    def _looks(self, view: View, now: float) -> tuple[Looks, list[float]]:
        """Also the times at which they change of their own accord."""
        if view.beat is not None:
            return _counting_in(view, view.beat, now)
        reading = view.last.reading if view.last else None
        if view.phase is Phase.CLAIM and reading:
            return _seat(view.announcer, CALLER) | _photo_finish(reading), []
        if view.phase not in (Phase.WAITING, Phase.FINALE):
            return _at_rest(view), []
        looks = _photo_finish(reading) if reading and now < self._count_until else _waiting(view)
        hit_until = self._hit_until or -inf
        if self._scorer and now < hit_until:
            looks |= _to_and_fro(self._scorer, GREEN, GREEN, 0.125)
        return looks, [self._count_until, hit_until]


def _counting_in(view: View, beat: float, now: float) -> tuple[Looks, list[float]]:
    timing = view.options.timing
    flashes = [(at, at + _TICK_SECONDS) for at in view.ticks]
    # A call's hold ends with the count; a cue has none.
    flashes.append((beat, beat + timing.ends / 1000 if view.cue else inf))
    caller = view.cue.seat if view.cue else view.announcer
    looks = dict.fromkeys(view.pads, steady(DIM_GREEN)) | _seat(caller, steady(BLUE))
    if any(start <= now < end for start, end in flashes):
        looks = dict.fromkeys(looks, steady(WHITE))
    return looks, [at for flash in flashes for at in flash]


def _photo_finish(reading: Reading) -> Looks:
    faults = {fault.pad: FAULTS[fault.kind] for fault in reading.faults}
    return dict.fromkeys(reading.down, steady(GREEN)) | faults


def _waiting(view: View) -> Looks:
    if view.phase is Phase.FINALE:
        return {pad: FREE for seat in view.seats for pad in pads_of(seat.seat)}
    looks = {pad: steady(DIM_GREEN) for pad in view.pads if pad in view.down}
    looks |= _seat(view.announcer, CALLER)
    for seat in view.missing:
        empty = [pad for pad in pads_of(seat) if pad not in view.down]
        looks |= dict.fromkeys(empty, CALLER_AWAITED if seat == view.announcer else AWAITED)
    for seat in view.crowded:
        looks |= _to_and_fro(seat, AMBER, AMBER, 0.25)
    return looks


def _at_rest(view: View) -> Looks:
    looks: Looks = {}
    if view.phase is Phase.LOBBY:
        bots = [seat.seat for seat in view.seats if seat.bot]
        for seat in SEATS:
            if seat in view.joined or seat in bots:
                looks |= _seat(seat, steady(DIM_BLUE if seat in bots else GREEN))
            elif not set(pads_of(seat)) & set(view.out):
                looks |= _seat(seat, FREE)
    elif view.paused:
        for pad in (pad for seat in view.seats for pad in pads_of(seat.seat)):
            looks[pad] = BROKEN if pad in view.out else PAUSED
    elif view.menu:
        choose = FAULTS["early"] if view.menu.confirming else steady(GREEN)
        steering = [pad for pad in ALL_PADS if view.menu.seat in (None, seat_of(pad))]
        looks = {pad: choose if is_right(pad) else steady(DIM_BLUE) for pad in steering}
    elif view.vote:
        for seat in view.vote.voters:
            vote = view.vote.votes.get(seat)
            if vote is None:
                looks |= _to_and_fro(seat, RED, GREEN, 0.5)
            else:
                looks[pads_of(seat)[vote]] = steady(GREEN if vote else RED)
    for seat in view.winners:
        looks |= _to_and_fro(seat, GOLD, GOLD, 0.2)
    return looks

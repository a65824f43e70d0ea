"""The phases of one call, from the moment that it is armed to its verdict."""

from collections import defaultdict
from math import inf
from statistics import mean

from msgspec.structs import replace

from doigt.referee.claim import ClaimWatch
from doigt.referee.gestures import CLAIM_SECONDS
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Doubt, Edge, PadsOut
from doigt.table import events, stages
from doigt.table.call import Armed, Counted, Judged, Struck
from doigt.table.inputs import Busy, Do, Heard, Input, Interrupt
from doigt.table.match import Call
from doigt.table.starts import CountIn
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.verdicts import judge
from doigt.table.view import Phase, View

_LISTENS_SECONDS = 2.0  # from the beat
_LEARNER_SECONDS = 1.0  # more to claim, in a game that teaches


class _Secret(Step):
    """Until the count, the view shows no finger moving."""

    idle = False

    def __init__(self, state: State, armed: Armed, start: CountIn) -> None:
        super().__init__(state)
        self._armed, self._start = armed, start
        self.count_at = start.watch.complete_at

    def finger(self, edge: Edge) -> Next:
        stopped = self._start.stopped_by(edge)
        return self._stop(stopped) if stopped else None

    def told(self, message: Input) -> Next:
        if isinstance(message, Interrupt) and not self.committed:
            return self._stop(events.Stopped())
        if isinstance(message, PadsOut) and set(self._armed.pads).intersection(message.pads):
            spoilt = self._start.committed(self.state.now)
            return self._replay("pads") if spoilt else self._stop(events.Stopped())
        return None

    def _stop(self, stopped: events.Stopped) -> Next:
        if self.phase is Phase.HOLD:
            self.state.keyed = None  # it has been called out
        self.state.emit(stopped)
        return DONE

    def _replay(self, doubt: Doubt | None) -> Next:
        state = self.state
        self._stop(events.Stopped())
        judge(state, Judged(self._armed.read_as(None), state.now, doubt))
        return DONE

    def view(self) -> View:
        armed = self._armed
        return replace(super().view(), down=armed.pads, pads=armed.pads, timing=armed.timing)


class Arming(_Secret):
    """Waits for the instant."""

    phase = Phase.COUNT_IN

    def __init__(self, state: State, armed: Armed) -> None:
        super().__init__(state, armed, CountIn(state, armed))

    @property
    def committed(self) -> bool:
        return self.state.now >= self._start.instant

    def due(self) -> float | None:
        return self._start.instant

    def time_up(self) -> Next:
        return Holding(self.state, Struck(self._armed, self._start.instant), self._start)

    def stage(self) -> stages.Stage:
        return self._start.stage()


class Holding(_Secret):
    """From the instant to the count."""

    phase = Phase.HOLD
    committed = True

    def __init__(self, state: State, struck: Struck, start: CountIn) -> None:
        super().__init__(state, struck.armed, start)
        self._struck = struck
        self._heard: Heard | None = None
        state.emit(events.Beat(struck.armed.keyed, struck.instant, self.count_at))

    def told(self, message: Input) -> Next:
        if isinstance(message, Heard) and message.beat == self._struck.instant:
            self._heard = message
        return super().told(message)

    def due(self) -> float | None:
        return self.state.sensed.once_watched(self._start.watch.complete_at)

    def time_up(self) -> Next:
        state, armed, watch = self.state, self._armed, self._start.watch
        reading = watch.reading()
        if reading is None:
            return self._replay(watch.doubt)
        two_with_the_box = armed.announcer is None and len(state.seats) == 2
        total = sum(reading.counts) if two_with_the_box else None
        state.emit(events.Count(reading.counts, reading.lifts, reading.faults, total, watch.beat))
        counted = Counted(armed.read_as(reading), self._struck, watch)
        if armed.announcer is None or armed.keyed is not None:
            return _conclude(state, counted, counted.call)
        claiming = Claiming(state, counted, armed.announcer)
        return (self._heard and claiming.told(self._heard)) or claiming

    def stage(self) -> stages.Stage:
        struck = self._struck
        return stages.Hold(struck.instant, self._start.ticks, self.count_at, struck.armed.keyed)

    def view(self) -> View:
        return replace(super().view(), rulings=(), can_object=False)


class Claiming(Step):
    """The count is out. Two landings, or a number surely heard, say what the call was."""

    phase = Phase.CLAIM
    idle = False
    committed = True

    def __init__(self, state: State, counted: Counted, announcer: int) -> None:
        super().__init__(state)
        self._counted, self._announcer = counted, announcer
        self._seconds = CLAIM_SECONDS + _LEARNER_SECONDS * state.start.teaching
        self._spoken_until = -inf
        self._felt = False
        self._listening = state.options.calls == "voice"
        self._opened_at = state.now
        # A count shown late loses neither the taps made meanwhile nor the time to answer it.
        span = counted.watch.complete_at, state.now + self._seconds
        self._taps = ClaimWatch(state.fingers, pads_of(announcer), *span)

    def finger(self, edge: Edge) -> Next:
        if self._taps.felt:
            self._acknowledge()
        return None

    def told(self, message: Input) -> Next:
        call = self._counted.call
        match message:
            case Do("claim"):
                return self._claim()
            case Busy():
                self._spoken_until = message.until
                if message.holds and not self._felt:
                    self._taps.until = max(self._opened_at, message.until) + self._seconds
            case Heard() if message.beat == self._counted.struck.instant:
                if message.number in self.state.match.calls:
                    heard = replace(call, number=message.number, onset_ms=message.onset_ms)
                    return self._judge(replace(heard, source="voice"))
                self._stop_listening()
            case PadsOut() if set(self._taps.pads).intersection(message.pads):
                return self._claim() if self._felt else self._replay("pads")
        return None

    def due(self) -> float | None:
        state, taps = self.state, self._taps
        if any(pad in state.fingers.leaving for pad in taps.pads):
            return None  # it may yet prove a bounce
        if self._listening:
            return self._counted.struck.instant + _LISTENS_SECONDS
        # Not before the taps end, or the last would take away a finger put down for the next call.
        return taps.settled_at if taps.felt else state.sensed.once_watched(taps.complete_at)

    def time_up(self) -> Next:
        taps = self._taps
        if self._listening:
            self._stop_listening()
            return None
        if taps.claimed:
            return self._claim()
        if doubt := taps.doubt:
            return self._replay(doubt)
        taps.until = max(taps.until, self._spoken_until + self._seconds)
        return _conclude(self.state, self._counted, self._counted.call, claim=taps)

    def _stop_listening(self) -> None:
        if self._listening:
            self._listening, self._opened_at = False, self.state.now
            self._taps.until = max(self._taps.until, self._opened_at + self._seconds)
            self.state.emit(events.Unheard(self._announcer))

    def _acknowledge(self) -> None:
        if not self._felt:
            self._felt, self._listening = True, False
            self.state.emit(events.Claimed(self._announcer))

    def _claim(self) -> Next:
        self._acknowledge()
        return self._judge(self._counted.call.claimed())

    def _replay(self, doubt: Doubt) -> Next:
        unread = replace(self._counted.call, reading=None)
        return _conclude(self.state, self._counted, unread, doubt)

    def _judge(self, call: Call) -> Next:
        return _conclude(self.state, self._counted, call)

    def stage(self) -> stages.Stage:
        return stages.Claim(self._listening, self._taps.until)

    def view(self) -> View:
        view = replace(super().view(), last=self._counted.call, outcome=None, said=None)
        return replace(view, doubt=None, ruled=None, rulings=(), can_object=False)


def _conclude(
    state: State,
    counted: Counted,
    call: Call,
    doubt: Doubt | None = None,
    claim: ClaimWatch | None = None,
) -> Next:
    """After two calls in which nobody played, the table takes both back and waits."""
    earlier, began = state.judged, counted.struck.armed.at
    moved_at = state.presence.moved_at(state.seats)
    played = state.start.scripted or call.number is not None or not call.reading
    still = not played and moved_at < began
    judge(state, Judged(call, state.now, doubt, claim, began if still else None))
    if still and earlier and earlier.still_since is not None and moved_at < earlier.still_since:
        state.paused = "still"
        if before := state.match.previous and state.match.previous.previous:
            state.turn_to(before)
            state.emit(events.Undone(before.game.sizes))
    elif state.match.length == state.start.drill > 0:
        _end_practice(state)
    return DONE


def _end_practice(state: State) -> None:
    times = defaultdict(list)
    for entry in state.match.entries:
        if isinstance(entry, Call) and entry.reading:
            for pad, ms in entry.reading.lifts.items():
                times[seat_of(pad)].append(ms)
    state.emit(events.Practised({seat: round(mean(times[seat])) for seat in sorted(times)}))
    state.to_lobby()

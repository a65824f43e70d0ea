"""The phases of one call: waiting, count-in, hold and claim."""

from math import inf

from msgspec.structs import replace

from doigt.referee.gestures import CLAIM_SECONDS, ClaimWatch
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.reading import Layout
from doigt.referee.signals import Edge, PadsOut
from doigt.referee.timing import COMMITTED_MS, COUNT_IN_BEATS, ms_between
from doigt.referee.watch import Watch
from doigt.table import events
from doigt.table.inputs import Do, Heard, Input, Interrupt, Key
from doigt.table.match import Call
from doigt.table.options import CallMode
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase, View

REST_SECONDS = 0.5


class Waiting(Step):
    phase = Phase.WAITING

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._readiness = state.readiness()
        self._still_since = state.now
        announcer = state.game.announcer if state.game else None
        state.emit(events.Waiting(announcer, self._readiness.pads))
        self._say_crowded(already=())

    def finger(self, edge: Edge) -> Next:
        if seat_of(edge.pad) in self.state.seats:
            already = self._readiness.crowded
            self._readiness = self.state.readiness()
            self._still_since = max(self._still_since, edge.at)
            self._say_crowded(already)
        return None

    def _say_crowded(self, already: tuple[int, ...]) -> None:
        # With the box, a second finger may be the start of a double.
        if self.state.game and set(self._readiness.crowded) - set(already):
            self.state.emit(events.BothDown(self._readiness.crowded))

    def told(self, message: Input) -> Next:
        game = self.state.game
        if isinstance(message, Key) and game:
            if message.seat == game.announcer and message.number in (
                None,
                *range(game.highest_call + 1),
            ):
                self.state.keyed = message.number
                self._still_since = self.state.now
        elif isinstance(message, PadsOut):
            self._readiness = self.state.readiness()
        return None

    def due(self) -> float | None:
        state = self.state
        bouncing = any(pad in state.fingers.leaving for pad in self._readiness.pads)
        if not self._readiness.ready or bouncing or self._call_awaited():
            return None
        return max(self._still_since + REST_SECONDS, state.breath_until, state.busy_until)

    def _call_awaited(self) -> bool:
        state = self.state
        if state.game is None or state.keyed is not None:
            return False
        return state.options.calls == "key" or state.game.announcer not in state.people

    def time_up(self) -> Next:
        return CountingIn(self.state, self._readiness.layout)

    def view(self) -> View:
        ready = self._readiness
        return replace(
            super().view(), pads=ready.pads, missing=ready.missing, crowded=ready.crowded
        )


class CountingIn(Step):
    """From the first tick to the count. All this while, the view shows no finger moving."""

    phase = Phase.COUNT_IN
    idle = False

    def __init__(self, state: State, layout: Layout) -> None:
        super().__init__(state)
        timing = state.options.timing
        beat = state.now + state.lead + COUNT_IN_BEATS * timing.tempo / 1000
        self._watch = Watch(state.fingers, layout, beat, timing)
        self.committed_from = beat
        self.count_at = self._watch.complete_at
        self._heard: Heard | None = None
        state.emit(events.CountIn(beat, timing.tempo, self.count_at))

    def finger(self, edge: Edge) -> Next:
        return self._stop(seat_of(edge.pad)) if self._watch.stops_count_in(edge) else None

    def told(self, message: Input) -> Next:
        watch = self._watch
        match message:
            case Heard() if message.beat == watch.beat:
                self._heard = message
            case Interrupt() if not self.committed:
                return self._stop()
            case PadsOut() if set(watch.pads).intersection(message.pads):
                committed = ms_between(watch.beat, self.state.now) >= COMMITTED_MS
                return self._replay() if committed else self._stop()
        return None

    def due(self) -> float | None:
        if self.phase is Phase.COUNT_IN:
            return self._watch.beat
        complete_at = self._watch.complete_at
        return complete_at if self.state.watched >= complete_at else None

    def time_up(self) -> Next:
        state = self.state
        if self.phase is Phase.COUNT_IN:
            self.phase = Phase.HOLD
            state.disputable = False
            state.emit(events.Beat(state.keyed))
            return None
        reading = self._watch.reading()
        if reading is None:
            return self._replay()
        total = sum(reading.counts) if state.game is None and len(state.seats) == 2 else None
        state.emit(events.Count(reading.counts, reading.lifts, reading.faults, total))
        call = replace(self._call(), reading=reading)
        if state.game is None or call.source == "key":
            state.judge(call)
            return DONE
        claiming = Claiming(state, call, state.game.announcer, self._watch)
        return (self._heard and claiming.told(self._heard)) or claiming

    def _call(self) -> Call:
        state = self.state
        announcer = state.game.announcer if state.game else None
        source: CallMode = "claim" if state.keyed is None else "key"
        return Call(announcer, state.keyed, source, self._watch.timing, None)

    def _stop(self, seat: int | None = None) -> Next:
        if self.phase is Phase.HOLD:
            self.state.keyed = None  # it has been called out
        self.state.emit(events.Stopped(seat))
        return DONE

    def _replay(self) -> Next:
        self._stop()
        self.state.judge(self._call())
        return DONE

    def view(self) -> View:
        called = self.state.keyed if self.phase is Phase.HOLD else None
        pads, beat = self._watch.pads, self._watch.beat
        view = replace(super().view(), down=pads, pads=pads, called=called)
        return replace(view, beat=beat, ticks=self._watch.timing.ticks(beat))


class Claiming(Step):
    """The count is out. A double tap, or a number surely heard, says what the call was."""

    phase = Phase.CLAIM
    idle = False
    committed_from = -inf

    def __init__(self, state: State, call: Call, announcer: int, watch: Watch) -> None:
        super().__init__(state)
        self._call = call
        self._beat = watch.beat
        # A count shown late loses neither the taps made meanwhile nor the time to answer it.
        span = watch.complete_at, state.now + CLAIM_SECONDS
        self._taps = ClaimWatch(state.fingers, pads_of(announcer), *span)

    def told(self, message: Input) -> Next:
        game = self.state.game
        match message:
            case Do("claim"):
                return self._claim()
            case Heard(number=int(number)) if message.beat == self._beat and game:
                if 0 <= number <= game.highest_call:
                    heard = replace(self._call, number=number, onset_ms=message.onset_ms)
                    return self._judge(replace(heard, source="voice"))
            case PadsOut() if set(self._taps.pads).intersection(message.pads):
                return self._judge(replace(self._call, reading=None))
        return None

    def due(self) -> float | None:
        if any(pad in self.state.fingers.leaving for pad in self._taps.pads):
            return None  # it may yet prove a bounce
        if self._taps.claimed:
            return self.since
        complete_at = self._taps.complete_at
        return complete_at if self.state.watched >= complete_at else None

    def time_up(self) -> Next:
        if self._taps.claimed:
            return self._claim()
        return self._judge(replace(self._call, reading=None) if self._taps.doubtful else self._call)

    def _claim(self) -> Next:
        reading = self._call.reading
        return self._judge(replace(self._call, number=reading.counts[0] if reading else None))

    def _judge(self, call: Call) -> Next:
        self.state.judge(call)
        return DONE

    def view(self) -> View:
        return replace(super().view(), last=self._call, outcome=None, until=self._taps.until)

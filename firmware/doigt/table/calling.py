"""The phases of one call: count-in, hold and claim."""

from collections import defaultdict
from math import inf
from statistics import mean

from msgspec.structs import replace

from doigt.referee.claim import ClaimWatch
from doigt.referee.gestures import CLAIM_SECONDS
from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.reading import Layout
from doigt.referee.signals import Doubt, Edge, PadsOut
from doigt.referee.timing import COMMITTED_MS, COUNT_IN_BEATS, ms_between
from doigt.referee.watch import Watch
from doigt.table import events
from doigt.table.dealing import timing_now
from doigt.table.inputs import Busy, Do, Heard, Input, Interrupt, Start
from doigt.table.match import Call
from doigt.table.options import CallMode
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase, View

_LISTENS_SECONDS = 2.0  # from the beat
_SILENT_BEATS = 2  # after a broken count-in, lest its ticks be counted with the next one's
_LEARNER_SECONDS = 1.0  # more to claim, in a game that teaches


def _once_watched(state: State, at: float) -> float | None:
    return at if state.watched >= at else None


def _conclude(state: State, call: Call, began: float, doubt: Doubt | None = None) -> Next:
    """Judges the call that began then. After two in which nobody played, the table waits."""
    earlier, moved_at = state.still_since, state.presence.moved_at(state.seats)
    state.judge(call, doubt)
    if state.start.scripted or call.number is not None or not call.reading or moved_at >= began:
        return DONE
    state.still_since = began
    if earlier is not None and moved_at < earlier:
        state.paused, state.still_since = "still", None
        if before := state.match and state.match.previous and state.match.previous.previous:
            state.turn_to(before)
            state.emit(events.Undone(before.game.sizes))
    return DONE


def _drilled(state: State, lifts: dict[Pad, int]) -> None:
    state.drilled.append(lifts)
    if len(state.drilled) == state.start.drill:
        times = defaultdict(list)
        for pad, ms in (lift for beat in state.drilled for lift in beat.items()):
            times[seat_of(pad)].append(ms)
        state.emit(events.Practised({seat: round(mean(times[seat])) for seat in sorted(times)}))
        state.begin(Start(()))


class CountingIn(Step):
    """From the first tick to the count. All this while, the view shows no finger moving."""

    phase = Phase.COUNT_IN
    idle = False

    def __init__(self, state: State, layout: Layout) -> None:
        super().__init__(state)
        timing = timing_now(state)
        beat = state.now + state.lead + COUNT_IN_BEATS * timing.tempo / 1000
        self._watch = Watch(state.fingers, layout, beat, timing, state.remote)
        self.committed_from = beat
        self.count_at = self._watch.complete_at
        self._heard: Heard | None = None
        state.emit(events.CountIn(beat, timing.tempo, self.count_at))

    def finger(self, edge: Edge) -> Next:
        state, watch, seat = self.state, self._watch, seat_of(edge.pad)
        # With the box, a second finger says that the round is a double after all.
        second = edge.down and edge.pad not in watch.pads and seat in state.people
        if second and state.game is None and ms_between(watch.beat, edge.at) < COMMITTED_MS:
            return self._stop()
        return self._stop(seat) if watch.stops_count_in(edge) else None

    def told(self, message: Input) -> Next:
        watch = self._watch
        match message:
            case Heard() if message.beat == watch.beat:
                self._heard = message
            case Interrupt() if not self.committed:
                return self._stop()
            case PadsOut() if set(watch.pads).intersection(message.pads):
                committed = ms_between(watch.beat, self.state.now) >= COMMITTED_MS
                return self._replay("pads") if committed else self._stop()
        return None

    def due(self) -> float | None:
        if self.phase is Phase.COUNT_IN:
            return self._watch.beat
        return _once_watched(self.state, self._watch.complete_at)

    def time_up(self) -> Next:
        state = self.state
        if self.phase is Phase.COUNT_IN:
            self.phase = Phase.HOLD
            state.disputable, state.late_claim = False, None
            state.emit(events.Beat(state.keyed))
            return None
        reading = self._watch.reading()
        if reading is None:
            return self._replay(self._watch.doubt)
        total = sum(reading.counts) if state.game is None and len(state.seats) == 2 else None
        state.emit(events.Count(reading.counts, reading.lifts, reading.faults, total))
        call = replace(self._call(), reading=reading)
        if state.game is None or call.source == "key":
            _conclude(state, call, self.since)
            if state.start.drill:
                _drilled(state, reading.lifts)
            return DONE
        claiming = Claiming(state, call, state.game.announcer, self._watch, self.since)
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
        if seat:
            self.state.breathe(_SILENT_BEATS * self._watch.timing.tempo / 1000)
        return DONE

    def _replay(self, doubt: Doubt | None) -> Next:
        self._stop()
        self.state.judge(self._call(), doubt)
        return DONE

    def view(self) -> View:
        called = self.state.keyed if self.phase is Phase.HOLD else None
        pads, beat = self._watch.pads, self._watch.beat
        view = replace(super().view(), down=pads, pads=pads, called=called)
        return replace(view, beat=beat, ticks=self._watch.timing.ticks(beat))


class Claiming(Step):
    """The count is out. Two landings, or a number surely heard, say what the call was."""

    phase = Phase.CLAIM
    idle = False
    committed_from = -inf

    def __init__(
        self, state: State, call: Call, announcer: int, watch: Watch, began: float
    ) -> None:
        super().__init__(state)
        self._call, self._announcer = call, announcer
        self._beat, self._began = watch.beat, began
        self._seconds = CLAIM_SECONDS + _LEARNER_SECONDS * state.teaching
        self._spoken_until = -inf
        self._felt = False
        self._listening = state.options.calls == "voice"
        self._opened_at = state.now
        # A count shown late loses neither the taps made meanwhile nor the time to answer it.
        span = watch.complete_at, state.now + self._seconds
        self._taps = ClaimWatch(state.fingers, pads_of(announcer), *span)

    def finger(self, edge: Edge) -> Next:
        if self._taps.felt:
            self._acknowledge()
        return None

    def told(self, message: Input) -> Next:
        game = self.state.game
        match message:
            case Do("claim"):
                return self._claim()
            case Busy():
                self._spoken_until = message.until
                if message.holds and not self._felt:
                    self._taps.until = max(self._opened_at, message.until) + self._seconds
            case Heard() if message.beat == self._beat and game:
                if message.number in range(game.highest_call + 1):
                    heard = replace(self._call, number=message.number, onset_ms=message.onset_ms)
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
            return self._beat + _LISTENS_SECONDS
        # Not before the taps end, or the last would take away a finger put down for the next call.
        return taps.settled_at if taps.felt else _once_watched(state, taps.complete_at)

    def time_up(self) -> Next:
        state, taps = self.state, self._taps
        if self._listening:
            self._stop_listening()
            return None
        if taps.claimed:
            return self._claim()
        if doubt := taps.doubt:
            return self._replay(doubt)
        self._judge(self._call)
        if state.disputable:
            taps.until = max(taps.until, self._spoken_until + self._seconds)
            state.late_claim = taps
        return DONE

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
        reading = self._call.reading
        return self._judge(replace(self._call, number=reading.counts[0] if reading else None))

    def _replay(self, doubt: Doubt) -> Next:
        return _conclude(self.state, replace(self._call, reading=None), self._began, doubt)

    def _judge(self, call: Call) -> Next:
        return _conclude(self.state, call, self._began)

    def view(self) -> View:
        view = replace(super().view(), last=self._call, outcome=None, said=None, doubt=None)
        return replace(view, ruled=None, listening=self._listening, until=self._taps.until)

"""What gives the instant of a call: a count-in, or the caller."""

from collections.abc import Callable
from math import inf
from typing import Protocol

from doigt.referee.gestures import tap
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.referee.timing import COMMITTED_MS, COUNT_IN_BEATS, ms_between
from doigt.referee.watch import Watch
from doigt.table import events, stages
from doigt.table.call import Armed
from doigt.table.inputs import Do, Heard, Input
from doigt.table.state import State

_SILENT_BEATS = 2  # after a broken count-in, lest its ticks be counted with the next one's
_WORD_MS = range(-500, 301)  # from the first lift, for a word to be the instant
_LISTENS_SECONDS = 1.5


class Starter(Protocol):
    instant: float  # infinite until it is known
    ticks: tuple[float, ...]
    heard: Heard | None

    def stage(self) -> stages.Stage:
        """Until the instant."""

    def committed(self, at: float) -> bool:
        """Whatever happens at that time is part of the call."""

    def finger(self, edge: Edge) -> events.Stopped | None: ...

    def told(self, message: Input) -> None: ...

    def watch(self) -> Watch:
        """Looks back at the fingers, once the instant is known."""

    def counts_at(self) -> float: ...


class CountIn:
    """Three ticks lead to a beat that everyone knows in advance."""

    heard: Heard | None = None

    def __init__(self, state: State, armed: Armed) -> None:
        self._state, self._armed = state, armed
        timing, phones = armed.timing, state.sensed.phones.seats
        self.instant = armed.at + state.lead + COUNT_IN_BEATS * timing.tempo / 1000
        self.ticks = timing.ticks(self.instant)
        self._watch = Watch(state.fingers, armed.layout, self.instant, timing, phones)
        state.emit(events.CountIn(self.instant, timing.tempo, self.counts_at()))

    def stage(self) -> stages.Stage:
        return stages.CountIn(self.instant, self.ticks, self.counts_at())

    def committed(self, at: float) -> bool:
        return ms_between(self.instant, at) >= COMMITTED_MS

    def finger(self, edge: Edge) -> events.Stopped | None:
        state, armed, seat = self._state, self._armed, seat_of(edge.pad)
        # With the box, a second finger says that the round is a double after all.
        second = edge.down and edge.pad not in armed.pads and seat in state.people
        if second and armed.announcer is None and not self.committed(edge.at):
            return events.Stopped()
        if not self._watch.stops_count_in(edge):
            return None
        state.breathe(_SILENT_BEATS * armed.timing.tempo / 1000)
        return events.Stopped(seat)

    def told(self, message: Input) -> None:
        if isinstance(message, Heard) and message.beat == self.instant:
            self.heard = message

    def watch(self) -> Watch:
        return self._watch

    def counts_at(self) -> float:
        return self._watch.complete_at


class Caller:
    """The first move makes the call. A word that is heard, or one that is called out, dates it."""

    ticks: tuple[float, ...] = ()
    heard: Heard | None = None

    def __init__(self, state: State, armed: Armed) -> None:
        self._state, self._armed = state, armed
        self.instant = self._moved_at = inf
        self._word_at: float | None = None
        spoken = armed.announcer is not None and armed.keyed is None
        self._listening = spoken and state.options.calls == "voice"
        state.emit(events.Armed(armed.announcer, armed.pads, armed.at))

    def stage(self) -> stages.Stage:
        return stages.Armed(self._armed.at)

    def committed(self, at: float) -> bool:
        return self.instant < inf

    def finger(self, edge: Edge) -> events.Stopped | None:
        armed, seat = self._armed, seat_of(edge.pad)
        if seat not in self._state.seats:
            return None
        lift = edge.pad in armed.pads and not edge.down
        if self.instant < inf:
            if lift:
                self._moved_at = min(self._moved_at, edge.at)  # edges do not come in order
            back = edge.down and self._alone() == seat and not self._tapped()
            return events.Stopped() if back else None
        may_call = lift and armed.keyed is None and seat in self._state.people
        if seat != armed.announcer and not may_call:
            return events.Stopped()  # a second finger, or a lift before the number can be out
        if lift:
            self._strike(edge.at)
        elif touch := tap(self._state.fingers, edge, armed.at):  # on the caller's free pad
            self._strike(touch.began)
        return None

    def told(self, message: Input) -> None:
        match message:
            case Do("strike") if self.instant == inf and self._armed.keyed is not None:
                self._strike(self._state.now)
            case Heard(beat, number, onset_ms) if beat == self.instant:
                self._listening, self.heard = False, message
                if number in self._state.match.calls and onset_ms in _WORD_MS:
                    self._word_at = beat + (onset_ms or 0) / 1000

    def watch(self) -> Watch:
        state, armed = self._state, self._armed
        instant = self._word_at or (self._moved_at if armed.keyed is None else self.instant)
        phones, since = state.sensed.phones.seats, min(instant, self._moved_at)
        tapping = pads_of(armed.announcer) if armed.announcer and self._tapped() else ()
        return Watch(state.fingers, armed.layout, instant, armed.timing, phones, since, tapping)

    def counts_at(self) -> float:
        return max(self.watch().complete_at, self.instant + _LISTENS_SECONDS * self._listening)

    def _strike(self, at: float) -> None:
        self._moved_at = at
        self.instant = at if self._armed.keyed is None else self._state.now + self._state.lead

    def _alone(self) -> int | None:
        """The one person who has moved, if that is all that shows a call."""
        fingers, since = self._state.fingers, self._moved_at
        lifted = (p for p in self._armed.pads if any(t.lift for t in fingers.touches(p, since)))
        movers = set(map(seat_of, lifted)).intersection(self._state.people)
        if self._armed.announcer and self._landed(self._armed.announcer):
            movers.add(self._armed.announcer)
        return movers.pop() if len(movers) == 1 and self._armed.keyed is None else None

    def _tapped(self) -> bool:
        """Everyone stayed, and the caller has tapped to say so."""
        seat = self._armed.announcer
        return seat is not None and seat == self._alone() and self._landed(seat)

    def _landed(self, seat: int) -> bool:
        """Since the first move, and not merely back from a dip."""
        fingers, since = self._state.fingers, self._moved_at
        touches = (touch for pad in pads_of(seat) for touch in fingers.touches(pad, since))
        return any(touch.began >= since and not touch.after_a_dip for touch in touches)


STARTERS: dict[str, Callable[[State, Armed], Starter]] = {"beat": CountIn, "caller": Caller}

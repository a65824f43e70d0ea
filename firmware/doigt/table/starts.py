"""What gives the instant of a call: a count-in, or the caller."""

from abc import ABC, abstractmethod
from math import inf

from doigt.referee.gestures import tap
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.referee.timing import COMMITTED_MS, COUNT_IN_BEATS, ms_between
from doigt.referee.watch import Watch
from doigt.table import events, stages
from doigt.table.call import Armed
from doigt.table.inputs import HEARD_WITHIN_SECONDS, Do, Heard, Input
from doigt.table.state import State

_SILENT_BEATS = 2  # after a stopped count-in, so that its ticks do not run into the next one's
_WORD_MS = range(-500, 301)  # from the first lift, for a word to be the instant
_QUICKEST_CALL_SECONDS = 1.5  # from arming: to call, see that everyone has stayed, and tap


class Starter(ABC):
    instant = inf  # until it is known
    ticks: tuple[float, ...] = ()
    heard: Heard | None = None  # the microphone's answer, if it came before the count

    def __init__(self, state: State, armed: Armed) -> None:
        self._state, self._armed = state, armed

    @abstractmethod
    def stage(self) -> stages.Stage:
        """What the view shows until the instant."""

    @abstractmethod
    def committed(self, at: float) -> bool:
        """Whatever happens at that time is part of the call."""

    @abstractmethod
    def watch(self) -> Watch:
        """The fingers' moves around the instant, once that is known."""

    def counts_at(self) -> float:
        return self.watch().complete_at

    def objections_close(self) -> float:
        """Knocks that begin by then are about the last verdict: nobody knows this count yet."""
        return self.instant + self._armed.timing.closes / 1000

    def finger(self, edge: Edge) -> events.Stopped | None:
        """With the box's cards, a second finger says that the round is a double after all."""
        armed, seat = self._armed, seat_of(edge.pad)
        second = edge.down and edge.pad not in armed.pads and seat in self._state.people
        stops = second and armed.announcer is None and not self.committed(edge.at)
        return events.Stopped() if stops else None

    def told(self, message: Input) -> None:
        if isinstance(message, Heard) and message.beat == self.instant:
            self.heard = message


class ByTicks(Starter):
    """Three ticks lead to a beat that everyone knows in advance."""

    def __init__(self, state: State, armed: Armed) -> None:
        super().__init__(state, armed)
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
        if not self._watch.stops_count_in(edge):
            return super().finger(edge)
        self._state.hold_calls(_SILENT_BEATS * self._armed.timing.tempo / 1000)
        return events.Stopped(seat_of(edge.pad))

    def watch(self) -> Watch:
        return self._watch


class ByTheCaller(Starter):
    """The first move makes the call. A word that is heard, or one that is called out, dates it."""

    def __init__(self, state: State, armed: Armed) -> None:
        super().__init__(state, armed)
        self._moved_at = inf  # the first move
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
            back = edge.down and self._only_mover() == seat and not self._says_all_stayed()
            return events.Stopped() if back else None
        if lift and (
            seat == armed.announcer or (armed.keyed is None and seat in self._state.people)
        ):
            self._strike(edge.at)
        elif lift:
            return events.Stopped()  # nobody can be answering a number that is still secret
        elif seat == armed.announcer and (touch := tap(self._state.fingers, edge, armed.at)):
            self._strike(touch.began)  # on the caller's free pad
        return super().finger(edge)

    def told(self, message: Input) -> None:
        super().told(message)
        match message:
            case Do("strike") if self.instant == inf and self._armed.keyed is not None:
                self._strike(self._state.now)

    def watch(self) -> Watch:
        state, armed = self._state, self._armed
        instant = self._moved_at if armed.keyed is None else self.instant
        if (word := self.heard) and word.number in state.match.calls and word.onset_ms in _WORD_MS:
            instant = word.beat + (word.onset_ms or 0) / 1000
        phones, since = state.sensed.phones.seats, min(instant, self._moved_at)
        tapping = pads_of(armed.announcer) if armed.announcer and self._says_all_stayed() else ()
        return Watch(state.fingers, armed.layout, instant, armed.timing, phones, since, tapping)

    def counts_at(self) -> float:
        unheard = self._listening and not self.heard
        return max(super().counts_at(), self.instant + HEARD_WITHIN_SECONDS * unheard)

    def objections_close(self) -> float:
        """Once the caller has had time to call, their taps say that everyone stayed."""
        had_time = self._moved_at >= self._armed.at + _QUICKEST_CALL_SECONDS
        return -inf if had_time and self._says_all_stayed() else super().objections_close()

    def _strike(self, at: float) -> None:
        self._moved_at = at
        self.instant = at if self._armed.keyed is None else self._state.now + self._state.lead

    def _only_mover(self) -> int | None:
        """The one person who has moved, if nobody else has and no number was called out."""
        fingers, since = self._state.fingers, self._moved_at
        lifted = (p for p in self._armed.pads if any(t.lift for t in fingers.touches(p, since)))
        movers = set(map(seat_of, lifted)).intersection(self._state.people)
        if self._armed.announcer and self._landed(self._armed.announcer):
            movers.add(self._armed.announcer)
        return movers.pop() if len(movers) == 1 and self._armed.keyed is None else None

    def _says_all_stayed(self) -> bool:
        """Everyone stayed, and the caller has tapped to say so."""
        seat = self._armed.announcer
        return seat is not None and seat == self._only_mover() and self._landed(seat)

    def _landed(self, seat: int) -> bool:
        """A finger has landed since the first move, after a lift that the sensor was sure of."""
        fingers, since = self._state.fingers, self._moved_at
        touches = (touch for pad in pads_of(seat) for touch in fingers.touches(pad, since))
        return any(touch.began >= since and not touch.after_a_dip for touch in touches)


STARTERS: dict[str, type[ByTicks | ByTheCaller]] = {"beat": ByTicks, "caller": ByTheCaller}

"""What gives the instant of a call."""

from doigt.referee.pads import seat_of
from doigt.referee.signals import Edge
from doigt.referee.timing import COMMITTED_MS, COUNT_IN_BEATS, ms_between
from doigt.referee.watch import Watch
from doigt.table import events, stages
from doigt.table.call import Armed
from doigt.table.state import State

_SILENT_BEATS = 2  # after a broken count-in, lest its ticks be counted with the next one's


class CountIn:
    """Three ticks lead to a beat that everyone knows in advance."""

    def __init__(self, state: State, armed: Armed) -> None:
        self._state, self._armed = state, armed
        timing = armed.timing
        self.instant = armed.at + state.lead + COUNT_IN_BEATS * timing.tempo / 1000
        self.ticks = timing.ticks(self.instant)
        phones = state.sensed.phones.seats
        self.watch = Watch(state.fingers, armed.layout, self.instant, timing, phones)
        state.emit(events.CountIn(self.instant, timing.tempo, self.watch.complete_at))

    def stage(self) -> stages.Stage:
        return stages.CountIn(self.instant, self.ticks, self.watch.complete_at)

    def committed(self, at: float) -> bool:
        """A move at that time is part of the call."""
        return ms_between(self.instant, at) >= COMMITTED_MS

    def stopped_by(self, edge: Edge) -> events.Stopped | None:
        state, armed, seat = self._state, self._armed, seat_of(edge.pad)
        # With the box, a second finger says that the round is a double after all.
        second = edge.down and edge.pad not in armed.pads and seat in state.people
        if second and armed.announcer is None and not self.committed(edge.at):
            return events.Stopped()
        if not self.watch.stops_count_in(edge):
            return None
        state.breathe(_SILENT_BEATS * armed.timing.tempo / 1000)
        return events.Stopped(seat)

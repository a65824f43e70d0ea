"""The phases of one call, from the moment that it is armed to its count."""

from math import inf

from msgspec.structs import replace

from doigt.referee.pads import seat_of
from doigt.referee.signals import Doubt, Edge, PadsOut
from doigt.table import events, stages
from doigt.table.call import Armed, Counted, Judged, Struck
from doigt.table.claiming import Claiming
from doigt.table.dealing import end_of_practice
from doigt.table.inputs import Choose, Input, Interrupt, Key
from doigt.table.reminders import PALM_SECONDS
from doigt.table.starts import STARTERS, Starter
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.verdicts import judge
from doigt.table.view import Phase, View


class _Calling(Step):
    """Until the count, the view shows no finger moving."""

    idle = False
    stopped: events.Stopped | None = events.Stopped()

    def __init__(self, state: State, armed: Armed, starter: Starter) -> None:
        super().__init__(state)
        self._armed, self._starter = armed, starter

    def finger(self, edge: Edge) -> Next:
        if stopped := self._starter.finger(edge):
            self.stopped = stopped
            return self._stop()
        seat = seat_of(edge.pad)
        third_knock = edge.down and self.state.presence.is_knocking(seat)
        return self._stop() if third_knock and self._may_object(seat) else None

    def _may_object(self, seat: int) -> bool:
        """Whether the knocks at this seat could be about the last verdict."""
        state = self.state
        in_time = state.presence.knocking[seat].landings[0] <= self._starter.objections_close()
        return seat in state.people and (not self.committed or (in_time and state.can_object))

    def told(self, message: Input) -> Next:
        self._starter.told(message)
        if isinstance(message, PadsOut) and set(self._armed.pads).intersection(message.pads):
            return self._replay("pads") if self._starter.committed(self.state.now) else self._stop()
        return None

    def _stop(self) -> Next:
        if self.phase is Phase.HOLD:
            self.state.keyed = None  # it has been called out, so it is no secret any more
        return DONE

    def _replay(self, doubt: Doubt | None) -> Next:
        judge(self.state, Judged(self._armed.read_as(None), self.state.now, doubt))
        return DONE

    @property
    def count_at(self) -> float:
        return self._starter.counts_at() if self.committed else -inf

    def view(self) -> View:
        armed = self._armed
        return replace(super().view(), down=armed.pads, pads=armed.pads, timing=armed.timing)


class Arming(_Calling):
    """Waits for the instant."""

    def __init__(self, state: State, armed: Armed) -> None:
        super().__init__(state, armed, STARTERS[armed.timing.start](state, armed))

    @property
    def committed(self) -> bool:
        return self.state.now >= self._starter.instant

    def finger(self, edge: Edge) -> Next:
        self.patience = PALM_SECONDS if self.state.readiness().crowded else Step.patience
        return super().finger(edge) or self._once_struck()

    def told(self, message: Input) -> Next:
        # With no count-in the table may stay armed for long, so it takes a new choice at once.
        chosen = isinstance(message, Choose | Key) and self.phase is Phase.ARMED
        if (chosen or isinstance(message, Interrupt)) and not self.committed:
            return DONE
        return super().told(message) or self._once_struck()

    def _once_struck(self) -> Next:
        return self.time_up() if self.phase is Phase.ARMED and self.due() is not None else None

    def awaited(self) -> events.Awaited | None:
        if crowded := self.state.readiness().crowded:
            return events.Awaited("crowded", crowded)
        return events.Awaited("call", tuple(filter(None, [self._armed.announcer])))

    def due(self) -> float | None:
        return self._starter.instant if self._starter.instant < inf else None

    def time_up(self) -> Next:
        self.stopped = None
        return Holding(self.state, Struck(self._armed, self._starter.instant), self._starter)

    def stage(self) -> stages.Stage:
        return self._starter.stage()


class Holding(_Calling):
    """From the instant to the count."""

    committed = True

    def __init__(self, state: State, struck: Struck, starter: Starter) -> None:
        super().__init__(state, struck.armed, starter)
        self._struck = struck
        self._stage = stages.Hold(struck.instant, starter.ticks, self.count_at, struck.armed.keyed)
        state.emit(events.Beat(struck.armed.keyed, struck.instant, self.count_at))

    def due(self) -> float | None:
        # A slow claim or an objection may be under way, and would stop this call.
        state, claim = self.state, self.state.open_claim
        knocks_end = state.presence.knocks_over_at(
            filter(self._may_object, state.presence.knocking)
        )
        return state.sensed.once_watched(
            max(self.count_at, knocks_end, claim.taps_end if claim else -inf)
        )

    def time_up(self) -> Next:
        state, armed, watch = self.state, self._armed, self._starter.watch()
        reading = watch.reading()
        if reading is None:
            return self._replay(watch.doubt)
        self.stopped = None
        two_with_the_box = armed.announcer is None and len(state.seats) == 2
        total = sum(reading.counts) if two_with_the_box else None
        state.emit(events.Count(reading.counts, reading.lifts, reading.faults, total, watch.beat))
        counted = Counted(armed.read_as(reading), self._struck, watch)
        if armed.announcer is None or armed.keyed is not None:
            judge(state, Judged(counted.call, state.now, counted=counted))
            end_of_practice(state)
            return DONE
        claiming = Claiming(state, counted, armed.announcer)
        heard = self._starter.heard
        return (heard and claiming.told(heard)) or claiming

    def stage(self) -> stages.Stage:
        return self._stage

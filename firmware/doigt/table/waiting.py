"""Between two calls: the wait for the right fingers, and for those who have walked off."""

from math import inf

from msgspec.structs import replace

from doigt.referee.gestures import Knocks
from doigt.referee.pads import seat_of
from doigt.referee.signals import Edge, PadsOut
from doigt.table import events, stages
from doigt.table.actions import ACTIONS
from doigt.table.call import Armed
from doigt.table.calling import Arming
from doigt.table.inputs import Do, Input, Key, Remote
from doigt.table.pace import at_rest, deserted, earliest_call, timing_now
from doigt.table.proof import Proof
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.verdicts import take_back
from doigt.table.view import Phase, View

STILL_SECONDS = 6.0  # then the calls in which nothing moved are taken back
_ANSWER_SECONDS = 0.05  # for a bot or a program to act on `waiting`
ABSENT_SECONDS = 15.0
_COVERED_SECONDS = 40.0  # then two pads that stay down may be under a coat
_MOST_KNOCKS = 4  # "twice", and both fingers back at rest


class Waiting(Step):
    phase = Phase.WAITING

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._readiness = state.readiness()
        # Fingers that have rested through the claim need not rest again.
        judged = state.judged and state.judged.at == state.now
        self._still_since = -inf if judged else state.now
        self._agreed: set[int] = set()
        state.absent = ()
        state.emit(events.Waiting(state.match.announcer, self._readiness.pads))
        self._say_crowded(already=())
        if deserted(self.state):
            state.emit(events.Awaited("still"))

    def finger(self, edge: Edge) -> Next:
        state, seat = self.state, seat_of(edge.pad)
        if seat in state.seats:
            already = self._readiness.crowded
            self._readiness = state.readiness()
            self._say_crowded(already)
        if seat in state.absent:
            state.absent = tuple(other for other in state.absent if other != seat)
            self._agreed.clear()
        return None

    def _say_crowded(self, already: tuple[int, ...]) -> None:
        # With the box, a second finger may be the start of a double.
        if self.state.match.card and set(self._readiness.crowded) - set(already):
            self.state.emit(events.BothDown(self._readiness.crowded))

    def told(self, message: Input) -> Next:
        if isinstance(message, Key) and message.seat == self.state.match.announcer:
            self._still_since = self.state.now
        elif isinstance(message, PadsOut | Remote):
            self._readiness = self.state.readiness()
            return DONE if self.state.short_of_pads else None
        return None

    def awaited(self) -> events.Awaited | None:
        state, ready = self.state, self._readiness
        self._find_the_absent()
        if state.absent:
            return events.Awaited("absent", state.absent)
        restless = state.presence.restless(state.people, state.now)
        if restless and set(ready.missing) <= set(restless):
            return events.Awaited("restless", restless)
        if ready.missing:
            return events.Awaited("finger", ready.missing)
        if ready.crowded:
            return events.Awaited("crowded", ready.crowded)
        if caller := self._caller_to_key():
            return events.Awaited("key", (caller,))
        return None

    def _find_the_absent(self) -> None:
        state, ready = self.state, self._readiness
        patience = dict.fromkeys(ready.missing, ABSENT_SECONDS)
        if state.match.card and len(ready.crowded) == 1:
            patience[ready.crowded[0]] = _COVERED_SECONDS
        absent = tuple(
            seat
            for seat in state.people
            if seat in patience
            and max(self.since, state.presence.moved_at([seat])) + patience[seat] <= state.now
        )
        if absent != state.absent:
            self._agreed.clear()
        state.absent = () if absent == state.people or state.start.practice else absent

    def knocked(self, seat: int, knocks: Knocks) -> Next:
        """One child cannot put anyone out: it takes two people, or the proof."""
        state = self.state
        others = set(state.people) - set(state.absent)
        if not state.absent or seat not in others or knocks.times > _MOST_KNOCKS:
            return None
        go_on = Do("go_on", seat)
        if len(others) == 1:
            return Proof(state, seat, ACTIONS["go_on"].offer, go_on)
        drumming = state.presence.drumming(state.now)
        self._agreed -= drumming
        if seat not in self._agreed | drumming:
            self._agreed.add(seat)
            state.emit(events.Agreed(seat))
        return go_on if len(self._agreed) >= max(2, len(others) / 2) else None

    def due(self) -> float | None:
        if deserted(self.state):
            return self.since + STILL_SECONDS
        rested_at = at_rest(self.state, self._still_since)
        if rested_at is None or self._caller_to_key():
            return None
        return max(rested_at, earliest_call(self.state), self.since + _ANSWER_SECONDS)

    def _caller_to_key(self) -> int | None:
        state, caller = self.state, self.state.match.announcer
        keys = state.options.calls == "key" or caller in state.bots
        return caller if keys and state.keyed is None else None

    def time_up(self) -> Next:
        state, layout = self.state, self._readiness.layout
        if state.judged and deserted(state):
            take_back(state, state.judged.still)
            state.paused = "still"
            return DONE
        armed = Armed(state.now, state.match.announcer, state.keyed, layout, timing_now(state))
        return Arming(state, armed)

    def stage(self) -> stages.Stage:
        ready, agreed = self._readiness, tuple(sorted(self._agreed))
        return stages.Waiting(ready.missing, ready.crowded, self.state.absent, agreed)

    def view(self) -> View:
        return replace(super().view(), pads=self._readiness.pads)

"""Between two calls: the wait for the right fingers, and for those who have walked off."""

from msgspec.structs import replace

from doigt.referee.gestures import Knocks
from doigt.referee.pads import seat_of
from doigt.referee.signals import Edge, PadsOut
from doigt.table import events
from doigt.table.actions import ACTIONS
from doigt.table.calling import CountingIn
from doigt.table.inputs import Do, Input, Key, Remote
from doigt.table.proof import Proof
from doigt.table.state import State
from doigt.table.step import Next, Step
from doigt.table.view import Phase, View

REST_SECONDS = 0.5
BOX_REST_SECONDS = 1.2  # the second fingers of a double may still be on their way
ABSENT_SECONDS = 15.0
_COVERED_SECONDS = 40.0  # then two pads that stay down may be under a coat
_MOST_KNOCKS = 4  # "twice", and both fingers back at rest


class Waiting(Step):
    phase = Phase.WAITING

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._readiness = state.readiness()
        # Fingers that have rested through the claim need not rest again.
        judged = state.judged_at == state.now
        self._still_since = state.presence.moved_at(state.seats) if judged else state.now
        self._agreed: set[int] = set()
        state.absent = ()
        announcer = state.game.announcer if state.game else None
        state.emit(events.Waiting(announcer, self._readiness.pads))
        self._say_crowded(already=())

    def finger(self, edge: Edge) -> Next:
        state, seat = self.state, seat_of(edge.pad)
        if seat in state.seats:
            already = self._readiness.crowded
            self._readiness = state.readiness()
            self._still_since = max(self._still_since, edge.at)
            self._say_crowded(already)
        if seat in state.absent:
            state.absent = tuple(other for other in state.absent if other != seat)
            self._agreed.clear()
        return None

    def _say_crowded(self, already: tuple[int, ...]) -> None:
        # With the box, a second finger may be the start of a double.
        if self.state.game and set(self._readiness.crowded) - set(already):
            self.state.emit(events.BothDown(self._readiness.crowded))

    def told(self, message: Input) -> Next:
        game = self.state.game
        if isinstance(message, Key) and game:
            possible = message.number is None or 0 <= message.number <= game.highest_call
            if message.seat == game.announcer and possible:
                self.state.keyed = message.number
                self._still_since = self.state.now
        elif isinstance(message, PadsOut | Remote):
            self._readiness = self.state.readiness()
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
        if state.game and self._call_awaited():
            return events.Awaited("key", (state.game.announcer,))
        return None

    def _find_the_absent(self) -> None:
        state, ready = self.state, self._readiness
        patience = dict.fromkeys(ready.missing, ABSENT_SECONDS)
        if state.game and len(ready.crowded) == 1:
            patience[ready.crowded[0]] = _COVERED_SECONDS
        absent = tuple(
            seat
            for seat in state.people
            if seat in patience
            and max(self.since, state.presence.moved_at([seat])) + patience[seat] <= state.now
        )
        if absent != state.absent:
            self._agreed.clear()
        state.absent = () if absent == state.people or state.practice else absent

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
        state = self.state
        bouncing = any(pad in state.fingers.leaving for pad in self._readiness.pads)
        if not self._readiness.ready or bouncing or self._call_awaited():
            return None
        rest = REST_SECONDS if state.game or state.practice else BOX_REST_SECONDS
        knocked_at = state.presence.knocks_over_at(state.people)
        return max(self._still_since + rest, state.breath_until, state.busy_until, knocked_at)

    def _call_awaited(self) -> bool:
        state = self.state
        if state.game is None or state.keyed is not None:
            return False
        return state.options.calls == "key" or state.game.announcer not in state.people

    def time_up(self) -> Next:
        return CountingIn(self.state, self._readiness.layout)

    def view(self) -> View:
        ready = self._readiness
        view = replace(super().view(), absent=self.state.absent, agreed=tuple(sorted(self._agreed)))
        return replace(view, pads=ready.pads, missing=ready.missing, crowded=ready.crowded)

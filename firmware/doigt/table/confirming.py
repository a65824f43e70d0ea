"""The one confirmation: both fingers rest until a chime, and then let go.

A child who drums does not pass it, since a tap or a lift at any other moment cancels it.
"""

from math import inf

from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.table import events, stages
from doigt.table.inputs import Do, Offer
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step

HOLD_SECONDS = 4.0  # from the end of the question
_WARY_SECONDS = 600.0  # after a cancellation, the hold is twice as long: someone may be drumming
LET_GO_SECONDS = 1.5
_ANSWER_SECONDS = 6.0  # to put both fingers down
_SETTLE_SECONDS = 0.5  # one tap too many on the way in spoils nothing


class ConfirmingStep(Step):
    idle = False

    def __init__(self, state: State, seat: int, action: Offer) -> None:
        super().__init__(state)
        self._seat, self._action = seat, action
        self._pads = tuple(pad for pad in pads_of(seat) if pad not in state.sensed.out)
        wary = state.now < state.cancelled_at + _WARY_SECONDS
        self._hold_seconds = HOLD_SECONDS * (2 if wary else 1)
        self._chimed_at = inf
        self._passed = False
        state.emit(events.HoldAsked(seat, action.name))

    @property
    def _held_since(self) -> float:
        return max(self.since, *(self.state.fingers.down.get(pad, inf) for pad in self._pads))

    def finger(self, edge: Edge) -> Next:
        fingers = self.state.fingers
        if seat_of(edge.pad) != self._seat or edge.down:
            return None
        if self._chimed_at < inf:
            return None if set(self._pads).intersection(fingers.down) else self._end(passed=True)
        landings = (touch.began for touch in fingers.touches(edge.pad, edge.at) if touch.lift)
        tapped = not edge.doubtful and max(landings, default=0) > self.since + _SETTLE_SECONDS
        return self._end(passed=False) if tapped else None

    def due(self) -> float | None:
        if self._passed:  # the confirmed action has led to no other phase
            return self.since
        if self._chimed_at < inf:
            return self._chimed_at + LET_GO_SECONDS
        if self._held_since < inf:
            return max(self._held_since, self.state.busy_until) + self._hold_seconds
        return max(self.since, self.state.busy_until) + _ANSWER_SECONDS

    def time_up(self) -> Next:
        if self._passed:
            return DONE
        if self._chimed_at < inf or self._held_since == inf:
            return self._end(passed=False)
        self._chimed_at = self.state.now
        self.state.emit(events.LetGo(self._seat))
        return None

    def _end(self, passed: bool) -> Next:
        self._passed = passed
        if not passed:
            self.state.cancelled_at = self.state.now
        self.state.emit(events.ConfirmationEnded(self._action.name, passed))
        return Do(self._action.name, self._seat) if passed else DONE

    def stage(self) -> stages.Stage:
        return stages.Confirming(self._seat, self._action, self._pads, let_go=self._chimed_at < inf)

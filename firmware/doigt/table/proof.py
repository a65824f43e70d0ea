"""The proof that an action is meant: pads held in turn, each let go when the table says so.

A hand that does not listen to the table cannot give it, whatever its rhythm.
"""

from math import inf

from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.table import events, stages
from doigt.table.inputs import Do, Offer
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase

LET_GO_SECONDS = 1.5
_SPOKEN_SECONDS = 0.6  # more at most, if the chime comes with a word
_HOLDS = (("L", 2.0), ("R", 2.8), ("LR", 1.6))
_MORE_HOLDS = (("R", 2.4), ("L", 1.6))  # while someone is playing with the pads
_WARY_SECONDS = 600.0
_ANSWER_SECONDS = 8.0
_DATING_SECONDS = 0.05
_SETTLE_SECONDS = 0.5  # one tap too many on the way in spoils nothing
_TAKE_IN_SECONDS = 2.0  # the first request, where it is not spoken


class Proof(Step):
    phase = Phase.CONFIRMING
    idle = False

    def __init__(
        self, state: State, seat: int, action: Offer, then: Do | None, anyway: bool = False
    ) -> None:
        """`then` is done if the proof is given, or `anyway`."""
        super().__init__(state)
        self._seat, self._action, self._then, self._anyway = seat, action, then, anyway
        wary = state.now - state.botched_at < _WARY_SECONDS
        self._holds = _HOLDS + _MORE_HOLDS if wary else _HOLDS
        self._ended = False
        self._rested: set[Pad] = set()
        self._ask(0)

    def _ask(self, step: int) -> None:
        self._step = step
        self._asked_at = self.state.now
        self._chimed_at = inf
        self._holding = False
        self.state.emit(events.HoldAsked(self._seat, self._action.name, self._wanted, step))

    @property
    def _wanted(self) -> tuple[Pad, ...]:
        return tuple(f"{self._seat}{hand}" for hand in self._holds[self._step][0])

    @property
    def _down(self) -> tuple[Pad, ...]:
        return tuple(pad for pad in pads_of(self._seat) if pad in self.state.fingers.down)

    def finger(self, edge: Edge) -> Next:
        if seat_of(edge.pad) != self._seat or edge.at < self.since + _SETTLE_SECONDS:
            return None
        if edge.down and self._goes_back_to_rest(edge):
            self._rested.add(edge.pad)
            return None
        if edge.down:
            self._holding = True
            wrong = edge.pad not in self._wanted or self._chimed_at < inf
        else:
            wrong = (
                self._holding
                and edge.pad in self._wanted
                and edge.at + _DATING_SECONDS < self._chimed_at
            )
        if wrong:
            return self._botched()
        if self._chimed_at == inf or self._down:
            return None
        if self._step + 1 == len(self._holds):
            return self._end(passed=True)
        self._ask(self._step + 1)
        return None

    def _goes_back_to_rest(self, landing: Edge) -> bool:
        """Whoever has tapped puts their fingers back, before they know what is asked."""
        asked_until = max(self.since + _TAKE_IN_SECONDS, self.state.busy_until)
        unasked = self._step == 0 and landing.at < asked_until and self._chimed_at == inf
        return unasked and landing.pad not in self._rested

    def due(self) -> float | None:
        state = self.state
        if self._ended:  # what it led to has left the phase as it was
            return self.since
        if self._chimed_at < inf:
            spoken = max(0.0, min(state.busy_until - self._chimed_at, _SPOKEN_SECONDS))
            return self._chimed_at + spoken + LET_GO_SECONDS
        if self._down != self._wanted:
            return max(self._asked_at, state.busy_until) + _ANSWER_SECONDS
        held_since = max(self._asked_at, *(state.fingers.down[pad] for pad in self._wanted))
        return max(held_since + self._holds[self._step][1], state.busy_until)

    def time_up(self) -> Next:
        if self._ended:
            return DONE
        if self._chimed_at < inf:
            return self._botched()
        if self._down != self._wanted:
            return self._end(passed=False)
        self._chimed_at = self.state.now
        self.state.emit(events.LetGo(self._seat))
        return None

    def _botched(self) -> Next:
        self.state.botched_at = self.state.now
        return self._end(passed=False)

    def _end(self, passed: bool) -> Next:
        self._ended = True
        self.state.end_trial(keep=passed)
        self.state.emit(events.ProofEnded(self._action.name, passed))
        return self._then if self._then and (passed or self._anyway) else DONE

    def stage(self) -> stages.Stage:
        steps, let_go = len(self._holds), self._chimed_at < inf
        return stages.Confirming(self._seat, self._action, self._wanted, self._step, steps, let_go)

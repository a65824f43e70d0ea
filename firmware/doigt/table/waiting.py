"""Between two calls: the wait for the right fingers, and for those who have walked off."""

from math import inf

from msgspec.structs import replace

from doigt.game import MIN_PLAYERS
from doigt.referee.gestures import Knocks
from doigt.referee.pads import seat_of
from doigt.referee.signals import Edge, PadsOut
from doigt.table import events, stages
from doigt.table.actions import ACTIONS
from doigt.table.call import Armed, Judged
from doigt.table.calling import Arming
from doigt.table.confirming import Confirming
from doigt.table.inputs import Do, Input, Key, Remote
from doigt.table.pace import at_rest, earliest_call, timing_now
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.verdicts import take_back
from doigt.table.view import Phase, View

_STILL_CALLS = 2  # so many calls running in which nothing moved were played to nobody
_ANSWER_SECONDS = 0.05  # for a bot or a program to act on `waiting`
_CROWDED_SECONDS = 1.5  # a palm on both pads is the commonest hold-up, and is soon pointed out
ABSENT_SECONDS = 15.0
_THINKING_SECONDS = 60.0  # for a caller who is choosing a secret number
_COVERED_SECONDS = 40.0  # then two pads that stay down may be under a coat
_MOST_KNOCKS = 4  # two taps, and then both fingers going back to rest


class Waiting(Step):
    phase = Phase.WAITING

    def __init__(self, state: State) -> None:
        super().__init__(state)
        # Fingers that have rested through the claim need not rest again.
        judged = state.judged if state.judged and state.judged.at == state.now else None
        self._rest_from = -inf if judged else state.now
        self._after = judged.call if judged else None
        self._crowded: tuple[int, ...] = ()
        state.absent = state.sensed.phones.gone and self._absent()
        state.emit(events.Waiting(state.match.announcer, state.readiness().pads))
        self._say_crowded()
        if state.absent:
            state.events += filter(None, [self.awaited()])

    def finger(self, edge: Edge) -> Next:
        self.state.absent = tuple(seat for seat in self.state.absent if seat != seat_of(edge.pad))
        self._say_crowded()
        return None

    def _say_crowded(self) -> None:
        already, self._crowded = self._crowded, self.state.readiness().crowded
        self.patience = _CROWDED_SECONDS if self._crowded else Step.patience
        # With the box, a second finger may be the start of a double.
        if self.state.match.card and set(self._crowded) - set(already):
            self.state.emit(events.BothDown(self._crowded))

    def told(self, message: Input) -> Next:
        state = self.state
        if isinstance(message, Key) and message.seat == state.match.announcer:
            self._rest_from = state.now
        elif isinstance(message, Remote) and (absent := self._absent()) != state.absent:
            state.absent = absent
            state.events += filter(None, [self.awaited() if absent else None])
        return DONE if isinstance(message, PadsOut | Remote) and state.short_of_pads else None

    def awaited(self) -> events.Awaited | None:
        state, ready = self.state, self.state.readiness()
        state.absent = self._absent()
        restless = state.presence.restless(state.people, self.since, state.now)
        reasons: dict[events.Wait, tuple[int, ...]] = {
            "gone": self._gone(),
            "absent": state.absent,
            "restless": restless if set(ready.missing) <= set(restless) else (),
            "finger": ready.missing,
            "crowded": ready.crowded,
            "key": tuple(filter(None, [self._caller_to_key()])),
        }
        return next((events.Awaited(why, seats) for why, seats in reasons.items() if seats), None)

    def _gone(self) -> tuple[int, ...]:
        return tuple(seat for seat in self.state.people if seat in self.state.sensed.phones.gone)

    def _absent(self) -> tuple[int, ...]:
        """Those who have held up the call for so long that the others may go on without them."""
        state, ready = self.state, self.state.readiness()
        patience = dict.fromkeys(ready.missing, ABSENT_SECONDS)
        if state.match.card and len(ready.crowded) == 1:
            patience[ready.crowded[0]] = _COVERED_SECONDS
        if (caller := self._caller_to_key()) and caller in patience:
            patience[caller] = _THINKING_SECONDS + max(0, self._rest_from - self.since)
        waited = {s: state.now - max(self.since, state.presence.moved_at([s])) for s in patience}
        silent = tuple(s for s in state.people if s in patience and waited[s] >= patience[s])
        if silent == state.people or state.start.practice:
            silent = ()
        return tuple(sorted({*silent, *self._gone()}))

    def knocked(self, seat: int, knocks: Knocks) -> Next:
        """Whoever is put out can come back. Only what would end the game is confirmed."""
        state = self.state
        others = set(state.seats) - set(state.absent)
        if not state.absent or seat not in others or len(knocks.landings) > _MOST_KNOCKS:
            return None
        ends = len(others) < MIN_PLAYERS
        return Confirming(state, seat, ACTIONS["go_on"].offer) if ends else Do("go_on", seat)

    def due(self) -> float | None:
        if self._deserted():
            return self.since
        rested_at = at_rest(self.state, self._rest_from, self._after)
        if rested_at is None or self._caller_to_key():
            return None
        return max(rested_at, earliest_call(self.state), self.since + _ANSWER_SECONDS)

    def _deserted(self) -> bool:
        return isinstance(last := self.state.last, Judged) and last.still >= _STILL_CALLS

    def _caller_to_key(self) -> int | None:
        state, caller = self.state, self.state.match.announcer
        keys = state.options.calls == "key" or caller in state.bots
        return caller if keys and state.keyed is None else None

    def time_up(self) -> Next:
        state, layout = self.state, self.state.readiness().layout
        if self._deserted():
            take_back(state, _STILL_CALLS)
            state.paused = "still"
            return DONE
        armed = Armed(state.now, state.match.announcer, state.keyed, layout, timing_now(state))
        return Arming(state, armed)

    def stage(self) -> stages.Stage:
        ready = self.state.readiness()
        return stages.Waiting(ready.missing, ready.crowded, self.state.absent, self._gone())

    def view(self) -> View:
        return replace(super().view(), pads=self.state.readiness().pads)

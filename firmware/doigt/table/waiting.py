"""Between two calls: the wait for the right fingers, and for those who have walked off."""

from math import inf

from msgspec.structs import replace

from doigt.game import MIN_PLAYERS
from doigt.referee.gestures import Knocks
from doigt.referee.pads import seat_of
from doigt.referee.reading import Layout
from doigt.referee.signals import Edge, PadsOut
from doigt.table import events, stages
from doigt.table.actions import ACTIONS
from doigt.table.call import Armed, Judged
from doigt.table.calling import Arming
from doigt.table.confirming import ConfirmingStep
from doigt.table.inputs import Choose, Do, Input, Key, Remote
from doigt.table.pace import earliest_call, rest_seconds, timing_now
from doigt.table.reminders import PALM_SECONDS
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.verdicts import take_back
from doigt.table.view import View

_STILL_CALLS = 2  # after this many calls with no move, the table assumes that nobody is playing
_ANSWER_SECONDS = 0.05  # for a bot or a program to act on `waiting`
# With no count-in, from the caller's light. Nobody calls and is answered sooner, so an opponent
# who lifts in that time is only fidgeting.
_ARMS_AFTER_SECONDS = 0.4
_NEW_CARD_SECONDS = 1.5  # to take a finger off after a double, before being told to
ABSENT_SECONDS = 15.0
_THINKING_SECONDS = 60.0  # for a caller who is choosing a secret number
_COVERED_SECONDS = 40.0  # then two pads that stay down may be under a coat
_MOST_KNOCKS = 4  # two taps, and then both fingers going back to rest


class WaitingStep(Step):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        # Fingers that have rested through the claim need not rest again.
        judged = state.judged if state.judged and state.judged.at == state.now else None
        self._rest_from = -inf if judged else state.now
        self._after_a_miss = bool(judged and judged.call.plain_miss)
        self._invited: Layout = ()  # the fingers that were down when the caller was invited
        self._crowded: tuple[int, ...] = ()
        state.absent = state.sensed.phones.gone and self._absent()
        state.emit(events.Waiting(state.match.announcer, state.readiness().pads))
        self._say_crowded()
        if state.absent:
            state.events += filter(None, [self.awaited()])

    def finger(self, edge: Edge) -> Next:
        self.state.absent = tuple(seat for seat in self.state.absent if seat != seat_of(edge.pad))
        self._say_crowded()
        if seat_of(edge.pad) not in self.state.seats:
            return None
        layout, self._invited = self._invited, ()
        if layout and self._is_the_callers_lift(edge):
            arming = self._arm(layout, edge.at)
            return arming.finger(edge) or arming
        return None

    def _is_the_callers_lift(self, edge: Edge) -> bool:
        """Once invited, the caller need not wait for the others' fingers to have rested."""
        state, seat = self.state, seat_of(edge.pad)
        touches = state.fingers.touches(edge.pad, edge.at)
        rested = any(touch.began + _ARMS_AFTER_SECONDS <= edge.at for touch in touches)
        return rested and seat == state.match.announcer and seat in state.people

    def _say_crowded(self) -> None:
        already, self._crowded = self._crowded, self.state.readiness().crowded
        grace = PALM_SECONDS if self._after_a_miss else _NEW_CARD_SECONDS
        self.patience = grace if self._crowded else Step.patience
        # With the box, a second finger may be the start of a double.
        if self.state.match.card and set(self._crowded) - set(already):
            self.state.emit(events.BothDown(self._crowded))

    def told(self, message: Input) -> Next:
        state = self.state
        if isinstance(message, Choose | Key | PadsOut):
            self._invited = ()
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
            "crowded": ready.crowded,
            "finger": ready.missing,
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
        return ConfirmingStep(state, seat, ACTIONS["go_on"].offer) if ends else Do("go_on", seat)

    def due(self) -> float | None:
        state, ready = self.state, self.state.readiness()
        if self._deserted():
            return self.since
        leaving = any(pad in state.fingers.leaving for pad in ready.pads)
        if leaving or not ready.ready or self._caller_to_key():
            return None
        rested_at = max(
            self._rest_from + rest_seconds(state),
            state.presence.moved_at(state.seats) + rest_seconds(state, self._after_a_miss),
        )
        ready_at = max(rested_at, earliest_call(state), self.since + _ANSWER_SECONDS)
        return ready_at + (_ARMS_AFTER_SECONDS if self._invited else 0)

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
        if self._invited or timing_now(state).start == "beat":
            return self._arm(layout, state.now)
        self._invited = layout
        state.emit(events.Changed())
        return None

    def _arm(self, layout: Layout, at: float) -> Arming:
        state = self.state
        return Arming(
            state, Armed(at, state.match.announcer, state.keyed, layout, timing_now(state))
        )

    def stage(self) -> stages.Stage:
        ready = self.state.readiness()
        invited = bool(self._invited and self.state.match.announcer)
        return stages.Waiting(
            ready.missing, ready.crowded, self.state.absent, self._gone(), invited
        )

    def view(self) -> View:
        return replace(super().view(), pads=self.state.readiness().pads)

"""The table: inputs and time in, moments out. `flow` takes it from phase to phase."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from doigt.referee.claim import ClaimWatch
from doigt.referee.gestures import menu_call
from doigt.referee.pads import seat_of
from doigt.referee.signals import Edge, Gap, PadsBack, PadsOut, Suspect
from doigt.table import events, inputs
from doigt.table.call import Judged
from doigt.table.dealing import Decks
from doigt.table.flow import Flow, Moment
from doigt.table.inputs import Command, Input
from doigt.table.match import AnyMatch, Match
from doigt.table.menu import MenuStep, StoredGameOffer
from doigt.table.newcomers import Newcomers
from doigt.table.options import Options
from doigt.table.reminders import Reminders
from doigt.table.resting import AsleepStep, EnrollingStep
from doigt.table.state import State
from doigt.table.step import DONE, Next
from doigt.table.verdicts import grant_slow_claim, replay_after_all, take_back
from doigt.table.view import CUED_FROM, IN_A_CALL, SECRET, Phase, View
from doigt.table.vote import is_objection

SLEEP_SECONDS = 300.0
_MAY_SLEEP = (Phase.LOBBY, Phase.WAITING, Phase.ARMED, Phase.PAUSED, Phase.OVER)
_LAST_TAP_SECONDS = 0.7  # a tap that began with a lift, at the last moment, has landed by then
_JUST_AFTER = 0.001


class Table:
    def __init__(self, options: Options, decks: Decks, now: float) -> None:
        self._state = State(options, now)
        self._flow = Flow(self._state, decks)
        self._reminders = Reminders(self._state)
        self._newcomers = Newcomers(self._state)

    @property
    def game(self) -> AnyMatch:
        """The whole game, deck included: never for a player."""
        return self._state.match

    @property
    def match(self) -> Match | None:
        """The game, if it is of the kind that is stored."""
        return self.game if isinstance(self.game, Match) else None

    @property
    def seats(self) -> tuple[int, ...]:
        """Of those who are playing."""
        return self._state.seats

    def view(self) -> View:
        return self._flow.moment().view

    def handle(self, message: Input, now: float) -> list[Moment]:
        """Fires no timer: give the table all that has happened, then call `advance`."""
        self._set_time(now)
        if self._flow.step.phase is not Phase.OFF:
            self._take(message)
        return self._flow.take_moments()

    def advance(self, now: float) -> list[Moment]:
        self._set_time(now)
        for lift in self._state.fingers.confirm(now):
            self._finger(lift)
        while act := next((act for due, act in self._timers() if due <= now), None):
            self._flow.go(act())
        return self._flow.take_moments()

    def due(self) -> float | None:
        """When `advance` next has something to do, if no input comes first."""
        times = (self._state.fingers.due, *(due for due, _act in self._timers()))
        return min((time for time in times if time is not None), default=None)

    def _set_time(self, now: float) -> None:
        if now < self._state.now:
            raise ValueError(f"time ran backwards, from {self._state.now} to {now}")
        self._state.now = now

    def _timers(self) -> Iterator[tuple[float, Callable[[], Next]]]:
        """Each timer, and what to do then. If several are due, the first listed goes first."""
        state, step = self._state, self._flow.step
        if step.phase in (Phase.ASLEEP, Phase.OFF):
            return
        if step.phase in _MAY_SLEEP or isinstance(step, StoredGameOffer):
            yield state.touched_at + SLEEP_SECONDS, partial(AsleepStep, state)
        for seat, knocks in () if step.committed else state.presence.knocking.items():
            yield knocks.over_at, partial(self._knocked, seat)
        for at, seat in self._newcomers.arrivals(step):
            yield at, partial(self._newcomers.greet, seat)
        if claim := self._open_claim():
            yield claim.complete_at + _LAST_TAP_SECONDS, self._close_claim
        if (due := step.due()) is not None:
            yield due, step.time_up
        if step.phase not in IN_A_CALL:
            yield self._reminders.due(step), partial(self._reminders.remind, step)

    def _knocked(self, seat: int) -> Next:
        state, step = self._state, self._flow.step
        knocks = state.presence.knocking.pop(seat)
        if answer := step.knocked(seat, knocks):
            return answer
        return inputs.Do("object", seat) if is_objection(state, seat, knocks) else None

    def _take(self, message: Input) -> None:
        state, flow = self._state, self._flow
        if isinstance(message, Edge):
            self._edge(message)
        elif isinstance(message, Command):
            self._wake()
            flow.view_changed = True
            flow.go(message)
        else:
            self._note(message)
            if isinstance(message, PadsOut):
                out = state.sensed.out
                message = replace(message, pads=tuple(pad for pad in message.pads if pad in out))
            flow.go(flow.step.told(message))
        if isinstance(message, inputs.Interrupt):
            for pad in message.pads:
                self._edge(Edge(pad, False, max(state.now, flow.step.count_at + _JUST_AFTER)))
        elif isinstance(message, inputs.Cue) and flow.step.phase in CUED_FROM:
            flow.go(EnrollingStep(state, message))

    def _note(self, message: Input) -> None:
        """Keeps the facts that hold in every phase."""
        state = self._state
        if isinstance(message, inputs.Remote):
            known = {player.seat for player in state.sensed.phones.waiting}
            state.events += [
                events.TooLate(p.seat, p.name) for p in message.waiting if p.seat not in known
            ]
        state.sensed.note(message)
        if isinstance(message, PadsOut | PadsBack | inputs.Remote | inputs.KnownVoices):
            self._flow.view_changed = True
        match message:
            case PadsOut() if message.cause != "absent":
                state.emit(events.PadTrouble(message.pads, message.cause, message.sensor))
            case Gap() if not (self._flow.step.committed or state.winner_named):
                self._doubt_the_verdict()
            case Suspect():
                self._reminders.suspect(message)
            case inputs.KnownVoices():
                state.known_voices = message.seats
            case inputs.Busy(holds=True):
                state.busy_until = message.until
            case inputs.Lead():
                state.lead = max(state.lead, message.seconds)
            case inputs.Tell():
                state.emit(events.Notice(message.message, message.values))

    def _doubt_the_verdict(self) -> None:
        state, last = self._state, self._state.last
        if not (isinstance(last, Judged) and last.counted and last.call.reading):
            return
        if doubt := last.counted.watch.unseen:
            replay_after_all(state, last, doubt)
            self._flow.go(DONE)

    def _edge(self, edge: Edge) -> None:
        state = self._state
        if edge.pad not in state.sensed.out or seat_of(edge.pad) in state.bots:
            for move in state.fingers.feed(edge):
                self._finger(move)

    def _finger(self, edge: Edge) -> None:
        state, flow = self._state, self._flow
        seat = seat_of(edge.pad)
        by_hand = seat not in state.bots
        self._wake()
        step = flow.step
        flow.view_changed |= step.phase not in SECRET
        state.presence.note(edge, by_hand, seat_is_free=state.playing and seat not in state.seats)
        if by_hand and (step.idle or step.interruptible) and self._calls_the_menu(edge):
            flow.go(MenuStep(state, seat))
        elif by_hand or step.phase in (Phase.WAITING, *SECRET):
            flow.go(step.finger(edge))
        if (claim := self._open_claim()) and claim.felt:
            flow.go(self._close_claim())

    def _calls_the_menu(self, edge: Edge) -> bool:
        """With no count-in, a caller's first taps make a call, which the menu takes back."""
        state, judged = self._state, self._state.judged
        if state.playing and state.people and seat_of(edge.pad) not in state.people:
            return False
        if menu_call(state.fingers, edge, judged.at if judged else state.begun_at):
            return True
        taps_from = judged and judged.counted and judged.counted.watch.taps_from
        if taps_from and menu_call(state.fingers, edge, taps_from):
            take_back(state)
            return True
        return False

    def _open_claim(self) -> ClaimWatch | None:
        in_play = self._flow.step.phase in (Phase.WAITING, *SECRET)
        return self._state.open_claim if in_play else None

    def _close_claim(self) -> Next:
        state = self._state
        if state.open_claim and state.open_claim.claimed:
            grant_slow_claim(state)
            return DONE
        state.last = state.judged and replace(state.judged, claim=None)
        return None

    def _wake(self) -> None:
        self._state.touched_at = self._state.now
        if isinstance(self._flow.step, AsleepStep):
            self._flow.go(DONE)

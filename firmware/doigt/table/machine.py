"""The table: inputs and time in, events out.

A call goes round this loop, each phase being a `Step`:

    LOBBY → WAITING → COUNT_IN → HOLD → CLAIM → FINALE → OVER
               ↑__________|________|______|

When a step is done, `_next_step` picks the following one from the state of the game alone. So a
ruling, an undo, a pause or a lost sensor needs no way back of its own.
"""

from collections.abc import Callable, Iterator
from functools import partial
from math import inf

from msgspec.structs import replace

from doigt.referee.gestures import menu_call
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge, Gap, PadsBack, PadsOut, Suspect, Watched
from doigt.table import events, inputs
from doigt.table.actions import STORED_GAME, offers, permits
from doigt.table.commands import obey
from doigt.table.dealing import Decks
from doigt.table.events import Event
from doigt.table.gathering import Lobby, Over
from doigt.table.inputs import Command, Input
from doigt.table.match import Match
from doigt.table.menu import Menu, Offering
from doigt.table.options import Options
from doigt.table.reminders import Reminders
from doigt.table.resting import Asleep, Enrolling, Finale, Paused
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import CUED_FROM, IN_A_CALL, SECRET, Phase, View
from doigt.table.vote import is_objection
from doigt.table.waiting import Waiting

SLEEP_SECONDS = 300.0
DESERTED_SECONDS = 60.0  # then a game with none of its people is offered to whoever comes

# Past the beat every command waits for the verdict, but for these.
_AT_ONCE = (inputs.Configure, inputs.Choose, inputs.Roster, inputs.Rename, inputs.Key)
_BEFORE_THE_BEAT = (Phase.WAITING, Phase.COUNT_IN)
_JUST_AFTER = 0.001
_TOO_LATE_SECONDS = 30.0  # before the same seat is told again


class Table:
    def __init__(self, options: Options, decks: Decks, now: float) -> None:
        self._state = State(options, now)
        self._decks = decks
        self._deferred: list[Command] = []
        self._reminders = Reminders(self._state)
        self._turned_away: dict[int, float] = {}
        self._step: Step = Lobby(self._state)
        self._state.events.clear()  # the lobby is only announced to those who come back to it

    @property
    def match(self) -> Match | None:
        """The whole game, deck included: for the journal, never for a player."""
        return self._state.match

    @property
    def seats(self) -> tuple[int, ...]:
        """Of those who are playing."""
        return self._state.seats

    def view(self) -> View:
        actions = offers(self._state, self._step.phase)
        if self._state.offering:  # a key or a click drops a stored game with no confirming
            actions = (*STORED_GAME, *(a for a in actions if a.name not in ("resume", "new_game")))
        return replace(self._step.view(), actions=actions)

    def handle(self, message: Input, now: float) -> list[Event]:
        """Fires no timer: give the table all that has happened, then call `advance`."""
        self._set_time(now)
        if self._step.phase is not Phase.OFF:
            self._take(message)
        return self._flush()

    def advance(self, now: float) -> list[Event]:
        self._set_time(now)
        for lift in self._state.fingers.confirm(now):
            self._finger(lift)
        while act := next((act for due, act in self._timers() if due <= now), None):
            act()
        return self._flush()

    def due(self) -> float | None:
        """When `advance` next has something to do, if no input comes first."""
        times = (self._state.fingers.due, *(due for due, _act in self._timers()))
        return min((time for time in times if time is not None), default=None)

    def _timers(self) -> Iterator[tuple[float, Callable[[], None]]]:
        """Of those that are due together, the first goes first."""
        state, step = self._state, self._step
        if step.phase in (Phase.ASLEEP, Phase.OFF):
            return
        if (step.idle and step.phase is not Phase.FINALE) or isinstance(step, Offering):
            yield state.touched_at + SLEEP_SECONDS, lambda: self._go(Asleep(state))
        if knocks := state.presence.next_knocks():
            yield knocks[0], partial(self._knocked, knocks[1])
        if (arrival := state.presence.next_arrival()) and self._can_greet(arrival[1]):
            yield arrival[0], partial(self._greet, arrival[1])
        if (due := step.due()) is not None:
            yield due, lambda: self._go(step.time_up())
        if step.phase not in IN_A_CALL:
            yield self._reminders.due, partial(self._reminders.remind, step)

    def _knocked(self, seat: int) -> None:
        state = self._state
        knocks = state.presence.knocking.pop(seat)
        to = self._step.knocked(seat, knocks)
        if to is None and not state.absent and is_objection(state, seat, knocks):
            to = None if self._step.committed else inputs.Do("object", seat)
        self._go(to)

    def _can_greet(self, seat: int) -> bool:
        state, step = self._state, self._step
        in_time = state.presence.arriving[seat] < state.open_until
        return step.idle or (in_time and step.phase is Phase.COUNT_IN and not step.committed)

    def _greet(self, seat: int) -> None:
        state = self._state
        came_at = state.presence.arriving.pop(seat)
        usable = state.out.isdisjoint(pads_of(seat))
        if seat in state.seats or not (state.playing and usable and state.presence.resting(seat)):
            return
        left_at = max(state.begun_at, state.presence.moved_at(state.people))
        deserted = state.people and not any(map(state.presence.resting, state.people))
        won = state.last is not None and state.last.matches  # a new deal would take that away
        if deserted and left_at + DESERTED_SECONDS <= state.now:
            state.offering = True
            self._go(DONE)
        elif came_at < state.open_until and not won:
            self._go(inputs.Join(seat))
        elif state.now >= self._turned_away.get(seat, -inf) + _TOO_LATE_SECONDS:
            self._turned_away[seat] = state.now
            state.emit(events.TooLate(seat))

    def _set_time(self, now: float) -> None:
        if now < self._state.now:
            raise ValueError(f"time ran backwards, from {self._state.now} to {now}")
        self._state.now = now

    def _flush(self) -> list[Event]:
        announced, self._state.events = self._state.events, []
        return announced

    def _take(self, message: Input) -> None:
        state = self._state
        if isinstance(message, Command):
            self._stir()
            if state.kept and isinstance(message, inputs.Configure | inputs.Choose):
                state.end_trial()  # a choice made elsewhere is meant, and must not be undone
            self._go(message)
            self._changed()
        elif isinstance(message, Edge):
            self._edge(message)
        else:
            self._note(message)
            if isinstance(message, PadsOut):
                message = replace(message, pads=tuple(p for p in message.pads if p in state.out))
            self._go(self._step.told(message))
        if isinstance(message, inputs.Interrupt):
            for pad in message.pads:
                self._edge(Edge(pad, False, max(state.now, self._step.count_at + _JUST_AFTER)))
        elif isinstance(message, inputs.Cue) and self._step.phase in CUED_FROM:
            self._break_off()
            self._step = Enrolling(state, message)
        elif isinstance(message, PadsOut | PadsBack | inputs.Remote):
            if self._step.phase is Phase.WAITING and state.short_of_pads:
                self._go(DONE)
            self._changed()

    def _note(self, message: Input) -> None:
        """Keeps the facts that hold in every phase."""
        state = self._state
        match message:
            case Watched():
                state.watched = message.until
            case Gap():
                state.fingers.feed_gap(message)
            case PadsOut():
                state.unread.update(message.pads)
                state.fingers.forget(state.out.intersection(message.pads))
                if message.cause != "absent":
                    state.emit(events.PadTrouble(message.pads, message.cause, message.sensor))
            case PadsBack():
                state.unread.difference_update(message.pads)
            case Suspect():
                self._reminders.suspect(message)
            case inputs.Remote():
                before, state.remote = state.out, message.seats
                state.fingers.forget(state.out - before)
            case inputs.KnownVoices():
                state.known_voices = message.seats
                self._changed()
            case inputs.Busy(holds=True):
                state.busy_until = message.until
            case inputs.Lead():
                state.lead = max(state.lead, message.seconds)
            case inputs.Tell():
                state.emit(events.Notice(message.message, message.values))

    def _edge(self, edge: Edge) -> None:
        if not (edge.pad in self._state.out and self._by_hand(edge)):
            for move in self._state.fingers.feed(edge):
                self._finger(move)

    def _by_hand(self, edge: Edge) -> bool:
        seat = seat_of(edge.pad)
        return not any(player.bot and player.seat == seat for player in self._state.players)

    def _finger(self, edge: Edge) -> None:
        state = self._state
        seat, by_hand = seat_of(edge.pad), self._by_hand(edge)
        self._stir()
        step = self._step
        state.presence.note(edge, by_hand, seat_is_free=state.playing and seat not in state.seats)
        steers = seat in state.people or not (state.playing and state.people)
        if by_hand and steers and step.idle and menu_call(state.fingers, edge, step.since):
            self._go(Menu(state, seat))
        elif by_hand or step.phase in (Phase.WAITING, *SECRET):
            self._go(step.finger(edge))
        self._take_late_claim()
        self._changed()

    def _take_late_claim(self) -> None:
        """One that was begun in time, but that the next call did not wait for."""
        state, step = self._state, self._step
        claim = state.late_claim
        if claim and step.phase in _BEFORE_THE_BEAT and not step.committed and claim.felt:
            self._break_off(len(state.events))
            state.emit(events.Claimed(seat_of(min(claim.pads))))
            state.grant_late_claim()
            self._go(DONE)

    def _stir(self) -> None:
        self._state.touched_at = self._state.now
        if isinstance(self._step, Asleep):
            self._go(DONE)

    def _changed(self) -> None:
        if not self._state.events and self._step.phase not in SECRET:
            self._state.emit(events.Changed())

    def _go(self, to: Next) -> None:
        if isinstance(to, Command):
            self._go(self._step.told(to))
            self._obey(to)
        elif to is not None:
            if to is DONE or to.phase not in (Phase.MENU, Phase.CONFIRMING):
                self._state.end_trial()
            self._step = self._next_step() if to is DONE else to
            self._reminders.restart()
            self._changed()
            deferred, self._deferred = self._deferred, []
            for command in deferred:
                self._obey(command)

    def _obey(self, command: Command) -> None:
        if self._step.phase is Phase.OFF or not permits(command, self._state, self._step.phase):
            return
        if not self._step.committed or isinstance(command, _AT_ONCE):
            already = len(self._state.events)
            to = obey(command, self._state, self._step.phase, self._decks)
            if to is not None and not isinstance(to, Command):
                self._break_off(already)
            self._go(to)
        elif command not in self._deferred:
            self._deferred.append(command)

    def _break_off(self, position: int = 0) -> None:
        if self._step.phase in SECRET:
            self._state.events.insert(position, events.Stopped())

    def _next_step(self) -> Step:
        state = self._state
        if not state.players:
            return Lobby(state)
        if state.offering:
            return Offering(state)
        if state.paused:
            return Paused(state, state.paused)
        if state.game and state.game.over:
            return Over(state) if state.winner_named else Finale(state)
        return Paused(state, "sensor") if state.short_of_pads else Waiting(state)

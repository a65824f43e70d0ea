"""The table: inputs and time in, events out.

A call goes round this loop, each phase being a `Step`:

    LOBBY → WAITING → COUNT_IN → HOLD → CLAIM → FINALE → OVER
               ↑__________|________|______|

When a step is done, `_next_step` picks the following one from the state of the game alone. So a
ruling, an undo, a pause or a lost sensor needs no way back of its own.
"""

from msgspec.structs import replace

from doigt.referee.gestures import menu_call
from doigt.referee.pads import seat_of
from doigt.referee.signals import Edge, Gap, PadsBack, PadsOut, Suspect, Watched
from doigt.table import events, inputs
from doigt.table.actions import STORED_GAME, offers, permits
from doigt.table.calling import Waiting
from doigt.table.commands import Decks, obey
from doigt.table.events import Event
from doigt.table.inputs import Command, Input
from doigt.table.match import Match
from doigt.table.menu import Menu
from doigt.table.options import Options
from doigt.table.resting import Asleep, Enrolling, Finale, Lobby, Over, Paused
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import CUED_FROM, SECRET, Phase, View

SLEEP_SECONDS = 300.0

# Past the beat every command waits for the verdict, but for these.
_AT_ONCE = (inputs.Configure, inputs.Roster, inputs.Key)
_JUST_AFTER = 0.001


class Table:
    def __init__(self, options: Options, decks: Decks, now: float) -> None:
        self._state = State(options, now)
        self._decks = decks
        self._deferred: list[Command] = []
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
        if self._offering:  # a stored game is dropped with no confirming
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
        while True:
            if (due := self._sleep_due()) is not None and due <= now:
                self._step = Asleep(self._state, offering=isinstance(self._step, Menu))
            elif (due := self._step.due()) is not None and due <= now:
                self._go(self._step.time_up())
            else:
                return self._flush()

    def due(self) -> float | None:
        """When `advance` next has something to do, if no input comes first."""
        times = (self._state.fingers.due, self._step.due(), self._sleep_due())
        return min((time for time in times if time is not None), default=None)

    @property
    def _offering(self) -> bool:
        return isinstance(self._step, Menu) and self._step.seat is None

    def _sleep_due(self) -> float | None:
        step = self._step
        if not (step.idle or self._offering) or step.phase is Phase.FINALE:
            return None
        return self._state.touched_at + SLEEP_SECONDS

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
            self._go(message)
            self._changed()
        elif isinstance(message, Edge):
            self._edge(message)
        else:
            self._note(message)
            self._go(self._step.told(message))
        if isinstance(message, inputs.Interrupt):
            for pad in message.pads:
                self._edge(Edge(pad, False, max(state.now, self._step.count_at + _JUST_AFTER)))
        elif isinstance(message, inputs.Cue) and self._step.phase in CUED_FROM:
            self._break_off()
            self._step = Enrolling(state, message)
        elif isinstance(message, PadsOut | PadsBack):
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
                state.out.update(message.pads)
                state.fingers.forget(message.pads)
                if message.cause != "absent":
                    state.emit(events.PadTrouble(message.pads, message.cause, message.sensor))
            case PadsBack():
                state.out.difference_update(message.pads)
            case Suspect():
                state.emit(events.PadTrouble(message.pads, message.cause, message.sensor))
            case inputs.KnownVoices():
                state.known_voices = message.seats
                self._changed()
            case inputs.Busy():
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
        self._stir()
        step = self._step
        by_hand = self._by_hand(edge)
        if by_hand and step.idle and menu_call(state.fingers, edge, step.since):
            self._go(Menu(state, seat_of(edge.pad)))
        elif by_hand or step.phase in (Phase.WAITING, *SECRET):
            self._go(step.finger(edge))
        self._changed()

    def _stir(self) -> None:
        self._state.touched_at = self._state.now
        if isinstance(self._step, Asleep):
            self._go(Menu(self._state, seat=None) if self._step.offering else DONE)

    def _changed(self) -> None:
        if not self._state.events and self._step.phase not in SECRET:
            self._state.emit(events.Changed())

    def _go(self, to: Next) -> None:
        if isinstance(to, Command):
            self._go(self._step.told(to))
            self._obey(to)
        elif to is not None:
            self._step = self._next_step() if to is DONE else to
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
        if state.paused:
            return Paused(state, "players")
        if state.game and state.game.over:
            return Over(state) if state.winner_named else Finale(state)
        return Paused(state, "sensor") if state.short_of_pads else Waiting(state)

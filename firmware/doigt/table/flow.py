"""Goes from phase to phase, and groups the events into moments.

    LOBBY → WAITING → COUNT_IN or ARMED → HOLD → CLAIM → FINALE → OVER
               ↑______________|_____________|______|

When a step is done, `_next_step` picks the following one from the state of the game alone. So a
ruling, an undo, a pause or a lost sensor needs no way back of its own.
"""

from typing import NamedTuple

from msgspec.structs import replace

from doigt.table import events, inputs
from doigt.table.actions import offers
from doigt.table.commands import obey, permits
from doigt.table.dealing import Decks
from doigt.table.gathering import LobbyStep, OverStep
from doigt.table.inputs import Command
from doigt.table.match import Match
from doigt.table.menu import StoredGameOffer
from doigt.table.resting import FinaleStep, PausedStep
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import View
from doigt.table.waiting import WaitingStep

# Once a call is struck, every command waits for its verdict, but for these.
_AT_ONCE = (inputs.Choose, inputs.Roster, inputs.Rename, inputs.Key)


class Moment(NamedTuple):
    """Events that happened together, with the view and the match as they left them."""

    events: tuple[events.Event, ...]
    view: View
    match: Match | None


class Flow:
    def __init__(self, state: State, decks: Decks) -> None:
        self._state, self._decks = state, decks
        self._deferred: list[Command] = []
        self._moments: list[Moment] = []
        self.view_changed = False
        self.step: Step = LobbyStep(state)
        state.events.clear()  # the lobby is only announced to those who come back to it

    def moment(self, *happened: events.Event) -> Moment:
        match = self._state.match
        view = replace(self.step.view(), actions=offers(self._state, self.step.phase))
        return Moment(happened, view, match if isinstance(match, Match) else None)

    def take_moments(self) -> list[Moment]:
        self._end_moment()
        moments, self._moments = self._moments, []
        return moments

    def go(self, to: Next) -> None:
        """Acts on a step's answer. A command is shown to the step first, and then obeyed."""
        if isinstance(to, Command):
            self.go(self.step.told(to))
            self._obey(to)
        elif to is not None:
            if self.step.stopped:
                self._state.events.insert(0, self.step.stopped)
            self.step = self._next_step() if to is DONE else to
            self.view_changed = True
            self._end_moment()
            deferred, self._deferred = self._deferred, []
            for command in deferred:
                self._obey(command)

    def _obey(self, command: Command) -> None:
        state, step = self._state, self.step
        if not permits(command, state, step.phase):
            return
        if not step.committed or isinstance(command, _AT_ONCE):
            self.view_changed = True
            self.go(obey(command, state, step.phase, self._decks))
        elif command not in self._deferred:
            self._deferred.append(command)

    def _end_moment(self) -> None:
        state = self._state
        if self.view_changed and not state.events:
            state.emit(events.Changed())
        if state.events:
            self._moments.append(self.moment(*state.events))
        state.events, self.view_changed = [], False

    def _next_step(self) -> Step:
        state = self._state
        if not state.seats:
            return LobbyStep(state)
        if state.paused == "stored":
            return StoredGameOffer(state)
        if state.paused:
            return PausedStep(state, state.paused)
        if isinstance(match := state.match, Match) and match.over:
            return OverStep(state, match) if state.winner_named else FinaleStep(state, match)
        return PausedStep(state, "sensor") if state.short_of_pads else WaitingStep(state)

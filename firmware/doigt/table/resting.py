"""The phases in which no call is under way."""

from msgspec.structs import replace

from doigt.referee.gestures import double_tap
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge, PadsBack
from doigt.table import events
from doigt.table.inputs import Ask, Cue, Do, EndCues, Input, Remote, Request
from doigt.table.options import Player
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase, View

FINALE_SECONDS = 4.0
_CUE_LAPSES_SECONDS = 10.0


class Enrolling(Step):
    phase = Phase.ENROLLING

    def __init__(self, state: State, cue: Cue) -> None:
        super().__init__(state)
        self._cue = cue
        state.touched_at = state.now
        state.emit(events.Cued(cue.seat, cue.number, cue.beat, state.options.timing.tempo))

    def finger(self, edge: Edge) -> Next:
        # Not from `since`: a double tap may span two cues.
        skipped = double_tap(self.state.fingers, edge, since=0.0)
        return Ask(Request.SKIP_ENROLMENT) if skipped else None

    def told(self, message: Input) -> Next:
        return DONE if isinstance(message, EndCues) else None

    def due(self) -> float | None:
        return self._cue.beat + _CUE_LAPSES_SECONDS

    def view(self) -> View:
        ticks = self._cue.ticks or self.state.options.timing.ticks(self._cue.beat)
        view = replace(super().view(), cue=self._cue, beat=self._cue.beat, ticks=ticks)
        if view.seats:
            return view
        # Nothing is dealt yet, so the player sits alone.
        named = [player for player in self.state.roster if player.seat == self._cue.seat]
        return replace(view, seats=self.state.seat_views(named or [Player(self._cue.seat)]))


class Finale(Step):
    phase = Phase.FINALE

    def due(self) -> float | None:
        state = self.state
        quiet_at = self.since + (FINALE_SECONDS if state.rulings else 0)
        return max(quiet_at, min(state.presence.knocks_over_at(state.people), quiet_at + 2))

    def time_up(self) -> Next:
        self.state.disputable = False
        self.state.winner_named = True
        if game := self.state.game:
            self.state.emit(events.GameOver(game.winners, game.sizes))
        return DONE

    def view(self) -> View:
        return replace(super().view(), until=self.due())


class Paused(Step):
    phase = Phase.PAUSED

    def __init__(self, state: State, reason: events.PauseReason) -> None:
        super().__init__(state)
        self._reason = reason
        state.emit(events.Paused(reason))

    def finger(self, edge: Edge) -> Next:
        if self._reason == "still":
            return Do("resume") if seat_of(edge.pad) in self.state.people else None
        return Do("resume") if self._reason == "players" and _double_tap_alone(self, edge) else None

    def told(self, message: Input) -> Next:
        mended = isinstance(message, PadsBack | Remote) and not self.state.short_of_pads
        return DONE if self._reason == "sensor" and mended else None

    def awaited(self) -> events.Awaited | None:
        return events.Awaited("paused" if self._reason == "players" else self._reason)

    def view(self) -> View:
        return replace(super().view(), paused=self._reason)


class Asleep(Step):
    phase = Phase.ASLEEP
    idle = False

    def __init__(self, state: State) -> None:
        super().__init__(state)
        state.emit(events.Asleep())


class Off(Step):
    phase = Phase.OFF
    idle = False


def _double_tap_alone(step: Step, edge: Edge) -> bool:
    """With the seat's other pad held, the taps are on their way to the menu."""
    held = any(pad in step.state.fingers.down for pad in pads_of(seat_of(edge.pad)))
    return not held and double_tap(step.state.fingers, edge, step.since)

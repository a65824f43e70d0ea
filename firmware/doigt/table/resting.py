"""The phases in which no call is under way."""

from msgspec.structs import replace

from doigt.referee.gestures import double_tap
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge, PadsBack
from doigt.table import events, stages
from doigt.table.inputs import Cue, Do, EndCues, Input, Remote, Request
from doigt.table.match import Match
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import View
from doigt.table.viewing import scores_of, seat_views

FINALE_SECONDS = 4.0
_CUE_LAPSES_SECONDS = 10.0


class EnrollingStep(Step):
    def __init__(self, state: State, cue: Cue) -> None:
        super().__init__(state)
        self._cue = cue
        state.touched_at = state.now
        state.emit(events.Cued(cue.seat, cue.number, cue.beat, state.options.timing.tempo))

    def finger(self, edge: Edge) -> Next:
        # Not from `since`: a double tap may span two cues.
        skipped = double_tap(self.state.fingers, edge, since=0.0)
        return Do(Request.SKIP_ENROLMENT) if skipped else None

    def told(self, message: Input) -> Next:
        return DONE if isinstance(message, EndCues) else None

    def due(self) -> float | None:
        return self._cue.beat + _CUE_LAPSES_SECONDS

    def stage(self) -> stages.Stage:
        return stages.Enrolling(self._cue)

    def view(self) -> View:
        view = super().view()
        # Before the deal, the player sits alone.
        return replace(view, seats=view.seats or seat_views([self.state.named(self._cue.seat)]))


class FinaleStep(Step):
    def __init__(self, state: State, match: Match) -> None:
        super().__init__(state)
        self._game = match.game

    def due(self) -> float | None:
        state = self.state
        quiet_at = self.since + (FINALE_SECONDS if state.rulings else 0)
        return max(quiet_at, min(state.presence.knocks_over_at(state.people), quiet_at + 2))

    def time_up(self) -> Next:
        state, winners = self.state, self._game.winners
        state.winner_named, state.last_scores = True, scores_of(state.match)
        names = tuple(player.name for player in state.match.players if player.seat in winners)
        state.emit(events.GameOver(winners, self._game.sizes, names))
        return DONE

    def stage(self) -> stages.Stage:
        return stages.Finale(self.due())


class PausedStep(Step):
    def __init__(self, state: State, reason: stages.PauseReason) -> None:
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

    def stage(self) -> stages.Stage:
        return stages.Paused(self._reason)


class AsleepStep(Step):
    idle = False

    def __init__(self, state: State) -> None:
        super().__init__(state)
        state.emit(events.Asleep())

    def stage(self) -> stages.Stage:
        return stages.Asleep()


class OffStep(Step):
    idle = False

    def stage(self) -> stages.Stage:
        return stages.Off()


def _double_tap_alone(step: Step, edge: Edge) -> bool:
    """With the seat's other pad held, the taps are on their way to the menu."""
    held = any(pad in step.state.fingers.down for pad in pads_of(seat_of(edge.pad)))
    return not held and double_tap(step.state.fingers, edge, step.since)

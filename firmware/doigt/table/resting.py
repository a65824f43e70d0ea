"""The phases in which no call is under way."""

from msgspec.structs import replace

from doigt.game import MIN_PLAYERS
from doigt.referee.gestures import double_tap
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge, PadsBack
from doigt.table import events
from doigt.table.figures import figures
from doigt.table.inputs import Ask, Cue, Do, EndCues, Input, Request, Roster, Start
from doigt.table.options import Player
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase, View

JOIN_SECONDS = 3.0
FINALE_SECONDS = 4.0
_CUE_LAPSES_SECONDS = 10.0


class Lobby(Step):
    phase = Phase.LOBBY

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._changed_at: float | None = state.now
        state.emit(events.Lobby())

    def _joined(self) -> list[int]:
        """In the order in which they came. A seat with a broken pad could not play a double."""
        state = self.state
        bots = {player.seat for player in state.roster if player.bot}
        down = state.fingers.down
        seats = dict.fromkeys(seat_of(pad) for pad in sorted(down, key=down.__getitem__))
        return [s for s in seats if s not in bots and state.out.isdisjoint(pads_of(s))]

    def _players(self, seats: set[int]) -> tuple[Player, ...]:
        known = {player.seat: player for player in self.state.roster}
        return tuple(known.get(seat, Player(seat)) for seat in sorted(seats))

    def _starters(self) -> set[int]:
        return {*self._joined(), *(player.seat for player in self.state.roster if player.bot)}

    def finger(self, edge: Edge) -> Next:
        self._changed_at = edge.at
        seat = seat_of(edge.pad)
        first_finger = sum(pad in self.state.fingers.down for pad in pads_of(seat)) == 1
        if edge.down and first_finger and seat in self._joined():
            self.state.emit(events.Joined(seat))
        return None

    def told(self, message: Input) -> Next:
        if isinstance(message, Roster):
            self._changed_at = self.state.now
        return None

    def due(self) -> float | None:
        if self._changed_at is None or not self._joined() or len(self._starters()) < MIN_PLAYERS:
            return None
        return max(self._changed_at + JOIN_SECONDS, self.state.busy_until)

    def time_up(self) -> Next:
        self._changed_at = None  # should the deck be too short, do not try again unasked
        return Start(self._players(self._starters()), first=self._joined()[-1])

    def view(self) -> View:
        joined = self._joined()
        players = self._players({*joined, *(player.seat for player in self.state.roster)})
        return replace(
            super().view(),
            seats=self.state.seat_views(players),
            joined=tuple(sorted(joined)),
            known_voices=self.state.known_voices,
            until=self.due(),
        )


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
        ticks = self.state.options.timing.ticks(self._cue.beat)
        view = replace(super().view(), cue=self._cue, beat=self._cue.beat, ticks=ticks)
        if view.seats:
            return view
        # Nothing is dealt yet, so the pupil sits alone.
        named = [player for player in self.state.roster if player.seat == self._cue.seat]
        return replace(view, seats=self.state.seat_views(named or [Player(self._cue.seat)]))


class Finale(Step):
    phase = Phase.FINALE

    def due(self) -> float | None:
        return self.since + (FINALE_SECONDS if self.state.rulings else 0)

    def time_up(self) -> Next:
        self.state.disputable = False
        self.state.winner_named = True
        if game := self.state.game:
            self.state.emit(events.GameOver(game.winners, game.sizes))
        return DONE

    def view(self) -> View:
        return replace(super().view(), until=self.due())


class Over(Step):
    phase = Phase.OVER

    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._winners = state.game.winners if state.game else ()
        self._figures = figures(state.match) if state.match else ()

    def finger(self, edge: Edge) -> Next:
        return Do("rematch") if _double_tap_alone(self, edge) else None

    def view(self) -> View:
        return replace(super().view(), winners=self._winners, figures=self._figures)


class Paused(Step):
    phase = Phase.PAUSED

    def __init__(self, state: State, reason: events.PauseReason) -> None:
        super().__init__(state)
        self._reason = reason
        state.emit(events.Paused(reason))

    def finger(self, edge: Edge) -> Next:
        return Do("resume") if self._reason == "players" and _double_tap_alone(self, edge) else None

    def told(self, message: Input) -> Next:
        mended = isinstance(message, PadsBack) and not self.state.short_of_pads
        return DONE if self._reason == "sensor" and mended else None

    def view(self) -> View:
        return replace(super().view(), paused=self._reason)


class Asleep(Step):
    phase = Phase.ASLEEP
    idle = False

    def __init__(self, state: State, offering: bool) -> None:
        super().__init__(state)
        self.offering = offering  # a stored game still awaits its answer
        state.emit(events.Asleep())


class Off(Step):
    phase = Phase.OFF
    idle = False


def _double_tap_alone(step: Step, edge: Edge) -> bool:
    """With the seat's other pad held, the taps are on their way to the menu."""
    held = any(pad in step.state.fingers.down for pad in pads_of(seat_of(edge.pad)))
    return not held and double_tap(step.state.fingers, edge, step.since)

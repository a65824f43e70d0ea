"""The lobby and the final scores: whoever rests a finger, and keeps still, plays the next game."""

from collections.abc import Collection

from msgspec.structs import replace

from doigt.game import MIN_PLAYERS
from doigt.referee.gestures import Knocks
from doigt.referee.pads import SEATS, pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.table import events, stages
from doigt.table.figures import figures
from doigt.table.inputs import Do, Input, Roster, Start
from doigt.table.match import Match
from doigt.table.options import Player
from doigt.table.state import State
from doigt.table.step import Next, Step
from doigt.table.view import View
from doigt.table.viewing import seat_views

JOIN_SECONDS = 3.0
SCORES_SECONDS = 6.0  # the final scores stay so long at least
_UNSURE_SECONDS = 6.0  # before a rematch that lacks someone, or that one person asks for


class _Gathering(Step):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._changed_at: float | None = state.now
        self._lifted = False  # a finger has left its pad, which put off the start

    def _known(self) -> tuple[Player, ...]:
        """The players who are expected, with the bots among them."""
        raise NotImplementedError

    def _joined(self) -> list[int]:
        """The seats with a finger down, as they came. One with a broken pad cannot play."""
        bots = {player.seat for player in self._known() if player.bot}
        seats, out = self.state.presence.touched_seats(), self.state.sensed.out
        return [seat for seat in seats if seat not in bots and out.isdisjoint(pads_of(seat))]

    def _next_players(self) -> set[int]:
        """The seats that would play now. Bots and phones need no finger down."""
        phones = self.state.sensed.phones
        connected = set(phones.seats) - set(phones.gone)
        padless = (
            player.seat for player in self._known() if player.bot or player.seat in connected
        )
        return {*self._joined(), *padless, *(player.seat for player in phones.waiting)}

    def finger(self, edge: Edge) -> Next:
        self._changed_at = edge.at
        self._lifted |= not edge.down
        seat = seat_of(edge.pad)
        first_finger = sum(pad in self.state.fingers.down for pad in pads_of(seat)) == 1
        if edge.down and first_finger and seat in self._joined():
            self.state.emit(events.Joined(seat))
        return None

    def _delayed(self) -> events.Awaited | None:
        if seats := self.state.presence.restless(SEATS, self.since, self.state.now):
            return events.Awaited("restless", seats)
        return events.Awaited("starting") if self._lifted and self.due() else None


class LobbyStep(_Gathering):
    def __init__(self, state: State) -> None:
        super().__init__(state)
        self._offered_bots: tuple[int, ...] = ()
        state.emit(events.Lobby())

    def _known(self) -> tuple[Player, ...]:
        return self.state.roster

    def told(self, message: Input) -> Next:
        if isinstance(message, Roster):
            self._changed_at = self.state.now
        return None

    def awaited(self) -> events.Awaited | None:
        joined = tuple(self._joined())
        if joined and len(self._next_players()) < MIN_PLAYERS:
            self._offered_bots = joined
            return events.Awaited("alone", joined)
        return self._delayed() if joined else None

    def knocked(self, seat: int, knocks: Knocks) -> Next:
        alone = self._next_players() <= {seat} and seat in self._offered_bots
        return Do("bots", seat) if alone and len(knocks.landings) in (2, 3) else None

    def due(self) -> float | None:
        if (
            self._changed_at is None
            or not self._joined()
            or len(self._next_players()) < MIN_PLAYERS
        ):
            return None
        return max(self._changed_at + JOIN_SECONDS, self.state.busy_until)

    def time_up(self) -> Next:
        self._changed_at = None  # should the deck be too short, do not try again unasked
        players = tuple(map(self.state.named, self._next_players()))
        return Start(players, first=self._joined()[-1], open=True)

    def stage(self) -> stages.Stage:
        return stages.Lobby(tuple(sorted(self._joined())), self.state.known_voices, self.due())

    def view(self) -> View:
        seats = {*self._joined(), *(player.seat for player in self.state.roster)}
        return replace(super().view(), seats=seat_views(map(self.state.named, sorted(seats))))


class OverStep(_Gathering):
    """The final scores. It takes two people who put a finger down afresh to clear them."""

    def __init__(self, state: State, match: Match) -> None:
        super().__init__(state)
        self._scores = stages.Over(match.game.winners, figures(match))

    def _known(self) -> tuple[Player, ...]:
        return self.state.match.players

    def _asking(self) -> list[int]:
        return [s for s in self._joined() if self.state.presence.moved_at([s]) > self.since]

    def due(self) -> float | None:
        state, asking, players = self.state, len(self._asking()), self._next_players()
        enough = asking >= (1 if len(state.people) < 2 else 2) and len(players) >= MIN_PLAYERS
        if self._changed_at is None or state.start.practice or not enough:
            return None
        sure = asking > 1 and players.issuperset(state.seats)
        still_at = self._changed_at + (JOIN_SECONDS if sure else _UNSURE_SECONDS)
        return max(still_at, self.since + SCORES_SECONDS, state.busy_until)

    def time_up(self) -> Next:
        self._changed_at = None
        return rematch(self.state, self._next_players())

    def awaited(self) -> events.Awaited | None:
        if self.state.start.practice:
            return None
        if self.due() is not None:
            return self._delayed()
        asking = self._asking()
        return events.Awaited("rematch", tuple(s for s in self.state.people if s not in asking))

    def stage(self) -> stages.Stage:
        until = self.due()
        joined = tuple(sorted(self._asking() if until is None else self._joined()))
        return replace(self._scores, joined=joined, until=until)


def rematch(state: State, seats: Collection[int]) -> Start:
    """The first call moves on by one seat. Phones that have waited are dealt in."""
    start = state.start
    known = {player.seat: player for player in start.players if player.seat in state.seats}
    waiting = {player.seat: player for player in state.sensed.phones.waiting}
    seats = {*seats, *waiting}
    players = tuple((known | waiting).get(seat) or state.named(seat) for seat in seats)
    first = min(
        (seat for seat in seats if seat > (start.first or 0)), default=min(seats, default=None)
    )
    return Start(players, first, practice=start.practice, open=not start.practice)

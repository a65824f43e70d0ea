"""What the table knows in every phase of play."""

from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Literal

from doigt.referee.claim import ClaimWatch
from doigt.referee.pads import SEATS, seat_of
from doigt.referee.readiness import Readiness, one_finger_double, readiness
from doigt.table.call import Disputed, Judged
from doigt.table.events import Event, Round
from doigt.table.inputs import Start
from doigt.table.match import AnyMatch, BoxMatch, Match, Ruling
from doigt.table.options import Options, Player
from doigt.table.presence import Presence
from doigt.table.sensed import Sensed
from doigt.table.stages import PauseReason
from doigt.table.view import SeatView

_readiness = lru_cache(readiness)  # asked for several times at each turn of the loop


class State:
    def __init__(self, options: Options, now: float) -> None:
        self.options = options
        self.now = now
        self.events: list[Event] = []

        self.sensed = Sensed()
        self.fingers = self.sensed.fingers
        self.presence = Presence(self.fingers)
        self.lead = 0.0  # the notice that the outputs need of a first tick
        self.busy_until = now
        self.touched_at = now

        self.cancelled_at = -inf  # the last confirmation that was not given
        self.last_scores: tuple[SeatView, ...] = ()
        self.roster: tuple[Player, ...] = ()
        self.known_voices: tuple[int, ...] = ()
        self.bots: set[int] = set()
        self.match: AnyMatch = BoxMatch(())
        self.left_game: Match | None = None  # the last one that was left unfinished
        self.to_lobby()

    def begin(self, start: Start, match: AnyMatch) -> None:
        """Sets up a game. One with no players is the lobby."""
        old = self.match
        identity = match.identity if isinstance(match, Match) else None
        if isinstance(old, Match) and old.under_way and old.identity != identity:
            self.left_game = old
        self.presence.bots_left(self.bots, self.now)
        self.start = start
        self.begun_at = self.no_call_until = self.now
        self.open_until = inf if start.open else -inf  # latecomers are dealt in until then
        self.paused: PauseReason | Literal["stored"] | None = None  # stored: it is only offered
        self.one_finger = False
        self.absent: tuple[int, ...] = ()
        self.turn_to(match)

    def to_lobby(self) -> None:
        self.begin(Start(()), BoxMatch(()))

    def turn_to(self, match: AnyMatch, last: Judged | Disputed | None = None) -> None:
        """Moves on to this point in the game. `last` is the call that led to it."""
        self.match, self.last = match, last
        self.seats = tuple(player.seat for player in match.players)
        self.bots = {player.seat for player in match.players if player.bot}
        self.people = tuple(seat for seat in self.seats if seat not in self.bots)
        self.keyed: int | None = None
        self.winner_named = False

    def emit(self, event: Event) -> None:
        self.events.append(event)

    def hold_calls(self, seconds: float) -> None:
        self.no_call_until = self.now + seconds

    def announce_round(self) -> None:
        if self.match.card:
            self.emit(Round(self.match.card))

    def named(self, seat: int) -> Player:
        """The player at a seat, from the roster, or else under the name last given there."""
        name = dict(zip(SEATS, self.options.names, strict=False)).get(seat, "")
        return next((player for player in self.roster if player.seat == seat), Player(seat, name))

    def remember(self, players: Iterable[Player]) -> None:
        """Saves these names for their seats."""
        names = dict(zip(SEATS, self.options.names, strict=False))
        names |= {player.seat: player.name for player in players if not player.bot}
        last = max((seat for seat, name in names.items() if name), default=0)
        if (given := tuple(names.get(s, "") for s in SEATS[:last])) != self.options.names:
            self.options = self.options.changed({"names": given}, "saved")

    @property
    def departed(self) -> tuple[int, ...]:
        return tuple(player.seat for player in self.start.players if player.seat not in self.seats)

    @property
    def playing(self) -> bool:
        return bool(self.seats) and not self.match.over

    @property
    def judged(self) -> Judged | None:
        """The verdict that stands."""
        return self.last.standing if isinstance(self.last, Disputed) else self.last

    @property
    def open_claim(self) -> ClaimWatch | None:
        """The last call was announced as a miss, but its caller still has time to claim."""
        return self.last.claim if isinstance(self.last, Judged) else None

    @property
    def can_deal_again(self) -> bool:
        return self.open_until == inf

    @property
    def refused(self) -> tuple[str, ...]:
        return self.last.refused if isinstance(self.last, Disputed) else ()

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        possible = self.judged.call.rulings if self.judged and not self.winner_named else ()
        return tuple(ruling for ruling in possible if ruling not in self.refused)

    @property
    def can_object(self) -> bool:
        if isinstance(last := self.last, Disputed) and not self.winner_named:
            return bool(last.overruled or (last.ruled and last.ruled.seat))
        return bool(self.rulings)

    @property
    def can_undo(self) -> bool:
        return self.match.previous is not None and "undo" not in self.refused

    def readiness(self) -> Readiness:
        down, out = frozenset(self.fingers.down), frozenset(self.sensed.out)
        if self.one_finger and self.match.double:
            return one_finger_double(self.seats, self.people, down, out)
        return _readiness(self.seats, self.match.stance(down), down, out)

    @property
    def short_of_pads(self) -> bool:
        unread = self.sensed.out.intersection(self.readiness().pads)
        return any(seat_of(pad) in self.people for pad in unread)

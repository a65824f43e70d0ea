"""A game with its history: how it was dealt, then each call, departure and return.

The device holds the cards of a `Match`. In a `BoxMatch` the players do, and it only counts.
"""

from collections.abc import Collection, Iterable
from enum import StrEnum
from typing import ClassVar, Literal

from msgspec import Struct, field
from msgspec.structs import replace

from doigt.game import Cards, Game, Kind, Outcome, deal, verdict
from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.readiness import Stance
from doigt.referee.reading import Reading
from doigt.referee.timing import Timing
from doigt.table.options import CallMode, Player

ONSET_ERROR_MS = 150  # how far off a microphone can be about the start of a word


class Ruling(StrEnum):
    VOID = "void"
    VALIDATE = "validate"
    REJECT = "reject"  # a false claim
    GRANT = "grant"  # a fumbled one
    CORRECT = "correct"  # a misheard number


class Setup(Struct, frozen=True):
    players: tuple[Player, ...]
    deck: Cards
    first: int
    timing: Timing
    practice: bool = False  # it is not stored


class Call(Struct, frozen=True, tag="call"):
    announcer: int | None  # None when the cards are the box's
    number: int | None  # None matches nothing
    source: CallMode
    timing: Timing
    reading: Reading | None  # None when the sensor could not be trusted
    onset_ms: int | None = None  # when the word began, if it was heard
    ruling: Literal["void", "validate"] | None = None

    @property
    def spoken_late(self) -> bool:
        return self.onset_ms is not None and self.onset_ms - ONSET_ERROR_MS > self.timing.closes

    @property
    def matches(self) -> bool:
        return self.reading is not None and self.number in self.reading.counts

    @property
    def said(self) -> int | None:
        """The number called, if known. A claim does not tell which count of a double it was."""
        unknown = self.source == "claim" and self.reading and len(set(self.reading.counts)) > 1
        return None if unknown else self.number

    @property
    def outcome(self) -> Outcome:
        if self.reading is None or self.ruling == "void":
            return Outcome.REPLAY
        if self.ruling == "validate":
            return verdict(self.matches)
        if self.spoken_late:
            return Outcome.MISS
        faults = self.reading.faults
        own = [fault.kind for fault in faults if seat_of(fault.pad) == self.announcer]
        return verdict(self.matches, own, opponent_at_fault=len(faults) > len(own))

    @property
    def plain_miss(self) -> bool:
        """A wrong number with no fault, which leaves people nothing to talk about."""
        return self.outcome is Outcome.MISS and not (
            self.matches or (self.reading and self.reading.faults)
        )

    @property
    def rulings(self) -> tuple[Ruling, ...]:
        """The rulings that would change this call."""
        if self.reading is None or self.announcer is None:
            return ()
        doubted = bool(self.reading.faults) or self.spoken_late or self.ruling == "void"
        possible = {
            Ruling.VOID: self.ruling != "void",
            Ruling.VALIDATE: doubted and self.ruling != "validate",
            Ruling.REJECT: self.source != "key" and self.matches,
            Ruling.GRANT: self.source != "key" and not self.matches,
            Ruling.CORRECT: self.source == "voice",
        }
        return tuple(ruling for ruling, applies in possible.items() if applies)

    def ruled(self, ruling: Ruling, number: int | None = None) -> "Call":
        if ruling in (Ruling.VOID, Ruling.VALIDATE):
            return replace(self, ruling="void" if ruling is Ruling.VOID else "validate")
        standing = replace(self, ruling=None) if self.ruling == "void" else self
        if ruling is Ruling.CORRECT:
            return replace(standing, number=number)
        if ruling is Ruling.GRANT:
            return standing.claimed()
        return replace(standing, number=None, source="claim")

    def claimed(self) -> "Call":
        number = self.reading.counts[0] if self.reading else None
        return replace(self, number=number, source="claim")


class Departure(Struct, frozen=True, tag="departure"):
    seat: int


class Return(Struct, frozen=True, tag="return"):
    seat: int


Entry = Call | Departure | Return


class Match(Struct, frozen=True, eq=False):
    """Each entry makes a new match that points to the one before, so taking one back is free."""

    setup: Setup
    game: Game
    entry: Entry | None = None
    previous: "Match | None" = None
    length: int = 0
    # The same all through a game, even if it is renamed or dealt again. For a game that was read
    # from the journal, it is its number there.
    identity: object = field(default_factory=object)

    @classmethod
    def of(cls, setup: Setup, entries: Iterable[Entry] = (), identity: object = None) -> "Match":
        game = deal((player.seat for player in setup.players), setup.deck, setup.first)
        match = cls(setup, game, identity=identity or object())
        for entry in entries:
            match = match.then(entry)
        return match

    def then(self, entry: Entry) -> "Match":
        game = self.game
        if isinstance(entry, Departure):
            game = game.without(entry.seat)
        elif isinstance(entry, Return):
            game = game.rejoined(entry.seat, self._left_with(entry.seat))
        elif entry.outcome is Outcome.MISS:
            game = game.after_miss()
        elif entry.outcome is Outcome.HIT and entry.number is not None:
            game = game.after_hit(entry.number)
        return Match(self.setup, game, entry, self, self.length + 1, self.identity)

    @property
    def under_way(self) -> bool:
        """A real game that has begun and not ended: one that people may want back."""
        return self.length > 0 and not (self.game.over or self.setup.practice)

    def _left_with(self, seat: int) -> Cards:
        match = self
        while seat not in match.game.seats and match.previous:
            match = match.previous
        return match.game.pile(seat)

    def with_players(self, players: tuple[Player, ...]) -> "Match":
        """The same game, under other names."""
        return Match.of(replace(self.setup, players=players), self.entries, self.identity)

    @property
    def entries(self) -> list[Entry]:
        entries = []
        match = self
        while match.entry is not None and match.previous is not None:
            entries.append(match.entry)
            match = match.previous
        return entries[::-1]

    @property
    def players(self) -> tuple[Player, ...]:
        """Those still at the table."""
        return tuple(player for player in self.setup.players if player.seat in self.game.seats)

    @property
    def over(self) -> bool:
        return self.game.over

    @property
    def announcer(self) -> int | None:
        return None if self.over else self.game.announcer

    @property
    def card(self) -> Kind | None:
        return None if self.over else self.game.in_play[0].kind

    @property
    def double(self) -> bool:
        return self.game.double

    @property
    def calls(self) -> range:
        """The numbers that may be called."""
        return range(self.game.highest_call + 1)

    def stance(self, down: Collection[Pad]) -> Stance:
        return stance_of(self.game)

    def __repr__(self) -> str:
        return f"Match({self.game!r}, length={self.length})"


class BoxMatch(Struct, frozen=True, eq=False):
    everyone: tuple[Player, ...]
    entries: tuple[Entry, ...] = ()
    away: frozenset[int] = frozenset()

    over: ClassVar = False
    announcer: ClassVar = None
    card: ClassVar = None
    double: ClassVar = False
    calls: ClassVar = range(0)
    previous: ClassVar = None  # nothing can be taken back

    @property
    def players(self) -> tuple[Player, ...]:
        return tuple(player for player in self.everyone if player.seat not in self.away)

    @property
    def length(self) -> int:
        return len(self.entries)

    def then(self, entry: Entry) -> "BoxMatch":
        away = self.away if isinstance(entry, Call) else self.away ^ {entry.seat}
        return BoxMatch(self.everyone, (*self.entries, entry), away)

    def with_players(self, players: tuple[Player, ...]) -> "BoxMatch":
        return replace(self, everyone=players)

    def stance(self, down: Collection[Pad]) -> Stance:
        """Only the fingers tell a double from a single card."""
        both = all(pad in down for player in self.players for pad in pads_of(player.seat))
        return Stance.TWO_CARDS if both or len(self.players) == 2 else Stance.ONE_FINGER


AnyMatch = Match | BoxMatch


def stance_of(game: Game) -> Stance:
    if game.double:
        return Stance.TWO_CARDS
    return Stance.TWO_FINGERS if len(game.seats) == 2 else Stance.ONE_FINGER

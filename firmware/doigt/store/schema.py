"""Format 1 of the journal's rows, each held as JSON.

These records are what users have on disk. They share nothing with the table's own types, which
may change: a field may be added here, with a default, but none renamed or given another meaning.
They hold what happened, so reading them takes no rule of the game.
"""

from collections import Counter
from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta, Struct

Seat = Annotated[int, Meta(ge=1, le=8)]
Pad = Annotated[str, Meta(pattern="^[1-8][LR]$")]
CardText = Annotated[str, Meta(pattern=r"^[a-z][a-z0-9_]* [0-9+]+$")]  # of any kind, known or not
Natural = Annotated[int, Meta(ge=0)]


class Window(Struct, frozen=True, omit_defaults=True):
    name: str
    opens: int
    closes: int
    tempo: Annotated[int, Meta(gt=0)]
    wide: tuple[Seat, ...] = ()
    start: Literal["beat", "caller"] = "beat"


class Seated(Struct, frozen=True):
    seat: Seat
    name: str
    bot: str | None


class Deal(Struct, frozen=True):
    players: tuple[Seated, ...]
    deck: tuple[CardText, ...]  # top first, before the deal
    first: Seat
    timing: Window


class Foul(Struct, frozen=True):
    pad: Pad
    kind: Literal["early", "late", "returned"]
    ms: int


class Fingers(Struct, frozen=True):
    layout: tuple[tuple[Pad, ...], ...]
    moves: dict[Pad, Annotated[tuple[int, ...], Meta(min_length=1)]]  # off, back, off again …
    down: tuple[Pad, ...]
    counts: Annotated[tuple[Natural, ...], Meta(min_length=1, max_length=2)]
    faults: tuple[Foul, ...]


class Called(Struct, frozen=True, tag="call"):
    announcer: Seat | None
    number: Natural | None
    source: Literal["claim", "key", "voice"]
    timing: Window
    fingers: Fingers | None  # None when the sensor could not be trusted
    onset_ms: int | None
    ruling: Literal["void", "validate"] | None
    # What was announced.
    outcome: Literal["hit", "miss", "replay"]
    cards: tuple[Natural, ...]


class Departed(Struct, frozen=True, tag="departure"):
    seat: Seat
    cards: tuple[Natural, ...]


class Returned(Struct, frozen=True, tag="return"):
    seat: Seat
    cards: tuple[Natural, ...]


class Score(Struct, frozen=True):
    seat: Seat
    name: str
    bot: str | None
    cards: Natural | None  # None after leaving
    calls: Natural
    hits: Natural
    known_calls: Natural
    impossible_calls: Natural
    lifts: Natural
    mean_lift_ms: int | None
    faults: Natural


class Standing(Struct, frozen=True):
    """Where a game stands, so that the history need not play every game again."""

    entries: Natural
    calls: Natural
    winners: tuple[Seat, ...]  # empty until the game is over
    scores: tuple[Score, ...]


Record = Called | Departed | Returned


def check(entries: Sequence[Record], standing: Standing) -> None:
    """Raises ValueError unless a game's rows agree with each other, as they do under any rules."""
    if len(entries) != standing.entries:
        raise ValueError("a game lacks some of its calls")
    hits = Counter(e.announcer for e in entries if isinstance(e, Called) and e.outcome == "hit")
    cards = tuple(sorted(score.cards for score in standing.scores if score.cards is not None))
    if hits != Counter({score.seat: score.hits for score in standing.scores}) or (
        entries and tuple(sorted(entries[-1].cards)) != cards
    ):
        raise ValueError("a game's calls do not add up to its standing")

"""Converts between a match and its stored records, whose fields have the same names."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec import convert
from msgspec.structs import asdict, replace

from doigt.game import Card, Kind
from doigt.store import schema
from doigt.store.schema import Record
from doigt.table.figures import Tally, figures_of
from doigt.table.match import Call, Departure, Entry, Match, Return, Setup

T = TypeVar("T")


def _as(fields: object, kind: type[T]) -> T:
    return convert(fields, kind, from_attributes=True)


def deal_of(setup: Setup) -> schema.Deal:
    players = tuple(schema.Seated(p.seat, p.name, p.bot) for p in setup.players)
    deck = tuple(map(str, setup.deck))
    return schema.Deal(players, deck, setup.first, _as(setup.timing, schema.Window))


def record_of(entry: Entry, cards: tuple[int, ...]) -> Record:
    if isinstance(entry, Departure):
        return schema.Departed(entry.seat, cards)
    if isinstance(entry, Return):
        return schema.Returned(entry.seat, cards)
    more = {"fingers": entry.reading, "outcome": entry.outcome.value, "cards": cards}
    return _as(asdict(entry) | more, schema.Called)


def standing_of(match: Match, counts: Tally) -> schema.Standing:
    cards = dict(zip(match.game.seats, match.game.sizes, strict=True))
    scores = tuple(
        schema.Score(
            name=player.name,
            bot=player.bot,
            cards=cards.get(player.seat),
            **asdict(figures_of(player.seat, counts)),
        )
        for player in match.setup.players
    )
    return schema.Standing(match.length, counts[None, "calls"], match.game.winners, scores)


def setup_of(deal: schema.Deal) -> Setup:
    """The deal without its deck, whose cards today's rules may not know."""
    return _as(replace(deal, deck=()), Setup)


def entry_of(record: Record) -> Entry:
    if isinstance(record, schema.Departed):
        return Departure(record.seat)
    if isinstance(record, schema.Returned):
        return Return(record.seat)
    return _as(asdict(record) | {"reading": record.fingers}, Call)


def match_of(
    deal: schema.Deal, entries: Sequence[Record], winners: Sequence[int], number: int
) -> Match | None:
    """Plays the records again. None if today's rules would give other verdicts or piles."""
    try:
        match = Match.of(replace(setup_of(deal), deck=tuple(map(_card, deal.deck))), (), number)
        for record in entries:
            entry, game = entry_of(record), match.game
            if game.over or (isinstance(entry, Call) and entry.announcer != game.announcer):
                return None
            match = match.then(entry)
            if record_of(entry, match.game.sizes) != record:
                return None
    except ValueError:  # an unknown card, too short a deck, an empty seat
        return None
    return match if match.game.winners == winners else None


def _card(text: str) -> Card:
    kind, back = text.split()
    return Card(Kind(kind), None if back == "+" else int(back))

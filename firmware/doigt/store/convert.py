"""Between a match and its records, field by field."""

from collections.abc import Sequence

from msgspec.structs import asdict, replace

from doigt.game import Card, Kind
from doigt.referee.reading import Fault, Reading
from doigt.referee.timing import Timing
from doigt.store import records
from doigt.store.records import Record
from doigt.table.figures import Tally, figures_of
from doigt.table.match import Call, Departure, Entry, Match, Setup
from doigt.table.options import Player


def deal_of(setup: Setup) -> records.Deal:
    return records.Deal(
        players=tuple(records.Seated(p.seat, _storable(p.name), p.bot) for p in setup.players),
        deck=tuple(map(str, setup.deck)),
        first=setup.first,
        timing=_window(setup.timing),
    )


def record_of(entry: Entry, cards: tuple[int, ...]) -> Record:
    if isinstance(entry, Departure):
        return records.Departed(entry.seat, cards)
    return records.Called(
        announcer=entry.announcer,
        number=entry.number,
        source=entry.source,
        timing=_window(entry.timing),
        fingers=_fingers(entry.reading) if entry.reading else None,
        onset_ms=entry.onset_ms,
        ruling=entry.ruling,
        outcome=entry.outcome.value,
        cards=cards,
    )


def standing_of(match: Match, counts: Tally) -> records.Standing:
    cards = dict(zip(match.game.seats, match.game.sizes, strict=True))
    scores = tuple(
        records.Score(
            name=_storable(player.name),
            bot=player.bot,
            cards=cards.get(player.seat),
            **asdict(figures_of(player.seat, counts)),
        )
        for player in match.setup.players
    )
    return records.Standing(match.length, counts[None, "calls"], match.game.winners, scores)


def setup_of(deal: records.Deal) -> Setup:
    """Without the deck, whose cards today's rules may not know."""
    players = tuple(Player(seat=p.seat, name=p.name, bot=p.bot) for p in deal.players)
    return Setup(players, (), deal.first, _timing(deal.timing))


def match_of(deal: records.Deal, entries: Sequence[Record], winners: Sequence[int]) -> Match | None:
    """None unless today's rules make the very game that was announced."""
    try:
        match = Match.of(replace(setup_of(deal), deck=tuple(map(_card, deal.deck))))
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


def _storable(name: str) -> str:
    """Half of a surrogate pair, as left by cutting a name short, has no UTF-8."""
    return name.encode(errors="replace").decode()


def _card(text: str) -> Card:
    kind, back = text.split()
    return Card(Kind(kind), None if back == "+" else int(back))


def _window(timing: Timing) -> records.Window:
    return records.Window(timing.name, timing.opens, timing.closes, timing.tempo)


def _timing(window: records.Window) -> Timing:
    return Timing(name=window.name, opens=window.opens, closes=window.closes, tempo=window.tempo)


def _fingers(reading: Reading) -> records.Fingers:
    faults = tuple(records.Foul(fault.pad, fault.kind, fault.ms) for fault in reading.faults)
    return records.Fingers(reading.layout, reading.moves, reading.down, reading.counts, faults)


def _reading(fingers: records.Fingers) -> Reading:
    return Reading(
        layout=fingers.layout,
        moves=fingers.moves,
        down=fingers.down,
        counts=fingers.counts,
        faults=tuple(Fault(pad=foul.pad, kind=foul.kind, ms=foul.ms) for foul in fingers.faults),
    )


def entry_of(record: Record) -> Entry:
    if isinstance(record, records.Departed):
        return Departure(record.seat)
    return Call(
        announcer=record.announcer,
        number=record.number,
        source=record.source,
        timing=_timing(record.timing),
        reading=_reading(record.fingers) if record.fingers else None,
        onset_ms=record.onset_ms,
        ruling=record.ruling,
    )

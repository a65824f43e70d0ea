"""How a game begins."""

from collections.abc import Callable

from msgspec.structs import replace

from doigt.game import MIN_PLAYERS, Cards, Kind, cards_needed
from doigt.referee.pads import SEATS
from doigt.table import events
from doigt.table.figures import figures_of, tally
from doigt.table.inputs import Start
from doigt.table.match import AnyMatch, BoxMatch, Match, Setup
from doigt.table.options import Player
from doigt.table.state import State

Decks = Callable[[int], Cards]  # a freshly shuffled deck for so many players

SHORT_GAME_CARDS = 10  # in the draw pile
DRILL_BEATS = 8
_BOTS, _BOT_LEVEL = 2, "mix"
_LESSON_CARDS = (Kind.RED, Kind.RED, Kind.THIEF, Kind.DOUBLE)  # one red may win the other


def deal(start: Start, state: State, decks: Decks) -> bool:
    """Says whether the game could begin."""
    players = tuple(sorted(start.players, key=lambda player: player.seat))
    seats = [player.seat for player in players]
    cards = start.cards or state.options.cards
    first = start.first or min(seats, default=0)
    seated = len(set(seats).intersection(SEATS)) == len(seats) and first in seats
    if not seated or len(seats) < (1 if cards == "box" else MIN_PLAYERS):
        return False
    teaching = start.teaching or (state.options.teach and start.open and not start.again)
    match: AnyMatch = BoxMatch(players)
    if cards == "device":
        deck = start.deck
        if deck is None:
            deck = _arranged(decks(len(seats)), len(seats), state, teaching)
        if len(deck) < cards_needed(len(seats)):
            state.emit(events.ShortDeck(len(seats), cards_needed(len(seats))))
            return False
        timing = state.options.timing.started_by(state.options.start)
        setup = Setup(players, deck, first, timing, start.practice)
        identity = state.match.identity if start.again and isinstance(state.match, Match) else None
        match = Match.of(setup, identity=identity)
    if not (start.practice or start.scripted):
        state.remember(player for player in players if player.name)
        state.options = replace(state.options, teach=False)
    state.begin(replace(start, players=players, first=first, cards=cards, teaching=teaching), match)
    state.emit(events.Started(state.seats, again=start.again))
    state.announce_round()
    return True


def dealt_again(state: State, newcomer: int | None = None) -> Start:
    """The same game from the start, with a newcomer, who calls first, or as a short game."""
    players = state.match.players + ((state.named(newcomer),) if newcomer else ())
    return replace(state.start, players=players, first=newcomer or state.start.first, again=True)


def _arranged(deck: Cards, players: int, state: State, teaching: bool) -> Cards:
    """A game that teaches turns each kind of card early, and a short game has fewer cards."""
    dealt, rest = deck[:players], list(deck[players:])
    for kind in reversed(_LESSON_CARDS if teaching else ()):
        if places := [place for place, card in enumerate(rest) if card.kind is kind]:
            rest.insert(0, rest.pop(places[-1]))
    return (*dealt, *(rest[:SHORT_GAME_CARDS] if state.options.length == "short" else rest))


def against_bots(state: State, seat: int) -> Start:
    """Bots take the last seats, which are the likeliest to have no pads."""
    people = _at_the_table(state, seat)
    free = [other for other in reversed(SEATS) if other not in {p.seat for p in people}]
    bots = tuple(Player(other, bot=_BOT_LEVEL) for other in free[:_BOTS])
    return Start(people + bots, first=seat, cards="device", open=True)


def drill(state: State, seat: int) -> Start:
    """Timing practice: a few beats with no cards, for whoever rests a finger."""
    return Start(_at_the_table(state, seat), cards="box", practice=True, drill=DRILL_BEATS)


def end_of_practice(state: State) -> None:
    """After its last beat, tells each player's mean timing and goes back to the lobby."""
    if not 0 < state.start.drill <= state.match.length:
        return
    counts = tally(state.match.entries)
    means = {seat: figures_of(seat, counts).mean_lift_ms for seat in state.seats}
    state.emit(events.Practised({seat: ms for seat, ms in means.items() if ms is not None}))
    state.to_lobby()


def _at_the_table(state: State, seat: int) -> tuple[Player, ...]:
    here = (state.named(other) for other in SEATS if other == seat or state.presence.resting(other))
    return tuple(player for player in here if not player.bot)

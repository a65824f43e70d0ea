"""How a game begins, and how its pace goes."""

from collections.abc import Callable

from msgspec.structs import replace

from doigt.game import MIN_PLAYERS, Cards, Kind, cards_needed
from doigt.referee.pads import SEATS
from doigt.referee.timing import Timing
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.match import AnyMatch, BoxMatch, Match, Setup
from doigt.table.options import Player
from doigt.table.state import State

Decks = Callable[[int], Cards]  # a freshly shuffled deck for so many players

SHORT_GAME_CARDS = 10  # in the draw pile
DRILL_BEATS = 8
_BOTS, _BOT_LEVEL = 2, "mix"
_LESSON_CARDS = (Kind.RED, Kind.RED, Kind.THIEF, Kind.DOUBLE)  # the first may take the second
_LESSON_CALLS, _LESSON_SLOWER = 3, 1.25
_FASTEST_SHARE, _FASTEST_TEMPO = 0.65, 300


def deal(start: Start, state: State, decks: Decks, again: bool = False) -> bool:
    """Says whether the game could begin. `again` deals the same game to more players."""
    players = tuple(sorted(start.players, key=lambda player: player.seat))
    seats = [player.seat for player in players]
    cards = start.cards or state.options.cards
    first = start.first or min(seats, default=0)
    seated = len(set(seats).intersection(SEATS)) == len(seats) and first in seats
    if not seated or len(seats) < (1 if cards == "box" else MIN_PLAYERS):
        return False
    teaching = start.teaching or (state.options.teach and start.open and not again)
    match: AnyMatch = BoxMatch(players)
    if cards == "device":
        deck = start.deck
        if deck is None:
            deck = _cut(decks(len(seats)), len(seats), state, teaching)
        if len(deck) < cards_needed(len(seats)):
            state.emit(events.ShortDeck(len(seats), cards_needed(len(seats))))
            return False
        setup = Setup(players, deck, first, state.options.timing, start.practice)
        identity = state.match.identity if again and isinstance(state.match, Match) else None
        match = Match.of(setup, identity=identity)
    if not (start.practice or start.scripted):
        state.remember(player for player in players if player.name)
        state.options = replace(state.options, teach=False)
    state.begin(replace(start, players=players, first=first, cards=cards, teaching=teaching), match)
    state.emit(events.Started(state.seats, again=again))
    state.announce_round()
    return True


def _cut(deck: Cards, players: int, state: State, teaching: bool) -> Cards:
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
    return Start(_at_the_table(state, seat), cards="box", practice=True, drill=DRILL_BEATS)


def _at_the_table(state: State, seat: int) -> tuple[Player, ...]:
    here = (state.named(other) for other in SEATS if other == seat or state.presence.resting(other))
    return tuple(player for player in here if not player.bot)


def timing_now(state: State) -> Timing:
    timing, match = state.options.timing, state.match
    if not isinstance(match, Match):
        return timing
    tempo = float(timing.tempo)
    if state.start.teaching and match.length < _LESSON_CALLS:
        tempo *= _LESSON_SLOWER
    elif state.options.pace == "faster":
        at_first = len(match.setup.deck) - len(match.setup.players) - 1
        left = len(match.game.draw_pile) / at_first
        share = _FASTEST_SHARE + (1 - _FASTEST_SHARE) * left
        tempo = max(tempo * share, min(tempo, _FASTEST_TEMPO))
    return replace(timing, tempo=round(tempo))

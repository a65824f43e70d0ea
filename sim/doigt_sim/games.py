"""Bots against bots on the game core alone: no fingers, no clock and no faults."""

from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from math import inf, sqrt
from random import Random

from msgspec import Struct

from doigt.game import Cards, deal, default_deck, shuffled
from doigt.table.inputs import Tell
from doigt_sim.bots import seated
from doigt_sim.bots.simple import Bot
from doigt_sim.bots.situation import in_game
from doigt_sim.bots.user import Failures, UserBot, turn_in_game

_Z_95 = 1.96
_STALEMATE = 1000  # misses in a row


class Stalemate(Exception):
    """These bots will never hit."""


class SeatFigures(Struct, frozen=True):
    seat: int
    bot: str
    wins: float  # a shared win counts as a share
    win_rate: float
    win_rate_95: tuple[float, float]
    cards: float  # at the end, on average
    hit_rate: float


class Statistics(Struct, frozen=True):
    players: int
    games: int
    seed: int
    calls: int
    calls_per_game: float
    hit_rate: float
    ties: int
    first_caller_win_rate: float
    seats: list[SeatFigures]


class _Tally:
    def __init__(self) -> None:
        self.calls = self.hits = self.cards = 0
        self.wins = 0.0


def play_games(
    levels: Sequence[str],
    games: int,
    seed: int,
    deck: Cards | None = None,
    tell: Callable[[Tell], None] = print,
) -> Statistics:
    """The first call goes round the table, and every game starts with fresh memories."""
    random = Random(seed)
    tallies = {seat: _Tally() for seat in range(1, len(levels) + 1)}
    deck = deck or default_deck(len(levels))
    ties, first_wins = 0, 0.0
    with closing(_line_ups(levels, random, Failures(tell))) as line_ups:
        for number, bots in zip(range(games), line_ups, strict=False):
            first = number % len(levels) + 1
            winners = _play(bots, shuffled(deck, random), first, tallies)
            ties += len(winners) > 1
            first_wins += (first in winners) / len(winners)
            for seat in winners:
                tallies[seat].wins += 1 / len(winners)
    calls = sum(tally.calls for tally in tallies.values())
    return Statistics(
        players=len(levels),
        games=games,
        seed=seed,
        calls=calls,
        calls_per_game=round(calls / games, 2),
        hit_rate=round(sum(tally.hits for tally in tallies.values()) / calls, 4),
        ties=ties,
        first_caller_win_rate=round(first_wins / games, 4),
        seats=[_figures(seat, levels[seat - 1], tally, games) for seat, tally in tallies.items()],
    )


def _line_ups(
    levels: Sequence[str], random: Random, failures: Failures
) -> Generator[dict[int, Bot], None, None]:
    """The bots for each game. A user's keeps its process from one to the next."""
    bots: dict[int, Bot] = {}
    try:
        while True:
            for seat, level in enumerate(levels, 1):
                if isinstance(bot := bots.get(seat), UserBot):
                    bot.new_game()
                else:
                    bots[seat] = seated(level, seat, random, failures)
            yield bots
    finally:
        for bot in bots.values():
            bot.close()


def _play(
    bots: dict[int, Bot], deck: Cards, first: int, tallies: dict[int, _Tally]
) -> tuple[int, ...]:
    game = deal(bots, deck, first)
    learners = [bot for bot in bots.values() if bot.learns]
    users = [bot for bot in learners if isinstance(bot, UserBot)]
    misses = 0
    while not game.over:
        situation, announcer = in_game(game), game.announcer
        for user in users:
            user.new_call()
            user.think(turn_in_game(game, user.seat, situation.stakes), wait=inf)
        moves = {seat: bots[seat].respond(situation) for seat in situation.opponents}
        call, moves[announcer] = bots[announcer].announce(situation)
        for learner in learners:
            learner.observe(situation, call, moves)
        tallies[announcer].calls += 1
        if call in map(sum, zip(*moves.values(), strict=True)):
            tallies[announcer].hits += 1
            game, misses = game.after_hit(call), 0
        elif (misses := misses + 1) < _STALEMATE:
            game = game.after_miss()
        else:
            raise Stalemate
    for seat, size in zip(game.seats, game.sizes, strict=True):
        tallies[seat].cards += size
    return game.winners


def _figures(seat: int, level: str, tally: _Tally, games: int) -> SeatFigures:
    return SeatFigures(
        seat=seat,
        bot=level,
        wins=round(tally.wins, 2),
        win_rate=round(tally.wins / games, 4),
        win_rate_95=_interval(tally.wins / games, games),
        cards=round(tally.cards / games, 2),
        hit_rate=round(tally.hits / max(1, tally.calls), 4),
    )


def _interval(rate: float, games: int) -> tuple[float, float]:
    """Wilson's interval, which holds for few games and for rates near 0 or 1."""
    pull = _Z_95**2 / games
    middle = (rate + pull / 2) / (1 + pull)
    half = sqrt(pull * rate * (1 - rate) + pull**2 / 4) / (1 + pull)
    return round(max(0.0, middle - half), 4), round(middle + half, 4)

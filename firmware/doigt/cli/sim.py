"""`doigt sim run`, `games` and `replay`."""

import sys
from pathlib import Path
from random import SystemRandom
from typing import Annotated

from typer import Argument, Option, Typer

from doigt.cli.flags import DeckOption, JsonOption, within
from doigt.cli.json_output import print_json
from doigt.cli.sim_report import box_report, game_report, statistics_report
from doigt.errors import BadInput, DoigtError
from doigt.files.deck import describe_deck, read_deck
from doigt.files.script_reader import read_script
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.language import _
from doigt.table.inputs import Tell
from doigt.table.match import Match
from doigt_sim.bots import load
from doigt_sim.games import Stalemate, play_games
from doigt_sim.result import result_of
from doigt_sim.script_player import play_script

_USUAL_PLAYERS = 4
_MOST_GAMES = 1_000_000

sim = Typer(no_args_is_help=True)


@sim.command(help=_("Play a script through the emulated chips."))
def run(
    script: Annotated[Path, Argument(readable=False, help=_("A game in TOML."))],
    seed: Annotated[
        int, Option(metavar="N", help=_("Another seed gives other pads and other noise."))
    ] = 0,
    json: JsonOption = False,
) -> None:
    match = play_script(read_script(script), seed)
    report = game_report(match) if isinstance(match, Match) else box_report(match)
    if json:
        print_json(result_of(match))
    else:
        print(report, flush=True)


@sim.command(help=_("Play bots against each other, and report the statistics."))
def games(
    players: Annotated[
        int | None, Option(metavar="N", help=_("How many play; by default 4, or one for each bot."))
    ] = None,
    games: Annotated[int, Option(metavar="N", help=_("How many games to play."))] = 1000,
    bots: Annotated[
        str,
        Option(
            metavar="BOT,BOT…",
            help=_(
                "From seat 1 on; the last one named fills the table. "
                "Each is random, mix, learner, habit, coin, greedy, shrewd, steady or a FILE.py."
            ),
        ),
    ] = "mix",
    deck: DeckOption = None,
    seed: Annotated[
        int | None, Option(metavar="N", help=_("The same seed gives the same games."))
    ] = None,
    json: JsonOption = False,
) -> None:
    within("--players", players, MIN_PLAYERS, MAX_PLAYERS)
    within("--games", games, 1, _MOST_GAMES)
    levels = _levels(bots, players)
    cards = read_deck(deck, len(levels)) if deck else None
    if cards:
        print(describe_deck(cards), file=sys.stderr)
    if seed is None:
        seed = SystemRandom().randrange(1_000_000)
    failures: list[Tell] = []

    def report(failure: Tell) -> None:
        failures.append(failure)
        print(_(failure.message).format(**failure.values), file=sys.stderr)

    try:
        statistics = play_games(levels, games, seed, cards, report)
    except Stalemate:
        raise BadInput(_("--bots: these bots never hit, so no game ends. Seat a mix.")) from None
    if json:
        print_json(statistics)
    else:
        print(statistics_report(statistics), flush=True)
    if failures:
        raise DoigtError(
            _("A bot failed, so these figures are partly a random bot's. Mend it first.")
        )


@sim.command(help=_("List the landings and lifts in a trace of the pads."))
def replay(
    file: Annotated[Path, Argument(readable=False, help=_("A trace, in CSV."))],
    json: Annotated[bool, Option("--json", help=_("Print each as a line of JSON."))] = False,
    plot: Annotated[
        Path | None, Option(metavar="FILE", readable=False, help=_("Draw it, as .png or .svg."))
    ] = None,
) -> None:
    from doigt.cli.replay import show_replay

    show_replay(file, json, plot)


def _levels(bots: str, players: int | None) -> list[str]:
    named = [load(name) for name in bots.split(",")]
    seats = players or (min(len(named), MAX_PLAYERS) if len(named) > 1 else _USUAL_PLAYERS)
    if len(named) > seats:
        message = _("--bots: {count} bots are too many for {seats} seats. Name fewer.")
        raise BadInput(message.format(count=len(named), seats=seats))
    return named + named[-1:] * (seats - len(named))

"""The flags of `doigt play`."""

import sys
from typing import Annotated

from typer import Option

from doigt.app.flags import PlayFlags
from doigt.board.sensors.launch import fork
from doigt.cli.flags import (
    BoardOption,
    DeckOption,
    LangOption,
    TableOption,
    chosen_board,
    chosen_language,
    chosen_options,
    one_of,
    with_option_flags,
    within,
)
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.language import _
from doigt.table.options import BOT_LEVELS


@with_option_flags
def play(
    board: BoardOption = None,
    table: TableOption = None,
    players: Annotated[
        int | None, Option(metavar="N", help=_("Seat this many players, and skip the lobby."))
    ] = None,
    bots: Annotated[int, Option(metavar="N", help=_("Give the last seats to bots."))] = 0,
    bot_level: Annotated[
        str, Option(metavar="|".join([*BOT_LEVELS, "FILE.py"]), help=_("How well the bots play."))
    ] = "mix",
    deck: DeckOption = None,
    seed: Annotated[
        int | None, Option(metavar="N", help=_("The same seed gives the same shuffle."))
    ] = None,
    lang: LangOption = None,
    resume: Annotated[bool, Option("--resume", help=_("Go on with the last game."))] = False,
    once: Annotated[bool, Option("--once", help=_("Exit after one game."))] = False,
    port: Annotated[
        int | None, Option(metavar="N", help=_("The page's port; 0 picks a free one."))
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help=_("Do not open the page."))] = False,
    lan: Annotated[bool, Option("--lan", help=_("Let phones on the network in."))] = False,
    json: Annotated[bool, Option("--json", help=_("Print events as lines of JSON."))] = False,
    **choices: str | None,
) -> None:
    language = chosen_language(lang)
    within("--players", players, MIN_PLAYERS, MAX_PLAYERS)
    within("--bots", bots, 0, players or MAX_PLAYERS - 1)
    within("--port", port, 0, 65535)
    chosen, fingers = chosen_board(board, table, "cardboard")
    # The sensing process loads its driver while we load the rest.
    launched = fork() if chosen == "pi" and sys.platform == "linux" else None
    flags = PlayFlags(
        board=chosen,
        table=fingers,
        players=players,
        bots=bots,
        bot_level=_bot(bot_level),
        deck=deck,
        seed=seed,
        choices=chosen_options(choices),
        lang=language,
        resume=resume,
        once=once,
        port=port,
        browser=not no_browser,
        lan=lan,
        json=json,
    )
    from doigt.app.play import run

    run(flags, launched)


def _bot(level: str) -> str:
    if not level.strip().lower().endswith(".py"):
        return one_of("--bot-level", level, [*BOT_LEVELS, "FILE.py"]) or level
    from doigt.app.simulator import load

    return load(level)

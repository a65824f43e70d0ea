"""`doigt play`. Its flags come from `PlayFlags` and from the table's options."""

import sys
from collections.abc import Iterator
from inspect import Parameter, Signature, signature
from typing import Annotated, Any, get_args

from msgspec.structs import fields
from typer import Option

from doigt.app.flags import BOT_CHOICES, Flag, PlayFlags
from doigt.board.sensors.launch import fork
from doigt.cli import flags
from doigt.cli.flags import one_of, within
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.language import _
from doigt.table.options import CHOICES

_WORDS_OF_OPTIONS = {
    name: get_args(get_args(choice.type)[0]) for name, choice in CHOICES.items() if choice.flag
}


def play(
    board: flags.BoardOption = None,
    table: flags.TableOption = None,
    deck: flags.DeckOption = None,
    lang: flags.LangOption = None,
    **given: Any,
) -> None:
    within("--players", given["players"], MIN_PLAYERS, MAX_PLAYERS)
    within("--bots", given["bots"], 0, given["players"] or MAX_PLAYERS - 1)
    within("--port", given["port"], 0, 65535)
    chosen, fingers = flags.chosen_board(board, table, "cardboard")
    # The sensing process loads its driver while we load the rest.
    launched = fork() if chosen == "pi" and sys.platform == "linux" else None
    given["bot_level"] = _bot(given["bot_level"])
    given["choices"] = {
        name: word
        for name, words in _WORDS_OF_OPTIONS.items()
        if (word := one_of(f"--{name}", given.pop(name), words))
    }
    from doigt.app.play import run

    run(PlayFlags(board=chosen, table=fingers, deck=deck, lang=lang, **given), launched)


def _bot(level: str) -> str:
    if not level.strip().lower().endswith(".py"):
        return one_of("--bot-level", level, BOT_CHOICES) or level
    from doigt_sim.bots import load

    return load(level)


def _parameters() -> Iterator[Parameter]:
    """The flags that typer is shown in place of `**given`."""
    for field in fields(PlayFlags):
        match get_args(field.type):
            case kind, Flag() as flag:
                yield _parameter(field.name, kind, field.default, flag)
    for name, words in _WORDS_OF_OPTIONS.items():
        yield _parameter(name, str | None, None, Flag(CHOICES[name].flag, "|".join(words)))


def _parameter(name: str, kind: Any, default: object, flag: Flag) -> Parameter:
    if default is True:  # the flag turns it off
        option = Option(f"--no-{name}", help=_(flag.help), callback=lambda given: not given)
        default = False
    else:
        option = Option("--" + name.replace("_", "-"), metavar=flag.metavar, help=_(flag.help))
    return Parameter(
        name, Parameter.KEYWORD_ONLY, default=default, annotation=Annotated[kind, option]
    )


*_shared, _given = signature(play).parameters.values()
vars(play)["__signature__"] = Signature([*_shared, *_parameters()])

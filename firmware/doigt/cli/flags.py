"""Checks flags, with messages in the user's language that say what was expected."""

from collections.abc import Collection
from pathlib import Path
from typing import Annotated, TypeVar, get_args

from typer import Option

from doigt.app.flags import BoardName
from doigt.board.hardware import is_pi
from doigt.errors import BadInput
from doigt.language import Language, _, languages, set_terminal_language

T = TypeVar("T", bound=str)
_BOARDS: tuple[BoardName, ...] = get_args(BoardName)

BoardOption = Annotated[
    str | None,
    Option(metavar="pi|sim", help=_("The real board or the simulator. By default: pi on a Pi.")),
]
TableOption = Annotated[
    str | None,
    Option(
        metavar="NAME",
        help=_(
            "With --board sim, the fingers: ideal, overlay, cardboard, hard, plastic, "
            "plastic-battery, tape, tape-battery, or a trace (.csv)."
        ),
    ),
]
DeckOption = Annotated[
    Path | None, Option(metavar="FILE", readable=False, help=_("Play with this deck."))
]
JsonOption = Annotated[bool, Option("--json", help=_("Print one JSON object."))]


def _speak(lang: str | None) -> Language | None:
    set_terminal_language(language := one_of("--lang", lang, languages()))
    return language


# It takes effect as it is parsed, so that errors about the other flags are in that language.
LangOption = Annotated[
    str | None,
    Option(metavar="CODE", callback=_speak, help=_("By default, the system's language.")),
]


def chosen_board(
    flag: str | None, table: str | None, usual: str = "ideal"
) -> tuple[BoardName, str]:
    """The board, and the name of the simulator's fingers."""
    name: BoardName = one_of("--board", flag, _BOARDS) or ("pi" if is_pi() else "sim")
    if table is None:
        return name, usual
    if name != "sim":
        raise BadInput(_("--table is for the simulator. Leave it out, or add --board sim."))
    if table.lower().endswith(".csv"):  # fingers cut from a recording
        return name, table
    from doigt_sim.tables import TABLES

    return name, one_of("--table", table, TABLES) or usual


def one_of(flag: str, value: str | None, choices: Collection[T]) -> T | None:
    if value is None:
        return None
    for choice in choices:
        if choice == value.strip().lower():
            return choice
    message = _("{flag}: “{value}” is not a choice. Expected one of: {choices}.")
    raise BadInput(message.format(flag=flag, value=value, choices=", ".join(choices)))


def within(flag: str, value: float | None, lowest: float, highest: float) -> None:
    if value is not None and not lowest <= value <= highest:
        message = _("{flag}: {value} is out of range. Expected {lowest} to {highest}.")
        shown = str(value).removesuffix(".0")
        raise BadInput(message.format(flag=flag, value=shown, lowest=lowest, highest=highest))

"""Checks flags, with messages in the user's language that say what was expected."""

from collections.abc import Callable, Collection, Mapping
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, TypeVar, get_args

from typer import Option

from doigt.app.flags import BoardName
from doigt.board.hardware import is_pi
from doigt.errors import BadInput
from doigt.language import Language, _, languages, set_terminal_language
from doigt.table.options import CHOICES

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
LangOption = Annotated[
    str | None, Option(metavar="CODE", help=_("By default, the system's language."))
]


def chosen_language(lang: str | None) -> Language | None:
    """The terminal speaks it from here on."""
    set_terminal_language(language := one_of("--lang", lang, languages()))
    return language


def chosen_board(
    flag: str | None, table: str | None, usual: str = "ideal"
) -> tuple[BoardName, str]:
    """With the simulator's table."""
    name: BoardName = one_of("--board", flag, _BOARDS) or ("pi" if is_pi() else "sim")
    if table is None:
        return name, usual
    if name != "sim":
        raise BadInput(_("--table is for the simulator. Leave it out, or add --board sim."))
    if table.lower().endswith(".csv"):  # fingers cut from a recording
        return name, table
    from doigt.app.simulator import TABLES

    return name, one_of("--table", table, TABLES) or usual


def with_option_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Gives a command a flag for each option that asks for one, in place of its `**choices`."""
    *own, _choices = signature(command).parameters.values()
    flags = [
        Parameter(
            name,
            Parameter.KEYWORD_ONLY,
            default=None,
            annotation=Annotated[
                str | None, Option(metavar="|".join(_words(name)), help=_(choice.flag))
            ],
        )
        for name, choice in CHOICES.items()
        if choice.flag
    ]
    vars(command)["__signature__"] = Signature([*own, *flags])
    return command


def chosen_options(flags: Mapping[str, str | None]) -> dict[str, str]:
    """Those of the flags above that were given."""
    checked = {name: one_of(f"--{name}", value, _words(name)) for name, value in flags.items()}
    return {name: word for name, word in checked.items() if word}


def _words(option: str) -> tuple[str, ...]:
    literal, *_marks = get_args(CHOICES[option].type)
    return get_args(literal)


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

"""Checks flags, with messages in the user's language that say what was expected."""

from collections.abc import Collection
from typing import Annotated, TypeVar

from typer import Option

from doigt.errors import BadInput
from doigt.language import Language, _, languages

T = TypeVar("T", bound=str)

LangOption = Annotated[
    str | None, Option(metavar="fr|en", help=_("By default, the system's language."))
]


def chosen_language(lang: str | None) -> Language | None:
    return one_of("--lang", lang, languages())


def one_of(flag: str, value: str | None, choices: Collection[T]) -> T | None:
    if value is None:
        return None
    for choice in choices:
        if choice == value.strip().lower():
            return choice
    message = _("{flag}: “{value}” is not a choice. Expected one of: {choices}.")
    raise BadInput(message.format(flag=flag, value=value, choices=", ".join(choices)))


def within(flag: str, value: int | None, lowest: int, highest: int) -> None:
    if value is not None and not lowest <= value <= highest:
        message = _("{flag}: {value} is out of range. Expected {lowest} to {highest}.")
        raise BadInput(message.format(flag=flag, value=value, lowest=lowest, highest=highest))

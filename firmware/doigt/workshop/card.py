"""What a ready card says of its table, and the values that each line may take."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from msgspec import Struct

from doigt.board.kits import KITS
from doigt.files.toml_reader import folded, quoted, suggestion
from doigt.language import _
from doigt.language.registry import BUILT_IN, SOURCE_LANGUAGE, code_of
from doigt.web.address import plain_code

_LONGEST_NAME = 32  # bytes, the most that Wi-Fi allows
_UNFIT_FOR_WIFI = re.compile(r'[;\\"]| # ')
_AS_TYPED = str.maketrans("“”„«»‘’−–—‑", '"""""\'\'----', "\ufeff\u200b\x1a")


class Card(Struct, frozen=True, kw_only=True):
    """An empty value leaves the choice to the installer, or to the table."""

    name: str = ""
    language: str = SOURCE_LANGUAGE
    country: str = ""
    kit: str = ""
    password: str = ""
    code: str = ""


class Unfit(Exception):
    """Says what is wrong with a value, and what was expected."""


def as_typed(text: str) -> str:
    """Undoes a word processor's quotes, dashes and spaces.

    Flags and files both pass through this, so that a label and its card cannot differ.
    """
    return re.sub(r"[^\S\r\n]", " ", text.translate(_AS_TYPED))


def _unfit(value: str, expected: str, words: Iterable[str] = ()) -> Unfit:
    cause = _("found {found}, expected {expected}.").format(found=quoted(value), expected=expected)
    return Unfit(cause + suggestion(value, list(words)))


def _name(value: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(value.split()))
    fits = name.isprintable() and 0 < len(name.encode()) <= _LONGEST_NAME
    if not fits or _UNFIT_FOR_WIFI.search(name):
        raise _unfit(value, _('1 to 32 letters (an accent counts twice), without ; \\ or "'))
    return name


def _password(value: str) -> str:
    if not re.fullmatch("[ -~]{8,63}", value) or _UNFIT_FOR_WIFI.search(value):
        raise _unfit(value, _('8 to 63 letters or digits, without accents, ; \\ or "'))
    return value


def _code(value: str) -> str:
    if not re.fullmatch("[A-Z0-9]{6,16}", code := plain_code(value)):
        raise _unfit(value, _("6 to 16 letters or digits"))
    return code


def _one_of(value: str, choices: Iterable[str], others: Mapping[str, str]) -> str:
    meanings = {choice: choice for choice in choices}
    if found := {**meanings, **others}.get(folded(value)):
        return found
    raise _unfit(value, _("one of: {words}").format(words=", ".join(meanings)), meanings)


def _language(value: str) -> str:
    names = {"english": "en", "anglais": "en", "french": "fr", "francais": "fr"}
    code = code_of(value).partition("-")[0]
    return code if code in BUILT_IN else _one_of(value, BUILT_IN, names)


def _kit(value: str) -> str:
    return _one_of(value, KITS, {"boutons": "buttons", "huit": "eight", "complet": "full"})


def _country(value: str) -> str:
    if found := _countries().get(folded(value)):
        return found
    raise _unfit(value, _("a country's two letters, such as FR, GB or US"))


@cache
def _countries() -> dict[str, str]:
    """By code, and by English and French name."""
    from babel import Locale
    from babel.core import get_global

    # Those that have a time zone: the rest are regions, unions and rocks.
    codes = {code for code in get_global("territory_zones") if code.isalpha()} - {"ZZ", "XK"}
    names = {
        folded(name).replace("’", "'"): code
        for language in BUILT_IN
        for code, name in Locale(language).territories.items()
        if code in codes
    }
    return {**names, **{code.lower(): code for code in codes}, "uk": "GB", "usa": "US"}


# Each gives the value as it is stored, or raises Unfit.
CHECKS: dict[str, Callable[[str], str]] = {
    "name": _name,
    "language": _language,
    "country": _country,
    "kit": _kit,
    "password": _password,
    "code": _code,
}

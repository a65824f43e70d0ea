"""The settings on a ready card, and the values that each may take."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache

from msgspec import Struct

from doigt.board.kits import KITS
from doigt.files.refusals import quoted, suggestion
from doigt.language import _
from doigt.language.registry import BUILT_IN, SOURCE_LANGUAGE, code_of
from doigt.text import folded, straightened
from doigt.web.address import CODE_PATTERN, plain_code

_LONGEST_NAME = 32  # bytes, the most that Wi-Fi allows
_BAD_FOR_WIFI = re.compile(r'[;\\"]| # ')


class CardSettings(Struct, frozen=True, kw_only=True):
    """An empty value leaves the choice to the installer, or to the table."""

    name: str = ""
    language: str = SOURCE_LANGUAGE
    country: str = ""
    kit: str = ""
    password: str = ""
    code: str = ""


class BadValue(Exception):
    """Says what is wrong with a value, and what was expected."""


def _bad(value: str, expected: str, words: Collection[str] = ()) -> BadValue:
    cause = _("found {found}, expected {expected}.").format(found=quoted(value), expected=expected)
    return BadValue(cause + suggestion(value, words))


def _name(value: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(value.split()))
    fits = name.isprintable() and 0 < len(name.encode()) <= _LONGEST_NAME
    if not fits or _BAD_FOR_WIFI.search(name):
        raise _bad(value, _('1 to 32 letters (an accent counts twice), without ; \\ or "'))
    return name


def _password(value: str) -> str:
    if not re.fullmatch("[ -~]{8,63}", value) or _BAD_FOR_WIFI.search(value):
        raise _bad(value, _('8 to 63 letters or digits, without accents, ; \\ or "'))
    return value


def _code(value: str) -> str:
    if not re.fullmatch(CODE_PATTERN, code := plain_code(value)):
        raise _bad(value, _("6 to 16 letters or digits"))
    return code


def _one_of(value: str, choices: Collection[str], synonyms: Mapping[str, str]) -> str:
    choice = synonyms.get(folded(value), folded(value))
    if choice not in choices:
        raise _bad(value, _("one of: {words}").format(words=", ".join(choices)), choices)
    return choice


def _language(value: str) -> str:
    names = {"english": "en", "anglais": "en", "french": "fr", "francais": "fr"}
    code = code_of(value).partition("-")[0]
    return code if code in BUILT_IN else _one_of(value, BUILT_IN, names)


def _kit(value: str) -> str:
    return _one_of(value, KITS, {"boutons": "buttons", "huit": "eight", "complet": "full"})


def _country(value: str) -> str:
    if found := _countries().get(folded(value)):
        return found
    raise _bad(value, _("a country's two letters, such as FR, GB or US"))


@cache
def _countries() -> dict[str, str]:
    """Each country's two letters, by those letters and by its English and French names."""
    from babel import Locale
    from babel.core import get_global

    # Countries have a time zone, unlike the regions and unions that Babel also names.
    codes = {code for code in get_global("territory_zones") if code.isalpha()} - {"ZZ", "XK"}
    names = {
        folded(straightened(name)): code
        for language in BUILT_IN
        for code, name in Locale(language).territories.items()
        if code in codes
    }
    return {**names, **{code.lower(): code for code in codes}, "uk": "GB", "usa": "US"}


# Each gives the value as it is stored, or raises BadValue.
PARSERS: dict[str, Callable[[str], str]] = {
    "name": _name,
    "language": _language,
    "country": _country,
    "kit": _kit,
    "password": _password,
    "code": _code,
}

"""Messages are written in English. `fr/*.po` holds the French, and users may add other languages.

`_` and `ngettext` speak the terminal's language. Whatever follows the table's language instead
starts with `_ = catalogue(view.options.lang).gettext`.
"""

import locale
import os
from functools import cache

from doigt.language.registry import SOURCE_LANGUAGE, LanguageInfo, code_of
from doigt.language.registry import Language as Language
from doigt.language.registry import languages as languages
from doigt.language.translations import Catalogue
from doigt.marker import N_ as N_

_chosen: Language | None = None


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    name = name.partition(":")[0]
    # Windows spells it out: French_Canada.
    return closest_language(name, locale.normalize(name.partition("_")[0]))


def closest_language(*wishes: str) -> Language:
    """The first of these, such as `fr_CA.UTF-8`, that doigt has. English if it has none."""
    codes = (each for code in map(code_of, wishes) for each in (code, code.partition("-")[0]))
    return next((code for code in codes if code in languages()), SOURCE_LANGUAGE)


def terminal_language() -> Language:
    return _chosen or system_language()


def set_terminal_language(language: Language | None) -> None:
    """None goes back to following the system."""
    global _chosen
    _chosen = language


def catalogue(language: Language) -> Catalogue:
    """A language's translations. For one that is not there, every message stays English."""
    return _catalogue(languages().get(language))


def problems(language: Language) -> list[str]:
    """What is wrong in its catalogues, each with its file and line. Those messages stay English."""
    found = []
    for path, line, cause, detail in catalogue(language).problems:
        place = _("{file}, line {line}").format(file=path, line=line) if line else path
        worded = _(cause).format(detail=detail)
        found.append(_("{place}: {cause}").format(place=place, cause=worded))
    return found


@cache
def _catalogue(language: LanguageInfo | None) -> Catalogue:
    if language is None or not language.files():
        return Catalogue()
    from doigt.language.po_file import read_catalogue

    return read_catalogue(language)


def _(message: str) -> str:
    return catalogue(terminal_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue(terminal_language()).ngettext(singular, plural, count)

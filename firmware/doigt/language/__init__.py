"""English and French. Messages are written in English; `fr/*.po` holds the French.

`_` and `ngettext` speak the terminal's language. Whatever follows the table's language instead
starts with `_ = catalogue(view.options.lang).gettext`.
"""

import gettext
import io
import locale
import os
from functools import cache
from pathlib import Path

from doigt.language.registry import SOURCE_LANGUAGE, code_of
from doigt.language.registry import Language as Language
from doigt.language.registry import languages as languages

_chosen: Language | None = None


def system_language() -> Language:
    names = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, names), None) or locale.getlocale()[0] or ""
    return closest_language(name.split(":")[0])


def closest_language(*wishes: str) -> Language:
    """The first that there is, among a system's or a browser's names such as `fr_CA.UTF-8`."""
    codes = (each for code in map(code_of, wishes) for each in (code, code.partition("-")[0]))
    return next((code for code in codes if code in languages()), SOURCE_LANGUAGE)


def terminal_language() -> Language:
    return _chosen or system_language()


def set_terminal_language(language: Language | None) -> None:
    """None goes back to following the system."""
    global _chosen
    _chosen = language


@cache
def catalogue(language: Language) -> gettext.NullTranslations:
    translations = gettext.NullTranslations()
    for path in sorted(Path(__file__).parent.glob(f"{language}/*.po")):
        import polib

        # Compiled here, so that no binary copy can fall behind its source.
        compiled = io.BytesIO(polib.pofile(str(path)).to_binary())
        translations.add_fallback(gettext.GNUTranslations(compiled))
    return translations


def _(message: str) -> str:
    return catalogue(terminal_language()).gettext(message)


def ngettext(singular: str, plural: str, count: int) -> str:
    return catalogue(terminal_language()).ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Marks a message that is translated later, where it is shown."""
    return message

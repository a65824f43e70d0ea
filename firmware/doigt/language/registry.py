"""The languages that there are: English, French, and each folder `languages/CODE` in the home."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, cached_property
from pathlib import Path

from doigt.home import HOME_VARIABLE, home

Language = str  # a code, in lower case: "fr", "pt-br"

SOURCE_LANGUAGE = "en"
CODE = re.compile("[a-z]{2,3}(-[a-z0-9]{2,8}){0,2}")

# Each one's name and plural rule are written out, since Babel's tables are slow to load.
BUILT_IN = {
    "en": ("English", "nplurals=2; plural=(n != 1);"),
    "fr": ("Français", "nplurals=2; plural=(n > 1);"),
}
_VOICES = {"en": "en-gb", "fr": "fr-fr"}


class LanguageInfo:
    def __init__(self, code: Language, folder: Path | None = None) -> None:
        self.code = code
        self.folder = folder  # of the user's own catalogues
        self.voice = _VOICES.get(code, code)  # espeak-ng's name for it

    @property
    def name(self) -> str:
        """The language's name, as its speakers write it."""
        return self._name_and_plurals[0]

    @property
    def plural_forms(self) -> str:
        """The plural rule, as the header of a catalogue gives it."""
        return self._name_and_plurals[1]

    def files(self) -> list[Path]:
        """Its catalogues: ours, then the user's. Hidden files, such as macOS's, are skipped."""
        folders = filter(None, (Path(__file__).parent / self.code, self.folder))
        paths = (path for folder in folders for path in sorted(folder.glob("[!.]*.[pP][oO]")))
        return [path for path in paths if path.is_file()]

    @cached_property
    def _name_and_plurals(self) -> tuple[str, str]:
        if self.code in BUILT_IN:
            return BUILT_IN[self.code]
        from babel import Locale, UnknownLocaleError
        from babel.messages.plurals import get_plural

        for code in (self.code, self.code.partition("-")[0]):
            with suppress(UnknownLocaleError, ValueError):
                locale = Locale.parse(code, sep="-")
                name = locale.display_name or self.code
                return name[0].upper() + name[1:], get_plural(locale).plural_forms
        return self.code, BUILT_IN[SOURCE_LANGUAGE][1]


def languages() -> Mapping[Language, LanguageInfo]:
    """Every language by its code, the built-in ones first. The folder is read only once."""
    return _find_languages(os.environ.get(HOME_VARIABLE))


def languages_folder() -> Path:
    return home() / "languages"


def code_of(name: str) -> Language:
    """The code in a name such as `pt_BR.UTF-8` or ` PT-br;q=0.8`."""
    return re.split("[.@;]", name)[0].strip().lower().replace("_", "-")


@cache
def _find_languages(_chosen_home: str | None) -> dict[Language, LanguageInfo]:
    """Cached by `DOIGT_HOME`, which is quicker to read for every message than `home()`."""
    found = {code: LanguageInfo(code) for code in BUILT_IN}
    with suppress(OSError, RuntimeError):  # no such folder, or a user with no home
        for folder in sorted(languages_folder().iterdir()):
            code = code_of(folder.name)
            if CODE.fullmatch(code) and "." not in folder.name and folder.is_dir():
                found[code] = LanguageInfo(code, folder)
    return found

"""The French of the order and of the printed guide, which is kept in fr.po."""

from collections.abc import Callable
from functools import cache
from pathlib import Path

import polib

from . import KitError


@cache
def translator(language: str) -> Callable[[str], str]:
    if language == "en":
        return str
    french = {e.msgid: e.msgstr for e in polib.pofile(str(Path(__file__).with_name("fr.po")))}

    def translate(english: str) -> str:
        if not french.get(english):
            raise KitError(f"Add the French for {english!r} to hardware/kit/fr.po.")
        return french[english]

    return translate

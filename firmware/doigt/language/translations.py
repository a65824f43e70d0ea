"""All the translations of one language, and its plural rule. What it lacks stays in English."""

import gettext
import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

Key = str | tuple[str, str]  # an English message, or its singular and plural


class PluralRule(NamedTuple):
    """Which plural form each count takes, as a table that can be sent to the page."""

    forms: int
    table: tuple[int, ...]  # the form of each count under 200; beyond, that of 100 + count % 100


ENGLISH_RULE = PluralRule(2, tuple(int(count != 1) for count in range(200)))


def plural_rule(header: str) -> PluralRule | None:
    """The rule in a catalogue's `Plural-Forms`, or None if that is not valid."""
    if found := re.search(r"nplurals\s*=\s*(\d)\s*;\s*plural\s*=([^;]+)", header):
        with suppress(ValueError, ArithmeticError, SyntaxError):
            rule = PluralRule(int(found[1]), tuple(map(gettext.c2py(found[2]), range(200))))
            if set(rule.table) <= set(range(rule.forms)):
                return rule
    return None


class CatalogueError(NamedTuple):
    """A mistake in a catalogue. It is translated later, once the catalogues have been read."""

    path: Path
    line: int | None
    cause: str  # marked with N_()
    detail: str = ""


class Catalogue:
    def __init__(self, rule: PluralRule = ENGLISH_RULE) -> None:
        self.rule = rule
        self.texts: dict[Key, list[str]] = {}
        self.problems: list[CatalogueError] = []

    def gettext(self, message: str) -> str:
        return self.texts[message][0] if message in self.texts else message

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if forms := self.texts.get((singular, plural)):
            return forms[self.rule.table[min(abs(count), 100 + abs(count) % 100)]]
        return singular if count == 1 else plural

    def for_page(self) -> dict[str, object]:
        """`messages` holds a text, or by its singular a list of forms. `plurals` is the table."""
        messages = {
            key if isinstance(key, str) else key[0]: forms[0] if isinstance(key, str) else forms
            for key, forms in self.texts.items()
        }
        return {"messages": messages, "plurals": self.rule.table}

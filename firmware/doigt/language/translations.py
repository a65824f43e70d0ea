"""All the translations of one language. What it lacks stays in English."""

from pathlib import Path
from typing import NamedTuple

from doigt.language.plurals import ENGLISH_RULE, PluralRule

Key = str | tuple[str, str]  # an English message, or its singular and plural


class Problem(NamedTuple):
    """Worded later: no language can be spoken while it is being read."""

    path: Path
    line: int | None
    cause: str  # marked with N_()
    detail: str = ""


class Catalogue:
    def __init__(self, rule: PluralRule = ENGLISH_RULE) -> None:
        self.rule = rule
        self.texts: dict[Key, list[str]] = {}
        self.problems: list[Problem] = []

    def gettext(self, message: str) -> str:
        return self.texts[message][0] if message in self.texts else message

    def ngettext(self, singular: str, plural: str, count: int) -> str:
        if forms := self.texts.get((singular, plural)):
            return forms[self.rule.form_of(abs(count))]
        return singular if count == 1 else plural

    def for_page(self) -> dict[str, object]:
        """`messages` holds a text, or by its singular a list of forms. `plurals` is the table."""
        messages = {
            key if isinstance(key, str) else key[0]: forms[0] if isinstance(key, str) else forms
            for key, forms in self.texts.items()
        }
        return {"messages": messages, "plurals": self.rule.table}

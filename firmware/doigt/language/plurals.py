"""Which of a language's forms goes with a count."""

import gettext
import re
from contextlib import suppress
from typing import NamedTuple


class PluralRule(NamedTuple):
    forms: int
    table: tuple[int, ...]  # the form of each count under 200; beyond, that of 100 + count % 100

    def form_of(self, count: int) -> int:
        return self.table[count if count < 200 else 100 + count % 100]


ENGLISH_RULE = PluralRule(2, tuple(int(count != 1) for count in range(200)))


def plural_rule(header: str) -> PluralRule | None:
    """From a catalogue's `Plural-Forms`. None if that makes no sense."""
    if found := re.search(r"nplurals\s*=\s*(\d)\s*;\s*plural\s*=([^;]+)", header):
        with suppress(ValueError, ArithmeticError, SyntaxError):
            rule = PluralRule(int(found[1]), tuple(map(gettext.c2py(found[2]), range(200))))
            if set(rule.table) <= set(range(rule.forms)):
                return rule
    return None

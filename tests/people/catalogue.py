"""Finds which message of the catalogue a sentence was made from, and what filled its fields."""

import re
from functools import cache, lru_cache
from string import Formatter

from doigt.language import catalogue
from doigt.language.template import all_messages


@cache
def _patterns(language: str) -> list[tuple[str, re.Pattern[str]]]:
    """Those with the most words of their own come first."""
    texts = catalogue(language).texts
    found = []
    for key in all_messages():
        english = [key] if isinstance(key, str) else list(key)
        for text in texts.get(key, english):
            parts = list(Formatter().parse(text))
            letters = sum(len(literal) for literal, *_field in parts)
            found.append((letters, english[0], parts))
    found.sort(key=lambda each: -each[0])
    return [(message, _pattern(parts)) for _letters, message, parts in found]


def _pattern(parts: list[tuple[str, str | None, str | None, str | None]]) -> re.Pattern[str]:
    pattern, named = "", set()
    for literal, field, _spec, _conversion in parts:
        pattern += re.escape(literal)
        if field:
            pattern += f"(?P={field})" if field in named else f"(?P<{field}>[^.!?]+?)"
            named.add(field)
    return re.compile(pattern + r"\.?", re.IGNORECASE)


@lru_cache(maxsize=8192)
def recognise(language: str, sentence: str) -> tuple[str, dict[str, str]]:
    """The English message, or "" for none, such as a bare number."""
    for message, pattern in _patterns(language):
        if match := pattern.fullmatch(sentence):
            return message, match.groupdict()
    return "", {}

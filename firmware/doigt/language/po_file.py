"""Reads catalogues, keeping only the translations that are safe to show."""

import re
from pathlib import Path
from string import Formatter

import polib

from doigt.language.registry import LanguageInfo
from doigt.language.translations import (
    ENGLISH_RULE,
    Catalogue,
    CatalogueError,
    Key,
    PluralRule,
    plural_rule,
)
from doigt.marker import N_
from doigt.text import decoded

_LARGEST_FILE = 1_000_000
_UNCLOSED = re.compile(r'(msg\S+\s+)?"([^"\\]|\\.)*')


def read_catalogue(language: LanguageInfo) -> Catalogue:
    """A later file wins. The plural rule is the first that a file gives, or else Babel's."""
    files = [PoFile(path) for path in language.files()]
    rule = next(filter(None, (plural_rule(file.plural_forms) for file in files)), None)
    catalogue = Catalogue(rule or plural_rule(language.plural_forms) or ENGLISH_RULE)
    for file in files:
        catalogue.texts |= file.translations(catalogue.rule)
        catalogue.problems += file.problems
    return catalogue


class PoFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.problems: list[CatalogueError] = []
        parsed = polib.POFile()
        try:
            parsed = self._parse(self._text())
        except OSError as error:
            cause = N_("it cannot be read ({detail}). Check who owns it.")
            self._note(None, cause, error.strerror or "")
        self.entries = [entry for entry in parsed if not entry.obsolete]
        self.plural_forms = parsed.metadata.get("Plural-Forms", "")

    def translations(self, rule: PluralRule) -> dict[Key, list[str]]:
        """The translations that can be used. Each that is wrong is noted in `problems`."""
        same_rule = not self.plural_forms or plural_rule(self.plural_forms) == rule
        if not same_rule:
            cause = N_(
                "Plural-Forms is wrong, or differs from another file's. Correct or remove it."
            )
            self._note(None, cause)
        found = {}
        for entry in self.entries:
            texts = [text for _form, text in sorted(entry.msgstr_plural.items())] or [entry.msgstr]
            usable = not entry.fuzzy and (same_rule or not entry.msgid_plural)
            if usable and any(map(str.strip, texts)) and self._is_sound(entry, texts, rule):
                found[key_of(entry)] = texts
        return found

    def _is_sound(self, entry: polib.POEntry, texts: list[str], rule: PluralRule) -> bool:
        forms = rule.forms if entry.msgid_plural else 1
        if len(texts) != forms or not all(map(str.strip, texts)):
            cause = N_("the number of forms must be {detail}. Give a msgstr for each.")
            self._note(entry.linenum, cause, str(forms))
            return False
        allowed = _fields(entry.msgid + entry.msgid_plural)
        needed = allowed - {"{count}"} if entry.msgid_plural else allowed
        if all(needed <= _fields(text) <= allowed - {"{"} for text in texts):
            return True
        if allowed:
            cause = N_("the translation must hold exactly these fields, in English: {detail}")
        else:
            cause = N_("the English has no field between braces. Remove the translation's braces.")
        self._note(entry.linenum, cause, " ".join(sorted(allowed)))
        return False

    def _text(self) -> str:
        """Empty for a file that has a problem."""
        if self.path.stat().st_size > _LARGEST_FILE:
            self._note(None, N_("this file is too large. The limit is 1 MB."))
            return ""
        if self.path.is_relative_to(Path(__file__).parent):
            return self.path.read_text("utf-8")  # our own, read at each start
        text = decoded(self.path.read_bytes(), code_page=polib.detect_encoding(str(self.path)))
        if text is None:
            self._note(None, N_("this is not a text file. Save it as plain text, in UTF-8."))
        return text or ""

    def _parse(self, text: str) -> polib.POFile:
        lines = [line.strip() for line in text.rstrip("\x1a").splitlines()]
        # polib would take a string that lacks its closing quote, and drop its last letter.
        wrong = next((n for n, line in enumerate(lines, 1) if _UNCLOSED.fullmatch(line)), None)
        if wrong is None:
            try:
                return polib.pofile("\n".join([*lines, ""]), encoding="utf-8")
            except (OSError, ValueError, LookupError) as error:
                at = re.search(r"\(line (\d+)\)", str(error))
                wrong = int(at[1]) if at else None
        self._note(
            wrong, N_('expected msgid "…", then msgstr "…", with \\" for a quote inside them.')
        )
        return polib.POFile()

    def _note(self, line: int | None, cause: str, detail: str = "") -> None:
        self.problems.append(CatalogueError(self.path, line, cause, detail))


def key_of(entry: polib.POEntry) -> Key:
    return (entry.msgid, entry.msgid_plural) if entry.msgid_plural else entry.msgid


def _fields(text: str) -> set[str]:
    """The fields in a message. A lone brace, which `format` would refuse, comes back as "{"."""
    try:
        return {
            "{" + name + (f"!{how}" if how else "") + (f":{spec}" if spec else "") + "}"
            for _text, name, spec, how in Formatter().parse(text)
            if name is not None
        }
    except ValueError:
        return {"{"}

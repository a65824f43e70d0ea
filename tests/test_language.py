import ast
import re
from collections import defaultdict
from functools import cache
from itertools import product
from pathlib import Path

import polib
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from doigt.language import catalogue, system_language
from tests.checks.prose import messages_in_data

ROOT = Path(__file__).parents[1]
CATALOGUES = sorted((ROOT / "firmware/doigt/language/fr").glob("*.po"))
ENTRIES = [entry for path in CATALOGUES for entry in polib.pofile(str(path)) if not entry.obsolete]


@cache
def messages_in(top, method):
    """Each with the name of a file that has it."""
    options = {"template_string": True, "parse_template_string": True}
    return {
        message if isinstance(message, str) else message[0]: path.name
        for path in (ROOT / top).rglob({"python": "*.py", "javascript": "*.js"}[method])
        for _, message, *_ in extract_from_file(method, path, DEFAULT_KEYWORDS, (), options)
    }


def messages_in_f_strings():
    """Before Python 3.12, Babel cannot see into one."""
    for path in (*(ROOT / "firmware").rglob("*.py"), *(ROOT / "sim").rglob("*.py")):
        for field in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            for node in ast.walk(field) if isinstance(field, ast.FormattedValue) else ():
                match node:
                    case ast.Call(func, [ast.Constant(str(message)), *_]):
                        if ast.unparse(func).rpartition(".")[2] in DEFAULT_KEYWORDS:
                            yield message, path.name


def test_every_message_is_translated_and_every_translation_used():
    source = dict(messages_in_f_strings()) | messages_in_data()
    for top, method in product(("firmware", "sim"), ("python", "javascript")):
        source |= messages_in(top, method)
    translated = {entry.msgid for entry in ENTRIES if entry.translated()}
    assert sorted((source[message], message) for message in source.keys() - translated) == []
    assert sorted(translated - source.keys()) == []


def test_the_page_repeats_none_of_the_servers_messages():
    # Headings of unrelated reports, which happen to read alike.
    alike = {"Player", "Bot", "Calls", "Hit rate", "electrode {number} of {address}"}
    page, server = messages_in("firmware", "javascript"), messages_in("firmware", "python")
    assert page.keys() & server.keys() <= alike


def test_translations_keep_their_fields():
    def fields(text):
        return set(re.findall(r"\{(\w*)", text))

    for entry in ENTRIES:
        french = entry.msgstr_plural[1] if entry.msgid_plural else entry.msgstr
        assert fields(french) == fields(entry.msgid_plural or entry.msgid), entry.msgid


def test_a_message_has_one_translation():
    translations = defaultdict(set)
    for entry in ENTRIES:
        translations[entry.msgid].add(entry.msgstr or entry.msgstr_plural[0])
    assert {message: found for message, found in translations.items() if len(found) > 1} == {}


def test_the_system_language_is_followed(monkeypatch):
    monkeypatch.setenv("LANGUAGE", "fr_CA:en")
    message = "Play goes on without {part}: {error}"
    assert catalogue(system_language()).gettext(message).startswith("La partie continue")
    monkeypatch.setenv("LANGUAGE", "French_Canada")
    assert system_language() == "fr"
    monkeypatch.setenv("LANGUAGE", "de")
    assert catalogue(system_language()).gettext(message) == message

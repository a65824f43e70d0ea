"""The list of messages for a translator, as a catalogue to fill in."""

import polib

from doigt.language.po_file import PoFile, key_of
from doigt.language.registry import LanguageInfo
from doigt.language.translations import ENGLISH_RULE, Key, plural_rule

_COMPLETE = LanguageInfo("fr")  # a test holds it to every message in the code


def all_messages() -> dict[Key, str]:
    """Every message, with the name of its group, which says where it is shown."""
    paths = _COMPLETE.files()
    return {key_of(entry): path.stem for path in paths for entry in PoFile(path).entries}


def template(language: LanguageInfo) -> polib.POFile:
    """The messages that none of the language's catalogues lists yet."""
    files = [PoFile(path) for path in language.files()]
    listed = {key_of(entry) for file in files for entry in file.entries}
    header = next((file.plural_forms for file in files if file.plural_forms), "")
    blank = polib.POFile()
    blank.metadata = {
        "Language": language.code,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": header or language.plural_forms,
    }
    forms = range((plural_rule(header or language.plural_forms) or ENGLISH_RULE).forms)
    for key, group in all_messages().items():
        if key not in listed:
            singular, plural = (key, "") if isinstance(key, str) else key
            entry = polib.POEntry(msgid=singular, msgid_plural=plural, comment=group)
            entry.msgstr_plural = dict.fromkeys(forms, "") if plural else {}
            blank.append(entry)
    return blank

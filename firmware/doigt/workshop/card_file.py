"""Reads and writes a card's doigt.txt. The table reads it unattended, so no mistake is fatal."""

import configparser
import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from doigt.board.kits import KITS
from doigt.errors import BadInput
from doigt.files.refusals import quoted, refusal, suggestion
from doigt.files.text import read_text
from doigt.language import _, catalogue
from doigt.text import folded, straightened
from doigt.workshop.card import PARSERS, BadValue, CardSettings

CARD_FILE = "doigt.txt"
AS_PREPARED = "doigt/as-prepared.txt"  # what the label was printed from

_LONGEST = 20_000
_SAVED_AS = re.compile(r"doigt(\.(txt|rtf))*", re.IGNORECASE)
_FRENCH_KEYS = {"nom": "name", "langue": "language", "pays": "country", "mot de passe": "password"}
_QUOTED = re.compile(r"""(["'])(?P<text>.*?)\1 *(#.*)?""")


class CardFile(NamedTuple):
    card: CardSettings
    mistakes: list[str]


def card_text(card: CardSettings) -> str:
    _ = catalogue(card.language).gettext
    advice = _(
        "The table reads this file whenever it has changed. Save it as plain text.\n"
        "The name, the password and the code are printed on the label.\n"
        "Languages: en, fr. Kits: {kits}."
    ).format(kits=", ".join(KITS))
    lines = [f"# {line}" for line in advice.splitlines()]
    settings = [f"{key} = {_written(getattr(card, key))}" for key in PARSERS]
    return "\n".join([*lines, "", *settings, ""])


def _written(value: str) -> str:
    """The value, in quotes if it has quotes of its own that reading would strip."""
    return f'"{value}"' if _QUOTED.fullmatch(value) else value


def read_card(folder: Path) -> CardFile:
    """A wrong or missing line keeps the value that the card was prepared with."""
    prepared = read_card_file(folder / AS_PREPARED, CardSettings()).card
    saved = [path for path in folder.iterdir() if _SAVED_AS.fullmatch(path.name) and path.is_file()]
    if not saved:
        missing = _("this file is missing. Copy it onto the card again.")
        return CardFile(prepared, [str(refusal(CARD_FILE, None, missing))])

    # "Save as" leaves the untouched file beside the edited one. The newest edited file wins.
    saved.sort(key=lambda path: (path.stat().st_mtime, path.name), reverse=True)
    files = {path.name: read_card_file(path, prepared) for path in saved}
    edited = [name for name in files if files[name] != (prepared, [])] or [saved[0].name]
    newest = files[edited[0]]
    unread = _("this file is set aside, since {file} is newer. Delete one of them.")
    others = [refusal(n, None, unread.format(file=edited[0])) for n in edited if files[n] != newest]
    return CardFile(newest.card, [*newest.mistakes, *map(str, others)])


def read_card_file(path: Path, card: CardSettings) -> CardFile:
    """`card` gives the values that the file lacks."""
    try:
        lines = _lines(path)
    except BadInput as error:
        return CardFile(card, [str(error).replace(str(path), path.name)])
    values: dict[str, str] = {}
    mistakes = []
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            continue
        try:
            key, value = _setting(line)
            if values.setdefault(key, value) != value:
                raise BadValue(_("{key} is there twice. Keep one.").format(key=key))
        except BadValue as cause:
            mistakes.append(str(refusal(path.name, number, str(cause))))
    if not values and not mistakes:
        mistakes.append(str(refusal(path.name, None, _("it holds no setting. Copy it again."))))
    return CardFile(replace(card, **values), mistakes)


def _lines(path: Path) -> list[str]:
    text = straightened(read_text(path))
    if text.lstrip().startswith("{\\rtf"):
        cause = _(
            "this is rich text (RTF). In TextEdit choose Format, then Make Plain Text, and save."
        )
        raise refusal(path, None, cause)
    if len(text) > _LONGEST:
        raise refusal(path, None, _("this is far too long for six settings. Copy it again."))
    return [line.strip() for line in text.splitlines()]


def _setting(line: str) -> tuple[str, str]:
    """Parses one line alone, so that a mistake costs only its own line."""
    parser = configparser.ConfigParser(interpolation=None, comment_prefixes=())
    try:
        parser.read_string(f"[card]\n{line}")
        [(name, value)] = parser["card"].items()
    except (configparser.Error, ValueError):
        cause = _("{text} is not a setting, such as country = FR.")
        raise BadValue(cause.format(text=quoted(line))) from None
    written = folded(name).strip("\"'")
    if (key := _FRENCH_KEYS.get(written, written)) not in PARSERS:
        cause = _("{key} is unknown, expected one of: {keys}.")
        cause = cause.format(key=quoted(written), keys=", ".join(PARSERS))
        raise BadValue(cause + suggestion(written, [*PARSERS, *_FRENCH_KEYS]))
    in_quotes = _QUOTED.fullmatch(value)
    comment = " # " if key in ("name", "password") else "#"  # as in Table #3
    value = in_quotes["text"] if in_quotes else value.partition(comment)[0]
    try:
        return key, PARSERS[key](value.strip())
    except BadValue as cause:
        raise BadValue(_("{place}: {cause}").format(place=key, cause=cause)) from None

"""doigt.txt, a card's few settings. Nobody is there when it is read, so no mistake stops it."""

import re
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from doigt.board.kits import KITS
from doigt.errors import BadInput
from doigt.files.refusals import refusal
from doigt.files.text import read_text
from doigt.files.toml_reader import folded, quoted, suggestion
from doigt.language import _, catalogue
from doigt.workshop.card import CHECKS, Card, Unfit, as_typed

CARD_FILE = "doigt.txt"
AS_PREPARED = "doigt/as-prepared.txt"  # what the label was printed from

_LONGEST = 20_000
_SAVED_AS = re.compile(r"doigt(\.(txt|rtf))*", re.IGNORECASE)
_FRENCH_KEYS = {"nom": "name", "langue": "language", "pays": "country", "mot de passe": "password"}
_SETTING = re.compile(r"(?P<key>[^=:]+)[=:](?P<value>.*)")
_QUOTED = re.compile(r"""(["'])(?P<text>.*?)\1 *(#.*)?""")


class Reading(NamedTuple):
    card: Card
    mistakes: list[str]


def card_text(card: Card) -> str:
    _ = catalogue(card.language).gettext
    advice = _(
        "The table reads this file whenever it has changed. Save it as plain text.\n"
        "The name, the password and the code are printed on the label.\n"
        "Languages: en, fr. Kits: {kits}."
    ).format(kits=", ".join(KITS))
    lines = [f"# {line}" for line in advice.splitlines()]
    settings = [f"{key} = {_written(getattr(card, key))}" for key in CHECKS]
    return "\n".join([*lines, "", *settings, ""])


def _written(value: str) -> str:
    """Quotes that belong to the value need others round them."""
    return f'"{value}"' if _QUOTED.fullmatch(value) else value


def read_card(folder: Path) -> Reading:
    """A wrong or missing line keeps the value that the card was prepared with."""
    prepared = read_card_file(folder / AS_PREPARED, Card()).card
    saved = [path for path in folder.iterdir() if _SAVED_AS.fullmatch(path.name) and path.is_file()]
    if not saved:
        missing = _("this file is missing. Copy it onto the card again.")
        return Reading(prepared, [str(refusal(CARD_FILE, None, missing))])

    # "Save as" leaves the untouched file beside the edited one.
    saved.sort(key=lambda path: (path.stat().st_mtime, path.name), reverse=True)
    readings = {path.name: read_card_file(path, prepared) for path in saved}
    edited = [name for name, reading in readings.items() if reading != (prepared, [])]
    if not edited:
        return Reading(prepared, [])
    card, mistakes = readings[edited[0]]
    unread = _("this file is set aside, since {file} is newer. Delete one of them.")
    others = [name for name in edited if readings[name] != (card, mistakes)]
    return Reading(
        card,
        mistakes + [str(refusal(name, None, unread.format(file=edited[0]))) for name in others],
    )


def read_card_file(path: Path, card: Card) -> Reading:
    """Starts from `card`."""
    try:
        lines = _lines(path)
    except BadInput as error:
        return Reading(card, [str(error).replace(str(path), path.name)])
    values: dict[str, str] = {}
    mistakes = []
    for number, line in enumerate(lines, 1):
        if not line or line.startswith("#"):
            continue
        try:
            key, value = _setting(line)
            if values.setdefault(key, value) != value:
                raise Unfit(_("{key} is there twice. Keep one.").format(key=key))
        except Unfit as cause:
            mistakes.append(str(refusal(path.name, number, str(cause))))
    if not values and not mistakes:
        mistakes.append(str(refusal(path.name, None, _("it holds no setting. Copy it again."))))
    return Reading(replace(card, **values), mistakes)


def _lines(path: Path) -> list[str]:
    text = as_typed(read_text(path))
    if text.lstrip().startswith("{\\rtf"):
        cause = _(
            "this is rich text (RTF). In TextEdit choose Format, then Make Plain Text, and save."
        )
        raise refusal(path, None, cause)
    if len(text) > _LONGEST:
        raise refusal(path, None, _("this is far too long for six settings. Copy it again."))
    return [line.strip() for line in text.splitlines()]


def _setting(line: str) -> tuple[str, str]:
    if not (parts := _SETTING.fullmatch(line)):
        raise Unfit(_("{text} is not a setting, such as country = FR.").format(text=quoted(line)))
    written, value = folded(parts["key"]).strip("\"'"), parts["value"].strip()
    if (key := _FRENCH_KEYS.get(written, written)) not in CHECKS:
        cause = _("{key} is unknown, expected one of: {keys}.")
        cause = cause.format(key=quoted(written), keys=", ".join(CHECKS))
        raise Unfit(cause + suggestion(written, [*CHECKS, *_FRENCH_KEYS]))
    in_quotes = _QUOTED.fullmatch(value)
    comment = " # " if key in ("name", "password") else "#"  # as in Table #3
    value = in_quotes["text"] if in_quotes else value.partition(comment)[0]
    try:
        return key, CHECKS[key](value.strip())
    except Unfit as cause:
        raise Unfit(_("{place}: {cause}").format(place=key, cause=cause)) from None

"""Deck files: TOML with a `deck` key, a plain list, or a spreadsheet's CSV."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from doigt.errors import BadInput
from doigt.files.card_words import NotACard, cards_in, is_kind, resembles_a_card
from doigt.files.deck_sheet import Entry, separator_of_headings, sheet_entries
from doigt.files.refusals import quoted, refusal
from doigt.files.sheets import NOTE
from doigt.files.text import read_text
from doigt.files.toml_reader import Place, parse_toml
from doigt.game import MIN_PLAYERS, Card, Cards, Kind, cards_needed
from doigt.language import _
from doigt.text import folded

MOST_CARDS = 500
_MOST_CHARACTERS = 100_000
_LIST_MARKS = re.compile(r"^([-*•]|[0-9]{1,3}[.)])\s+|\.$|^[][]$")
_TOML = re.compile(r"""^[\ufeff \t"']*\w+[ \t"']*=\s*\[|^[\ufeff \t]*deck[ \t]*=""", re.M | re.I)

Refuse = Callable[[str], BadInput]


class _TomlDeck(Struct):
    deck: Place


def read_deck(path: Path, players: int = MIN_PLAYERS) -> Cards:
    """The cards in the file's order. Refuses a deck too short for so many players."""
    return parse_deck(read_text(path), str(path), players)


def parse_deck(text: str, name: str, players: int = MIN_PLAYERS) -> Cards:
    """The form is told by the text, not by the file's name. `name` is for the errors."""
    if _TOML.search(text):
        return cards_from(parse_toml(text, name).convert(_TomlDeck).deck, players)

    def at(line: int | None) -> Refuse:
        return lambda cause: refusal(name, line, cause)

    if len(text) > _MOST_CHARACTERS:
        raise at(None)(
            _('this is too long for a deck. Write one card a line, such as "3 x red 2".')
        )
    entries = ((written, times, at(line)) for line, written, times in _entries(text, name))
    return _deck(entries, players, at(None))


def describe_deck(cards: Cards) -> str:
    """How many cards of each kind were read, so that the owner can check it against the box."""
    counts = Counter(card.kind for card in cards)
    kinds = ", ".join(f"{_(kind.about.name)} × {counts[kind]}" for kind in Kind)
    return _("The deck has {count} cards: {kinds}.").format(count=len(cards), kinds=kinds)


def cards_from(place: Place, players: int) -> Cards:
    entries = (
        (item.value if isinstance(item.value, str) else quoted(item.value), 1, item.error)
        for item in place.items()
    )
    return _deck(entries, players, place.error)


def _entries(text: str, name: str) -> Iterator[Entry]:
    """A file holds titles, then a list, then a sheet with headings. Each may be missing."""
    lines = text.lstrip("\ufeff").rstrip("\x1a").splitlines()
    in_titles = True
    for line, written in enumerate(lines, 1):
        if separator := separator_of_headings(written):
            yield from sheet_entries(lines[line - 1 :], line, separator, name)
            return
        cells = _list_cells(written)
        in_titles = in_titles and not any(map(resembles_a_card, cells))
        if not in_titles:
            yield from ((line, cell, 1) for cell in cells)


def _list_cells(line: str) -> list[str]:
    parts = re.split("[,;\t|]", NOTE.split(line)[0])
    cells = [cell for part in parts if folded(cell := _LIST_MARKS.sub("", part.strip()))]
    if len(cells) == 1 and is_kind(cells[0]) and cells[0].endswith(":"):
        return []  # the heading of a section, such as "Thieves:"
    if cells and is_kind(cells[0]):
        return [" ".join(cells)]  # the kind and the back in two columns
    return cells


def _deck(entries: Iterable[tuple[str, int, Refuse]], players: int, refuse: Refuse) -> Cards:
    cards: list[Card] = []
    for written, times, refuse_entry in entries:
        try:
            count, card = cards_in(written)
        except NotACard as error:
            raise refuse_entry(str(error)) from None
        if len(cards) + count * times > MOST_CARDS:
            cause = _("this makes too many cards. The limit is {limit}.")
            raise refuse_entry(cause.format(limit=MOST_CARDS))
        cards += [card] * (count * times)
    if len(cards) < cards_needed(players):
        cause = _("{players} players need at least {needed} cards, and this deck has {count}.")
        raise refuse(cause.format(players=players, needed=cards_needed(players), count=len(cards)))
    return tuple(cards)

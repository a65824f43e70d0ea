"""Deck files: TOML with a `deck` key, a plain list, or a spreadsheet's CSV."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from doigt.errors import BadInput
from doigt.files.card_words import NotACard, cards_in
from doigt.files.deck_rows import entries_in
from doigt.files.refusals import refusal
from doigt.files.toml_reader import Node, parse_toml, quoted, read_text
from doigt.game import MIN_PLAYERS, Card, Cards, cards_needed
from doigt.language import _

MOST_CARDS = 500

_TOML = re.compile(r"""^[\ufeff \t"']*\w+[ \t"']*=\s*\[|^[\ufeff \t]*deck[ \t]*=""", re.M | re.I)

Refuse = Callable[[str], BadInput]


def read_deck(path: Path, players: int = MIN_PLAYERS) -> Cards:
    """In the file's order. Refuses a deck too short for so many players."""
    return parse_deck(read_text(path)[0], str(path), players)


def parse_deck(text: str, name: str, players: int = MIN_PLAYERS) -> Cards:
    """The text tells its form, whatever the file is called. `name` is for the errors."""
    if _TOML.search(text):
        return cards_from(parse_toml(text, name).fields("deck", required=["deck"])["deck"], players)

    def at(line: int | None) -> Refuse:
        return lambda cause: refusal(name, line, cause)

    entries = ((written, times, at(line)) for line, written, times in entries_in(text, name))
    return _deck(entries, players, at(None))


def cards_from(node: Node, players: int) -> Cards:
    entries = (
        (item.value if isinstance(item.value, str) else quoted(item.value), 1, item.error)
        for item in node.items()
    )
    return _deck(entries, players, node.error)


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

"""Deck files, and cards as people write them: `red 2`, `Voleur +`, `Au poil 0`."""

import re
from pathlib import Path

from doigt.files.toml_reader import Node, folded, read_toml, suggestion
from doigt.game import HIGHEST_BACK, MIN_PLAYERS, Card, Cards, Kind, cards_needed
from doigt.language import _

MOST_CARDS = 500

_KINDS = {name: kind for kind in Kind for name in (kind.value, *kind.about.aliases)}
_BACKS = {"+": None} | {str(back): back for back in range(HIGHEST_BACK + 1)}


def read_deck(path: Path, players: int = MIN_PLAYERS) -> Cards:
    """In the file's order. Refuses a deck too short for so many players."""
    return cards_from(read_toml(path).fields("deck", required=["deck"])["deck"], players)


def cards_from(node: Node, players: int) -> Cards:
    items = node.items()
    if len(items) > MOST_CARDS:
        cause = _("{count} cards are too many. The limit is {limit}.")
        raise node.error(cause.format(count=len(items), limit=MOST_CARDS))
    cards = tuple(map(_card, items))
    if len(cards) < cards_needed(players):
        cause = _("{players} players need at least {needed} cards, and this deck has {count}.")
        raise node.error(
            cause.format(players=players, needed=cards_needed(players), count=len(cards))
        )
    return cards


def _card(node: Node) -> Card:
    written = folded(node.value) if isinstance(node.value, str) else ""
    name = re.split("[0-9+]", written, maxsplit=1)[0]
    kind, back = name.strip(" '’"), written.removeprefix(name)
    if kind in _KINDS and back in _BACKS:
        return Card(_KINDS[kind], _BACKS[back])
    expected = _('a card such as "red 2": {kinds} or {last}, then 0 to {highest} or +')
    *kinds, last = (_(known.about.written).format(back="").strip() for known in Kind)
    hint = "" if kind in _KINDS else suggestion(kind, _KINDS)
    expected = expected.format(kinds=", ".join(kinds), last=last, highest=HIGHEST_BACK)
    raise node.unexpected(expected, hint)

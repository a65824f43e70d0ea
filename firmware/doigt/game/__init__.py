"""Cards and rules. Immutable state; no clock, no I/O. docs/testing.md lists what is public."""

from doigt.game.cards import HIGHEST_BACK, Card, Cards, default_deck, highest_call, shuffled
from doigt.game.kinds import Kind, Source
from doigt.game.rules import MAX_PLAYERS, MIN_PLAYERS, Game, cards_needed, deal
from doigt.game.verdict import Outcome, verdict

__all__ = [
    "HIGHEST_BACK",
    "MAX_PLAYERS",
    "MIN_PLAYERS",
    "Card",
    "Cards",
    "Game",
    "Kind",
    "Outcome",
    "Source",
    "cards_needed",
    "deal",
    "default_deck",
    "highest_call",
    "shuffled",
    "verdict",
]

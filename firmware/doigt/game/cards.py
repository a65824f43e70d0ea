"""Cards and decks."""

from collections.abc import Sequence
from random import Random

from msgspec import Struct

from doigt.game.kinds import Kind

HIGHEST_BACK = 8


class Card(Struct, frozen=True):
    kind: Kind
    back: int | None  # None is "+": the most fingers there can be

    @property
    def label(self) -> str:
        """The back, as it is printed."""
        return "+" if self.back is None else str(self.back)

    def number(self, highest_call: int) -> int:
        return highest_call if self.back is None else self.back

    def __str__(self) -> str:
        return f"{self.kind} {self.label}"


Cards = tuple[Card, ...]  # top first


def highest_call(players: int, double: bool = False) -> int:
    """Two players put two fingers each on a single card."""
    return 4 if players == 2 and not double else players


def default_deck(players: int) -> Cards:
    """A stand-in for the cards in the box, which the rulebook does not list."""
    kinds = [kind for kind in Kind for _ in range(kind.about.share)]
    backs = [*range(highest_call(players)), None]
    return tuple(Card(kind, backs[i % len(backs)]) for i, kind in enumerate(kinds))


def shuffled(deck: Sequence[Card], random: Random) -> Cards:
    # Of Random's methods only random() is promised to repeat from one Python to the next.
    return tuple(sorted(deck, key=lambda _: random.random()))

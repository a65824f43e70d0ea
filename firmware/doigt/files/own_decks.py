"""The decks in doigt's folder, among them the box's cards as their owner entered them."""

from collections.abc import Mapping
from pathlib import Path

from doigt.errors import BadInput
from doigt.files.atomic import write_atomically
from doigt.files.deck import MOST_CARDS
from doigt.files.refusals import writing
from doigt.game import MIN_PLAYERS, Card, cards_needed
from doigt.language import _

BOX = "decks/my-box.toml"


def own_decks(home: Path) -> list[str]:
    """The files in `decks`, as the `deck` setting would name them."""
    paths = sorted((home / "decks").glob("[!.]*"))
    return [path.relative_to(home).as_posix() for path in paths if path.is_file()]


def save_box(home: Path, counts: Mapping[Card, int]) -> None:
    """Writes the cards as a deck. Raises DoigtError, and then leaves the old deck as it was."""
    total, fewest = sum(counts.values()), cards_needed(MIN_PLAYERS)
    if not fewest <= total <= MOST_CARDS:
        message = _("A deck takes {fewest} to {most} cards, and this one has {count}.")
        raise BadInput(message.format(fewest=fewest, most=MOST_CARDS, count=total))
    lines = [f'  "{card}",' for card, count in counts.items() for _copy in range(count)]
    with writing(home / BOX):
        write_atomically(home / BOX, "\n".join(["deck = [", *lines, "]", ""]).encode())

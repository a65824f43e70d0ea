"""Each kind of card, described once. The rules, the bots, the presenters and the kit ask here."""

from collections.abc import Callable
from enum import StrEnum
from typing import Literal, NamedTuple

from doigt.marker import N_

Source = Literal["turned", "second", "draw"] | int  # a number is an opponent's seat


class Description(NamedTuple):
    name: str
    effect: str
    written: str  # as a report writes it
    aliases: tuple[str, ...]  # what a deck file may call it besides: lower case, no accents
    colour: str  # in a terminal
    share: int  # of the default deck
    double: bool = False  # a second card is laid beside it, and everyone puts a finger on each
    # Given the opponents, clockwise, the piles whose top card a hit takes if its back is the call.
    exposes: Callable[[tuple[int, ...]], tuple[Source, ...]] = lambda opponents: ()


class Kind(StrEnum):
    RED = "red"
    THIEF = "thief"
    DOUBLE = "double"

    @property
    def about(self) -> Description:
        return _DESCRIPTIONS[self]


_DESCRIPTIONS = {
    Kind.RED: Description(
        name=N_("Red card"),
        effect=N_("A hit also takes the top of the draw pile, if its number is the call."),
        written=N_("red {back}"),
        aliases=("rouge", "bouton", "le bouton", "bouton rouge"),
        colour="red",
        share=12,
        exposes=lambda opponents: ("draw",),
    ),
    Kind.THIEF: Description(
        name=N_("Thief"),
        effect=N_("A hit also steals each opponent's top card whose number is the call."),
        written=N_("thief {back}"),
        aliases=("voleur", "sploch"),
        colour="green",
        share=12,
        exposes=lambda opponents: opponents,
    ),
    Kind.DOUBLE: Description(
        name=N_("Double"),
        effect=N_("A finger on each card. A hit on either one takes both."),
        written=N_("double {back}"),
        aliases=("au poil",),
        colour="magenta",
        share=6,
        double=True,
    ),
}

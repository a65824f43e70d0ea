"""Whether the right fingers are down for a round."""

from collections.abc import Collection, Sequence
from enum import Enum, auto

from msgspec import Struct

from doigt.referee.pads import Pad, pads_of
from doigt.referee.reading import Layout, pads_in


class Stance(Enum):
    ONE_FINGER = auto()  # on either pad
    TWO_FINGERS = auto()  # both on one card
    TWO_CARDS = auto()  # a finger on each


class Readiness(Struct, frozen=True):
    layout: Layout  # pads that would start the count-in, keeping those already down
    missing: tuple[int, ...]  # seats short of a finger
    crowded: tuple[int, ...]  # seats with both pads down where one is wanted

    @property
    def ready(self) -> bool:
        return not self.missing and not self.crowded

    @property
    def pads(self) -> tuple[Pad, ...]:
        return pads_in(self.layout)


def readiness(
    seats: Sequence[int], stance: Stance, down: Collection[Pad], unusable: Collection[Pad] = ()
) -> Readiness:
    pairs = [pads_of(seat) for seat in seats]
    fingers = {seat: sum(pad in down for pad in pads_of(seat)) for seat in seats}
    wanted = 1 if stance is Stance.ONE_FINGER else 2
    layout: Layout
    if stance is Stance.TWO_CARDS:
        layout = (tuple(left for left, _ in pairs), tuple(right for _, right in pairs))
    elif stance is Stance.TWO_FINGERS:
        layout = (tuple(pad for pair in pairs for pad in pair),)
    else:
        layout = (
            tuple(
                left if right not in down and (left in down or right in unusable) else right
                for left, right in pairs
            ),
        )
    return Readiness(
        layout,
        missing=tuple(seat for seat in seats if fingers[seat] < wanted),
        crowded=tuple(seat for seat in seats if fingers[seat] > wanted),
    )


def one_finger_double(
    seats: Sequence[int], single: Collection[int], down: Collection[Pad], unusable: Collection[Pad]
) -> Readiness:
    """A double in which the `single` seats rest one finger, which counts on both cards."""
    ones = readiness([seat for seat in seats if seat in single], Stance.ONE_FINGER, down, unusable)
    twos = readiness([seat for seat in seats if seat not in single], Stance.TWO_CARDS, down)
    layout = tuple(tuple(sorted(card + ones.layout[0])) for card in twos.layout)
    return Readiness(layout, tuple(sorted(ones.missing + twos.missing)), ones.crowded)

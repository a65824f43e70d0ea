"""The kinds of table that can be simulated: how far real fingers stray from ideal ones.

No public recording shows a lift on an MPR121, so the figures are assumed. A pair is a range to
draw from, and a share is of a finger's capacitance.
"""

from typing import NamedTuple

from doigt.errors import BadInput
from doigt.language import _

Range = tuple[float, float]
_NONE = (0.0, 0.0)


BUTTONS = "buttons"  # a table with no touch chip, and so none of these flaws


class Flaws(NamedTuple):
    depth: Range  # of an adult's finger, in counts
    weights: Range = (1.0, 1.0)  # a light finger and a heavy one
    peel: Range = (0.006, 0.006)  # seconds to leave a pad, or to settle on it
    hover: Range = _NONE  # what a lifted finger still gives
    wander: float = 0.0  # how far down the pressure goes
    tremor: float = 0.0
    leak: Range = _NONE  # into each neighbouring electrode
    loss: Range = _NONE  # when all the other fingers lift
    hum: Range = _NONE
    noise: Range = _NONE  # a standard deviation, in counts
    noise_share: float = 0.0  # the same, as a share of an adult's depth
    feint: float = 1.0  # what a finger eases to


TABLES = {
    "ideal": Flaws(depth=(91, 91), noise=(1, 1)),
    "overlay": Flaws(
        depth=(45, 110),
        weights=(0.6, 1.3),
        peel=(0.02, 0.1),
        hover=(0, 0.25),
        wander=0.2,
        tremor=0.03,
        leak=(0, 0.1),
        loss=(0, 0.2),
        hum=(0.05, 0.05),
        noise=(1, 3),
        feint=0.8,
    ),
    "cardboard": Flaws(
        depth=(150, 450),
        weights=(0.6, 1.3),
        peel=(0.02, 0.1),
        hover=(0, 0.25),
        wander=0.4,
        tremor=0.12,
        leak=(0, 0.25),
        loss=(0, 0.2),
        hum=(0, 0.15),
        noise=(1, 6),
        feint=0.75,
    ),
    "hard": Flaws(
        depth=(30, 450),
        weights=(0.5, 1.6),
        peel=(0.02, 0.15),
        hover=(0, 0.3),
        wander=0.5,
        tremor=0.15,
        leak=(0.25, 0.25),
        loss=(0.3, 0.3),
        hum=(0.5, 0.5),
        noise_share=0.07,
        feint=0.45,
    ),
}
FEINT_ODDS = 0.1  # of a finger that stays
FEINT_SECONDS = 0.3
# A move begins half a peel before its time, so it is best asked for this much ahead.
NOTICE_SECONDS = max(flaws.peel[1] for flaws in TABLES.values()) / 2


def flaws_of(table: str) -> Flaws:
    """Raises BadInput."""
    if flaws := TABLES.get(str(table).strip().lower()):
        return flaws
    message = _("There is no table called {table}. Expected one of: {choices}.")
    raise BadInput(message.format(table=repr(table), choices=", ".join(TABLES)))

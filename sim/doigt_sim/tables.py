"""The kinds of table that can be simulated: how far real fingers stray from ideal ones.

A table is a set of assumed `Flaws`, a `Build` whose fingers are worked out from the physics, or
the path of a recording. A pair is a range to draw from.
"""

from pathlib import Path
from typing import NamedTuple

from doigt.errors import BadInput
from doigt.language import _

Range = tuple[float, float]
_NONE = (0.0, 0.0)


BUTTONS = "buttons"  # a table with no touch chip, and so none of these flaws


class Flaws(NamedTuple):
    """A share is of a finger's capacitance."""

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


class Build(NamedTuple):
    cover: Range  # its thickness in millimetres, divided by its relative permittivity
    earth: Range  # picofarads from the board's ground to the earth
    hum: Range  # that the mains puts on a body, as a share of its finger's capacitance


_PLASTIC = (0.5, 0.65)  # 1.6 mm, of permittivity 2.5 to 3.2
_TAPE = (0.018, 0.035)  # 40 to 75 µm of polypropylene
_MAINS = {"earth": (300, 1000), "hum": (0.005, 0.15)}  # through the supply's filter capacitor
_BATTERY = {"earth": (3, 12), "hum": (0.002, 0.03)}

TABLES: dict[str, Flaws | Build] = {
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
    "plastic": Build(_PLASTIC, **_MAINS),
    "plastic-battery": Build(_PLASTIC, **_BATTERY),
    "tape": Build(_TAPE, **_MAINS),
    "tape-battery": Build(_TAPE, **_BATTERY),
}
FEINT_ODDS = 0.1  # of a finger that stays
NOTICE_SECONDS = 0.075  # a move that is asked for this much ahead is halfway on time


def flaws_of(table: str) -> Flaws | Build | Path:
    """Raises BadInput."""
    if flaws := TABLES.get(str(table).strip().lower()):
        return flaws
    if str(table).lower().endswith(".csv"):
        return Path(table)
    message = _("There is no table called {table}. Expected one of: {choices}.")
    raise BadInput(message.format(table=repr(table), choices=", ".join(TABLES)))

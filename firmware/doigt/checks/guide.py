"""The steps of the build, for the set-up page and the printed guide."""

from typing import Literal, NamedTuple

from doigt.files.settings import Settings
from doigt.language import N_

Check = Literal["pi", "speaker", "piezo", "chip", "lights", "first_seat", "pads"]


class Step(NamedTuple):
    name: str  # a table that is switched off comes back to it
    title: str
    text: tuple[str, ...]
    picture: str | None  # in web/static/setup/pictures, without ".svg"
    checks: Check | None


_STEPS = (
    Step(
        "pi",
        N_("Find pin 1"),
        (
            N_("Pin 1 is at the memory card's end, in the row further from the edge."),
            N_("Pins 2 and 4 carry 5 V: this build never uses them."),
        ),
        "pi",
        "pi",
    ),
    Step(
        "piezo",
        N_("Wire the piezo"),
        (N_("Wire pin 32 to the resistor, that to one leg, and the other leg to pin 34."),),
        "piezo",
        "piezo",
    ),
    Step(
        "touch-board",
        N_("The touch board"),
        (N_("Put red on pin 1, blue on pin 3, yellow on pin 5 and black on pin 9."),),
        "touch-board",
        "chip",
    ),
    Step(
        "first-seat",
        N_("The first seat"),
        (N_("Lay the tape of 1L and 1R, and clip a lead from each to the hole with its number."),),
        "first-seat",
        "first_seat",
    ),
    Step(
        "seats",
        N_("The other seats"),
        (N_("Do the same for each seat. No tape or clip may touch another."),),
        "clips",
        "pads",
    ),
)


def steps_for(settings: Settings) -> tuple[Step, ...]:
    return _STEPS

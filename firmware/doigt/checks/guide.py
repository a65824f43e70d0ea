"""The steps of each build, for the set-up page and the printed guide. guide.toml has the words."""

from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from doigt.files.settings import Settings
from doigt.language import N_

Check = Literal["pi", "speaker", "piezo", "chip", "lights", "first_seat", "pads", "microphone"]

_UNPLUG = N_(
    "Switch the table off from the page, and unplug the Pi once its green light stays dark."
)
_PLUG_IN = N_("Ask an adult to look at your wires, then plug the Pi in again.")


class GuideStep(Struct, frozen=True, forbid_unknown_fields=True):
    name: str  # stored, so that a table that is switched off comes back to this step
    title: str
    text: tuple[str, ...]
    picture: str | None = None  # in web/static/setup/pictures, without ".svg"
    part: str | None = None  # the output that it builds and tests, by its key under [parts]
    unplugged: bool = False  # it moves wires on the Pi
    checks: Check | None = None  # what the set-up page tests
    expect: str = ""  # how a reader of the printed guide knows that the step is done

    @property
    def paragraphs(self) -> tuple[str, ...]:
        return (_UNPLUG, *self.text, _PLUG_IN) if self.unplugged else self.text

    @property
    def has_test(self) -> bool:
        """Whether the builder takes part in the check, which then waits for a tap."""
        return self.checks not in (None, "pi", "chip")


class _Kit(Struct):
    title: str
    steps: list[str]


class _Guide(Struct):
    kits: dict[str, _Kit]
    if_nothing: dict[str, str]
    steps: list[GuideStep]


_GUIDE = msgspec.toml.decode(Path(__file__).with_suffix(".toml").read_bytes(), type=_Guide)
STEPS = {step.name: step for step in _GUIDE.steps}
KIT_TITLES = {name: kit.title for name, kit in _GUIDE.kits.items()}
IF_NOTHING = _GUIDE.if_nothing


def steps_of(kit: str) -> list[GuideStep]:
    """The steps of a kit, in the order of the printed guide."""
    return [STEPS[name] for name in _GUIDE.kits[kit].steps]


def kit_of(settings: Settings) -> str:
    """The kit whose guide to follow: the one in the settings, if it has their sensor."""
    if settings.wiring.sensor == "buttons":
        return "buttons"
    return "base" if settings.kit in (None, "buttons") else str(settings.kit)


def setup_steps(settings: Settings) -> list[GuideStep]:
    """All the steps of the set-up page, without those of the parts that are turned off."""
    steps = steps_of(kit_of(settings))
    steps = [step for step in steps if not step.part or getattr(settings.parts, step.part)]
    if not any(step.checks == "speaker" for step in steps):
        steps.append(STEPS["sound"])
    return [STEPS["kit"], *steps, STEPS["microphone"], STEPS["deck"], STEPS["play"]]

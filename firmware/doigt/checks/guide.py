"""The steps of each build, for the set-up page and the printed guide."""

from doigt.checks.guide_steps import STEPS, Check, Step
from doigt.files.settings import Settings

__all__ = ["Check", "Step", "kit_of", "steps_for", "steps_of"]

_NAMES = {
    "base": "pi speaker touch-board first-seat seats seat-leds close",
    "minimal": "pi piezo touch-board first-seat seats close",
    "eight": "pi piezo touch-board second-board first-seat eight-seats close",
    "buttons": "pi speaker first-buttons buttons",
    "full": "pi piezo breakouts first-seat eight-seats display amplifier close strip",
    "board": "pi board plates",
}
_PART_OF = {
    "speaker": "speaker",
    "amplifier": "speaker",
    "piezo": "piezo",
    "seat-leds": "seat_leds",
    "strip": "leds",
    "display": "display",
}


def steps_of(kit: str) -> tuple[Step, ...]:
    by_name = {step.name: step for step in STEPS}
    return tuple(by_name[name] for name in _NAMES[kit].split())


def kit_of(settings: Settings) -> str:
    """The base kit if they name none, and always one that has their sensor."""
    if settings.wiring().sensor == "buttons":
        return "buttons"
    return "base" if settings.kit in (None, "buttons") else str(settings.kit)


def steps_for(settings: Settings) -> tuple[Step, ...]:
    """Those of its kit, without the parts that are turned off."""
    off = {name for name, part in _PART_OF.items() if not getattr(settings.parts, part)}
    return tuple(step for step in steps_of(kit_of(settings)) if step.name not in off)

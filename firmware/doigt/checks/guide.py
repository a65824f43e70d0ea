"""The steps of each build, for the set-up page and the printed guide."""

from doigt.checks.guide_steps import STEPS, Check, Step
from doigt.files.settings import Settings

__all__ = ["Check", "Step", "steps_for", "steps_of"]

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


def steps_for(settings: Settings) -> tuple[Step, ...]:
    """Those of its kit, or else of the base kit, without the parts that are turned off."""
    kit = settings.kit or "base"
    if (settings.wiring().sensor == "buttons") != (kit == "buttons"):
        kit = "base" if kit == "buttons" else "buttons"
    off = {name for name, part in _PART_OF.items() if not getattr(settings.parts, part)}
    return tuple(step for step in steps_of(kit) if step.name not in off)

"""The guide's words and the firmware's defaults say what kit.toml does."""

import re

import pytest

from doigt.board.kits import KITS
from doigt.checks.guide import KIT_TITLES, STEPS, setup_steps, steps_of
from doigt.language import catalogue
from hardware.kit import description, parts
from hardware.kit.header import SIGNALS
from hardware.kit.outputs import FOLDER, PICTURES
from tests.files.test_settings import read

KIT = description.load()
LEDS = [f"seat_led_{seat}" for seat in range(1, 7)]


def gpio(module, pin):
    return int(SIGNALS[KIT.header_pin(module, pin)].removeprefix("GPIO"))


def test_the_firmware_has_the_kits_builds():
    assert list(KIT_TITLES) == list(KITS)
    assert {name: tuple(kit) for name, kit in KITS.items()} == {
        name: (
            build.seats,
            build.sensor,
            *(m in build.modules for m in (LEDS[0], "leds", "display", "piezo", "amplifier")),
        )
        for name, build in KIT.builds.items()
    }


def test_the_firmware_has_the_pins_of_the_seats_leds_and_of_the_buttons():
    assert read('kit = "base"').wiring.seat_led_pins == tuple(gpio(led, "+") for led in LEDS)
    pins = read('kit = "buttons"').wiring.button_pins
    assert pins == {pad: gpio(f"button_{pad}", "NO") for pad in KIT.pads}


def test_the_base_kit_costs_under_fifty_dollars_and_under_forty_each_for_ten():
    assert parts.price_of_parts(KIT, "base", tables=1) < 50
    assert parts.price_of_parts(KIT, "base", tables=10) < 400


def test_the_minimal_build_is_the_cheapest():
    assert min(KIT.builds, key=lambda name: parts.price_of_parts(KIT, name, 1)) == "minimal"


@pytest.mark.parametrize("language", ["en", "fr"])
@pytest.mark.parametrize(
    ("name", "modules"),
    [
        ("piezo", ["resistor", "piezo"]),
        ("touch-board", ["gator_a"]),
        ("breakouts", ["touch_a", "touch_b"]),
        ("seat-leds", LEDS),
        ("strip", ["buffer"]),
        ("display", ["display"]),
        ("amplifier", ["amplifier"]),
        ("first-buttons", ["rail", "button_1L", "button_1R"]),
    ],
)
def test_a_step_names_the_header_pins_of_its_parts(name, modules, language):
    step = STEPS[name]
    text = " ".join(map(catalogue(language).gettext, step.text))
    text = re.sub(r"(leg|patte|seat|place) \d", "", text)
    sources = [source for module in modules for source in KIT.modules[module].wires.values()]
    pins = [source.removeprefix("pi.") for source in sources if source.startswith("pi.")]
    assert sorted(re.findall(r"\b\d+\b", text)) == sorted(pins)


def test_every_step_is_in_a_build_and_has_its_picture():
    printed = {step for kit in KITS for step in steps_of(kit)}
    assert printed | set(setup_steps(read('kit = "minimal"'))) == set(STEPS.values())
    assert all((FOLDER / PICTURES / f"{step.picture}.svg").is_file() for step in printed)


@pytest.mark.parametrize(
    ("settings", "has", "lacks"),
    [
        ('kit = "base"', "seat-leds", "piezo"),
        ("", "speaker", "seat-leds"),
        ('kit = "full"\n[parts]\ndisplay = false', "strip", "display"),
        ('[wiring]\nsensor = "buttons"', "buttons", "touch-board"),
    ],
)
def test_the_steps_follow_the_settings(settings, has, lacks):
    names = [step.name for step in setup_steps(read(settings))]
    assert has in names and lacks not in names

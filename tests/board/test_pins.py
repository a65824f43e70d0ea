"""A table with buttons can be started as any kit, and no pin of theirs is ever driven."""

import subprocess
import sys

import pytest

from doigt.app.setup.wizard import Wizard
from doigt.board.kits import KITS
from doigt.board.pins import AMPLIFIER_PINS
from doigt.board.wiring import Wiring, default_button_pins
from doigt.checks.announce import announce_failure
from doigt.checks.bench import Bench
from doigt.checks.system import Platform
from doigt.errors import DeviceError
from doigt.files.settings import Parts, Settings
from doigt.files.settings_loader import load_settings
from doigt.web.setup_messages import Build, Go, Report, Try
from doigt_sim.faults import inject
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig
from doigt_sim.sound_card import AMPLIFIER, USB_SPEAKER
from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import DOIGT, playing
from tests.show.device import MarkedSpeech

BUTTON_PINS = set(default_button_pins().values())
LIT = Settings(parts=Parts(seat_leds=True))


def parts_with_an_amplifier(rig):
    """As a card made for the full kit has, whatever is wired to it."""
    parts = EmulatedParts(rig.clock)
    parts.sound_card.cards = [AMPLIFIER, USB_SPEAKER]
    return parts


def driven(rig, parts):
    return rig.gpio.driven | set(AMPLIFIER_PINS if AMPLIFIER in parts.sound_card.opened else ())


def announce(rig, parts, settings):
    announce_failure(rig, parts, settings, MarkedSpeech(), DeviceError("no chip"))


@pytest.mark.parametrize("kit", KITS)
def test_neither_set_up_nor_an_error_code_drives_a_buttons_pin(home, monkeypatch, kit):
    monkeypatch.setattr("doigt.checks.bench.Speech", lambda home: MarkedSpeech())
    rig = Rig(table="buttons")
    parts = parts_with_an_amplifier(rig)
    wizard = Wizard(home, "sim", lambda: Bench(rig, parts, Platform()), None, None)
    wizard.obey(Build(kit, seats=2))
    for step in {step.checks: step for step in wizard.shown.steps}.values():
        if step.checks != "microphone":
            wizard.obey(Go(step.name))
            wizard.check_step()
            wizard.obey(Try())
    wizard.obey(Report())
    announce(rig, parts, load_settings(home))
    assert driven(rig, parts).isdisjoint(BUTTON_PINS)
    assert parts.sound_card.opened == {USB_SPEAKER}


def test_a_bus_on_which_everything_seems_to_answer_has_no_chip():
    rig = Rig()
    parts = parts_with_an_amplifier(rig)
    inject(rig, "sda_grounded")
    announce(rig, parts, LIT)
    assert driven(rig, parts).isdisjoint(BUTTON_PINS)


def test_a_chip_at_the_wrong_address_shows_that_there_are_no_buttons():
    rig = Rig(chips=1)
    parts = parts_with_an_amplifier(rig)
    inject(rig, "addr_to_sda")
    announce(rig, parts, LIT)
    assert driven(rig, parts) >= {*Wiring().seat_led_pins, *AMPLIFIER_PINS}


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in needs Linux")
@pytest.mark.parametrize(
    "kit", [pytest.param(kit, marks=() if kit == "base" else pytest.mark.slow) for kit in KITS]
)
def test_nor_does_play(home, kit):
    home.mkdir()
    (home / "settings.toml").write_text(f'kit = "{kit}"')
    with StandIn(table="buttons") as board:
        if kit == "buttons":
            with playing("--board", "pi", env=board.environment) as play:
                play.next("ready")
        else:
            command = [*DOIGT, "play", "--board", "pi", "--port", "0", "--json"]
            ended = subprocess.run(command, env=board.environment, capture_output=True, timeout=60)
            assert b"No touch chip answers" in ended.stderr
        assert board.driven().isdisjoint(BUTTON_PINS)

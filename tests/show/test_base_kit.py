"""The base kit, as its one line of settings makes it."""

import pytest

from doigt.app.device import Device, piezo, seat_lights
from doigt.table import events
from doigt_sim.parts import EmulatedParts
from doigt_sim.sound_card import HDMI, USB_SPEAKER
from tests.files.test_settings import read
from tests.show.device import MarkedSpeech
from tests.table.hands import Hands

LED_PINS = {1: 22, 2: 25, 3: 5}


def table_with(settings):
    table, speech = Hands(), MarkedSpeech()
    parts = EmulatedParts(table.clock)
    parts.unplug("display", "leds")
    parts.sound_card.cards = [HDMI, USB_SPEAKER]
    session = table.session
    session.settings = read(settings)
    session.load([piezo(session), seat_lights(session), *Device(parts, table.clock, speech).parts])
    return table, parts.sound_card, speech


@pytest.mark.parametrize("calls", [0, 1])
def test_it_says_and_lights_whose_turn_it_is_and_misses_no_part(calls):
    table, card, speech = table_with('kit = "base"')
    table.start(3, ["red 1"] * 9)
    for _call in range(calls):
        table.call({})
        table.hands_off()
        table.run(12)
    counting = table.count_in()
    table.run(counting.beat - 0.2 - table.now)
    assert table.rig.gpio.high == {LED_PINS[1 + calls]}
    assert "Player 1 calls." in speech.sentences
    assert card.in_use == [USB_SPEAKER]
    assert not [event for event in table.events if isinstance(event, events.Notice)]
    table.session.close()
    assert not table.rig.gpio.high


def test_a_table_that_names_no_kit_drives_no_pin_that_a_button_could_short():
    table, _card, _speech = table_with("")
    table.start(3, ["red 1"] * 9)
    table.run(table.count_in().beat - 0.2 - table.now)
    assert not table.rig.gpio.high

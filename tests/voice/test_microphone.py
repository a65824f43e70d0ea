import sys
from array import array

import pytest

from doigt.board.parts.microphone import Microphone
from doigt.errors import DeviceError
from tests.voice.sound_card import SoundCard


@pytest.fixture
def card(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", card := SoundCard())
    return card


@pytest.mark.parametrize(("age", "expected"), [(0.03, 99.97), (1.8e9, 99.99), (0, 99.99)])
def test_blocks_are_mono_and_dated_on_the_referees_clock(card, monkeypatch, age, expected):
    microphone = Microphone()
    monkeypatch.setattr("time.monotonic", lambda: 100.0)
    card.deliver(range(441), age)
    assert microphone.rate == 44_100
    assert microphone.read() == [(pytest.approx(expected), array("h", range(441)).tobytes())]
    assert microphone.read() == []
    microphone.close()
    assert not card.open


def test_sound_that_nobody_asks_for_is_dropped(card):
    microphone = Microphone()
    for _ in range(1000):
        card.deliver([0] * 441)
    assert len(microphone.read()) == 600


def test_a_busy_microphone_is_named(card):
    card.busy = True
    with pytest.raises(DeviceError, match=r"USB mic will not open \(Device unavailable\)"):
        Microphone()


def test_a_microphone_is_chosen_by_part_of_its_name(card):
    assert Microphone("usb").name == "USB mic"
    with pytest.raises(DeviceError, match=r"called Headphones.*one of: USB mic\."):
        Microphone("Headphones")


@pytest.mark.parametrize(("name", "cards"), [("USB PnP: Audio (hw:2,0)", [2, 2]), ("pulse", [])])
def test_the_gain_is_set_only_on_a_card_that_is_opened_directly(card, monkeypatch, name, cards):
    sent = []
    monkeypatch.setattr("doigt.board.parts.microphone.set_mixer", lambda *each: sent.append(each))
    card.name = name
    microphone = Microphone()
    microphone.change_gain(-6)
    microphone.change_gain(6)
    assert [number for number, _commands in sent] == cards
    for (_number, commands), step in zip(sent, ("6dB-", "6dB+"), strict=False):
        assert f"sset Mic capture {step}" in commands

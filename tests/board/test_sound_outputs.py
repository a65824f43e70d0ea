import os
import sys
from itertools import permutations
from types import SimpleNamespace

import numpy as np
import pytest

from doigt.app import device as device_parts
from doigt.board.parts.microphone import Microphone
from doigt.board.parts.mixer import set_mixer
from doigt.board.parts.sound_outputs import best_first, without_amplifier
from doigt.board.parts.speaker import FULL_SCALE, Speaker, outputs, tone
from doigt.table import events
from doigt_sim.clock import VirtualClock
from doigt_sim.parts import EmulatedParts
from doigt_sim.sound_card import AMPLIFIER, HDMI, JACK, USB_MICROPHONE, USB_SPEAKER, AudioDevice
from tests.show.device import Device

HEADSET = AudioDevice("C-Media Headset: USB Audio", inputs=1)
BEST_FIRST = [AMPLIFIER, USB_SPEAKER, HEADSET, JACK, HDMI]
REDS = ["red 1"] * 9


def ports_with(*cards):
    ports = EmulatedParts(VirtualClock())
    ports.sound_card.cards = list(cards)
    return ports


def missed(device):
    return [e.values["part"] for e in device.events if isinstance(e, events.Notice)]


def test_outputs_are_ranked_the_same_in_any_order_of_cards():
    for cards in permutations([*BEST_FIRST, USB_MICROPHONE]):
        assert outputs(ports_with(*cards)) == [card.name for card in BEST_FIRST]


@pytest.mark.parametrize(
    ("wanted", "chosen"), [(None, USB_SPEAKER), ("HDMI", HDMI), ("unplugged", USB_SPEAKER)]
)
def test_a_setting_wins_while_its_output_is_there(wanted, chosen):
    ports = ports_with(HDMI, JACK, USB_SPEAKER)
    Speaker(ports, ports.sound_card.clock.now, wanted)
    assert ports.sound_card.in_use == [chosen]


@pytest.mark.parametrize(
    ("names", "chosen"),
    [
        (["vc4-hdmi: MAI (hw:0,0)", "Headphones: - (hw:1,0)", "sysdefault", "default"], 1),
        (["Dock: USB Audio (hw:1,0)", "pulse", "default"], 2),
        (["USB dock", "MacBook Speakers"], 1),
    ],
)
def test_the_default_counts_only_where_somebody_chose_it(names, chosen):
    devices = [
        {"name": name, "index": index, "max_output_channels": 2, "max_input_channels": 0}
        for index, name in enumerate(names)
    ]
    audio = SimpleNamespace(
        query_devices=lambda kind=None: devices[-1] if kind else devices, PortAudioError=KeyError
    )
    assert best_first(audio)[0]["index"] == chosen


def played(card, *gains):
    """The samples of a half-second tone from a synthesiser, played at once at each gain."""
    ports, blocks = ports_with(card), []
    ports.sound_card.on_block = lambda _at, pcm: blocks.append(pcm)
    clock = ports.sound_card.clock
    speaker = Speaker(ports, clock.now)
    speaker.play([(speaker.earliest(), tone(1000, 0.5, 22_050), gain) for gain in gains])
    clock.sleep(1)
    return np.trim_zeros(np.frombuffer(b"".join(blocks), np.int16)), speaker.rate


@pytest.mark.parametrize("card", [AMPLIFIER, USB_SPEAKER])
def test_a_sound_keeps_its_pitch_and_its_length_at_the_cards_rate(card):
    samples, rate = played(card, 0.5)
    assert len(samples) / rate == pytest.approx(0.5, abs=0.001)
    assert np.abs(np.fft.rfft(samples, rate)).argmax() == 1000
    assert samples.max() == pytest.approx(FULL_SCALE / 2, rel=0.01)


def test_sounds_add_up_and_are_clipped():
    assert played(AMPLIFIER, 0.2, 0.3)[0].max() == pytest.approx(FULL_SCALE / 2, rel=0.01)
    assert played(AMPLIFIER, 0.6, 0.6)[0].max() == FULL_SCALE


def test_a_speaker_plugged_in_after_the_start_speaks():
    device = Device(without=["speaker"])
    device.parts.sound_card.plug(USB_SPEAKER)
    device.run(3)
    device.start(3, REDS)
    device.run(8)
    assert "Player 1 calls." in device.said()
    assert missed(device) == ["the speaker"]


@pytest.mark.parametrize("others", [[], [HDMI]])
@pytest.mark.parametrize("away", [0, 5])
def test_a_speaker_is_taken_back_in_mid_game(others, away):
    device = Device()
    card = device.parts.sound_card
    for other in others:
        card.plug(other)
    device.start(3, REDS)
    device.run(3)
    card.unplug(AMPLIFIER)
    device.run(away)
    card.plug(AMPLIFIER)
    device.run(3)
    back = device.now
    assert device.play({}).cards == (2, 1, 1)
    assert card.in_use == [AMPLIFIER] and device.said(since=back)
    assert missed(device) == ["the speaker"] * bool(away)


def test_the_microphone_goes_on_when_a_speaker_comes_but_is_left_alone_during_a_call():
    device = Device(without=["speaker"])
    card = device.parts.sound_card
    card.plug(USB_MICROPHONE)
    microphone = Microphone(system=device.parts.sound)
    device.start(3, REDS)
    counting = device.count_in()
    card.plug(USB_SPEAKER)
    device.run(counting.beat - device.now)
    assert card.in_use == [USB_MICROPHONE]
    device.hands_off()
    device.run(5)
    assert set(card.in_use) == {USB_MICROPHONE, USB_SPEAKER}
    microphone.read()
    device.run(0.1)
    assert len(microphone.read()) == pytest.approx(10, abs=1)


def test_the_table_turns_up_each_card_that_it_opens():
    device = Device(without=["speaker"])
    for card, level in ((JACK, "0dB"), (USB_SPEAKER, "100%")):
        device.parts.sound_card.plug(card)
        device.run(3)
        assert f"sset PCM playback {level} unmute" in device.parts.mixers[card.name]


def test_a_laptops_mixer_is_left_alone():
    table, ports = Device(without=["speaker"]), ports_with(USB_SPEAKER)
    device_parts.Device(ports, table.clock, table.speech).sound(table.session, has_display=True)
    assert (ports.sound_card.in_use, ports.mixers) == ([USB_SPEAKER], {})


@pytest.mark.skipif(sys.platform == "win32", reason="amixer is Linux's")
def test_amixer_is_given_the_card_and_need_not_be_there(tmp_path, monkeypatch, caplog):
    path = os.environ["PATH"]
    monkeypatch.setenv("PATH", str(tmp_path))
    set_mixer(2, ["sset PCM 100%"])
    assert "card 2 was not set" in caplog.text
    (tmp_path / "amixer").write_text(f'#!/bin/sh\n(echo "$@"; cat) > "{tmp_path}/asked"\n')
    (tmp_path / "amixer").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{path}")
    set_mixer(2, ["sset PCM 100%"])
    assert (tmp_path / "asked").read_text() == "--quiet --card 2 --stdin\nsset PCM 100%\n"


def test_an_alias_is_not_used_where_it_may_lead_to_an_amplifier_that_must_stay_off():
    names = ["MAX98357A: HiFi (hw:0,0)", "Dock: USB Audio (hw:1,0)", "default"]
    devices = [{"name": name} for name in names]
    assert without_amplifier(devices) == devices[1:2]
    assert without_amplifier(devices[1:]) == devices[1:]

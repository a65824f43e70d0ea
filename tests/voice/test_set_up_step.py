"""Set-up tests a microphone by hearing a number."""

import sys
from types import SimpleNamespace

import numpy as np
import pytest

from doigt.checks.bench import Interrupted
from doigt.voice.audio_file import read_audio
from doigt.web.setup_messages import Try
from tests.app.test_set_up import Workshop
from tests.voice.sound_card import SoundCard
from tools.fit_prototypes.clips import resample

RATE, BLOCK = 44_100, 441


@pytest.fixture
def card(monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", card := SoundCard())
    return card


@pytest.fixture
def shop(home_with_model):
    shop = Workshop(home_with_model)
    shop.go("microphone")
    return shop


def test_the_page_shows_the_number_that_was_said(shop, card, synthetic, monkeypatch):
    delivered = []
    word = resample(*read_audio(synthetic(7)), RATE) * 10_000
    sound = np.random.default_rng(0).normal(0, 10, 4 * RATE)
    sound[RATE:][: len(word)] += word
    clock = SimpleNamespace(monotonic=lambda: len(delivered) * BLOCK / RATE)
    monkeypatch.setattr("doigt.board.parts.microphone.time", clock)

    def say_it_when_asked():
        assert "Say a number" in shop.wizard.shown.prompt
        for block in sound.astype(int).reshape(-1, BLOCK)[len(delivered) :]:
            card.deliver(block.tolist())
            delivered.append(block)

    shop.between = say_it_when_asked
    shop.wizard.obey(Try())
    assert [(each.status, each.detail) for each in shop.wizard.shown.tried] == [
        ("good", "Heard 7.")
    ]


def test_a_stopped_test_lets_go_of_the_microphone(shop, card):
    def stop():
        assert card.open
        raise Interrupted

    shop.between = stop
    with pytest.raises(Interrupted):
        shop.wizard.obey(Try())
    assert (card.open, shop.wizard.shown.busy) == (False, None)

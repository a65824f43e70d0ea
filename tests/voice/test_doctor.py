import sys
from math import sin
from types import SimpleNamespace

import numpy as np
import pytest

from doigt.checks.finding import Status
from doigt.checks.microphone import check_microphone, hear_a_number
from doigt.files.settings import Parts, Settings
from doigt.voice.audio_file import read_audio
from tests.voice.sound_card import SoundCard
from tools.fit_prototypes.clips import resample


def block(dbfs, offset=0):
    peak = 32768 * 2**0.5 * 10 ** (dbfs / 20)
    return [max(-32768, min(32767, round(offset + peak * sin(n)))) for n in range(441)]


@pytest.mark.parametrize(
    ("room", "voice", "status", "words"),
    [
        (block(-60), block(-25), Status.GOOD, "level -25 dBFS, room noise -60 dBFS, 0.0 % clipped"),
        (block(-60, 900), block(-60, 900), Status.GOOD, "while counting aloud"),
        (block(-60), block(3), Status.WARNING, "too loud"),
        (block(-30), block(-15), Status.WARNING, "noisy"),
        (block(-75), block(-50), Status.WARNING, "faint"),
        (block(-200, 5), block(-200, 5), Status.WARNING, "Unmute"),
    ],
    ids=["good", "nobody speaks", "clipping", "noisy", "faint", "muted"],
)
def test_level_clipping_and_room_noise(monkeypatch, room, voice, status, words):
    monkeypatch.setitem(sys.modules, "sounddevice", card := SoundCard())

    def sound(_seconds):
        for samples in [block(3)] * 5 + [room] * 60 + [voice] * 30:
            card.deliver(samples)

    finding, model = check_microphone(Settings(), sound)
    assert finding.status is status
    assert words in finding.detail + finding.remedy
    assert (model.name, card.open) == ("voice", False)


@pytest.mark.parametrize(
    ("settings", "status"),
    [
        (Settings(), Status.ABSENT),
        (Settings(parts=Parts(microphone=False)), Status.ABSENT),
        (Settings(choices={"calls": "voice"}), Status.WARNING),
    ],
)
def test_no_microphone_is_no_failure(monkeypatch, settings, status):
    monkeypatch.setitem(sys.modules, "sounddevice", SimpleNamespace(query_devices=list))
    assert [(f.status, f.ok) for f in check_microphone(settings)] == [(status, True)]


@pytest.fixture
def say(monkeypatch):
    """Plays a recording to `hear_a_number`, so many seconds after it has begun."""
    monkeypatch.setitem(sys.modules, "sounddevice", card := SoundCard())
    clock = SimpleNamespace(blocks=0)
    clock.monotonic = lambda: clock.blocks / 100
    monkeypatch.setattr("doigt.board.parts.microphone.time", clock)

    def say(path, after, lang="en"):
        word = resample(*read_audio(path), 44_100) * 10_000
        sound = np.random.default_rng(0).normal(0, 10, 4 * 44_100)
        sound[round(after * 44_100) :][: len(word)] += word

        def sleep(seconds):
            for _block in range(round(seconds * 100)):
                card.deliver(sound[clock.blocks * 441 :][:441].astype(int).tolist())
                clock.blocks += 1

        answer = hear_a_number(Settings(), lang, seconds=3.5, sleep=sleep)
        assert not card.open
        return answer

    return say


@pytest.mark.parametrize("after", [0.4, 0.95, 1.2, 1.5, 1.7])
def test_a_number_is_heard_whenever_it_is_said(home_with_model, synthetic, say, after):
    number, finding = say(synthetic(7), after)
    assert (number, finding.status, finding.detail) == (7, Status.GOOD, "Heard 7.")


@pytest.mark.parametrize("lang", ["fr", "pl"])
def test_french_is_heard_in_french_and_in_an_added_language(home_with_model, synthetic, say, lang):
    assert say(synthetic(4, voice="fr"), 1, lang)[0] == 4


def test_another_word_does_not_pass_the_test(home_with_model, synthetic, say):
    number, finding = say(synthetic("banana"), 1)
    assert (number, finding.status) == (None, Status.WARNING)
    assert finding.detail == "No number was heard."


def test_with_no_model_the_test_says_how_to_get_it(synthetic, say):
    number, finding = say(synthetic(7), 1)
    assert (number, finding.status) == (None, Status.WARNING)
    assert "doigt listen --fetch" in finding.detail

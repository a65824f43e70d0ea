"""Telling the words of a count apart, on made-up vowels whose place and loudness are exact."""

import numpy as np
import pytest

from doigt.voice.count import ORDER, PACE_S, SpokenCount, beeps_from
from tests.voice.scenes import QUIET, RATE, WORD_RMS, add, blocks, counting

BEEPS = beeps_from(0)
TEN = [(place * PACE_S, 0) for place in range(10)]


def counted(vowels, room_db=None):
    """Each vowel is its time from the second beep, and its level against the usual one."""
    rng = np.random.default_rng(0)
    sound = counting([], BEEPS, QUIET, rng)
    time = np.arange(round(0.2 * RATE)) / RATE
    vowel = 2 * WORD_RMS * np.sin(2 * np.pi * 300 * time) * np.hanning(len(time))
    for at, db in vowels:
        add(sound, vowel * 10 ** (db / 20), round((BEEPS[1] + at) * RATE))
    if room_db is not None:
        hum = np.sin(2 * np.pi * 150 * np.arange(len(sound)) / RATE)
        sound += hum * WORD_RMS * 10 ** (room_db / 20)
    count = SpokenCount(BEEPS, RATE)
    for block in blocks(sound):
        count.hear(*block)
    assert count.over
    return count


def test_the_beeps_alone_are_silence():
    assert counted([]).silent


@pytest.mark.parametrize(
    "vowels",
    [
        pytest.param([*TEN, (3 * PACE_S + 0.34, -8)], id="the weak end of quatre"),
        pytest.param([*TEN, (6 * PACE_S + 0.22, 0)], id="two syllables"),
        pytest.param([*TEN[:9], (8 * PACE_S + 0.3, 0)], id="a hurried last word"),
    ],
)
def test_a_word_is_not_a_syllable(vowels):
    assert tuple(counted(vowels).words) == ORDER


def test_a_count_in_a_loud_room_is_not_learnt():
    assert counted(TEN, room_db=-15).words == {}


def test_a_voice_across_the_room_does_not_finish_a_count():
    assert tuple(counted(TEN, room_db=-25).words) == ORDER
    assert counted([*TEN[:9], (9 * PACE_S, -11)], room_db=-25).words == {}

"""Makes many calls out of one clip: other voices, microphones and rooms, and shouting."""

from collections.abc import Iterator, Sequence
from zlib import crc32

import numpy as np

from doigt.voice.spectrum import FRAME_S, TONE_HZ, Floats, at_pace, frames, without_tone
from doigt.voice.word import Word, find_word
from tools.fit_prototypes.clips import RATE, Clip, resample

# Each pair is a range to draw from. Levels are in dB from the word's.
_SPEED = (0.85, 1.3)  # which moves the pitch too: the top is a child's
_PACE = (0.85, 1.4)  # which does not: a call is brisker than a word that is read out
_TILT_DB_AN_OCTAVE = (-3, 3)
_RIPPLE_DB = 2.5
_NARROW_BAND_HZ = (3400, 4200)
_RT60_S = (0.2, 0.6)
_ECHO_DB = (-14, -2)
_BABBLE_DB = (-28, -7)
_HISS_DB = (-70, -30)
_TONE_DB = (-25, -5)
_CLIPPED_DB = (-24, -3)  # from the peak
# The share of calls that get each.
_NARROW, _NOISY, _WITH_TONE, _CLIPPED = 0.35, 0.6, 0.5, 0.3

_LENGTH = 2**15
_WORD_AT_S = 0.65
_BABBLE_LENGTH = 120 * RATE
_TALKERS = 6
_TIME = np.arange(_LENGTH) / RATE
_HZ = np.fft.rfftfreq(_LENGTH, 1 / RATE)


class CallMaker:
    def __init__(self, clips: Sequence[Clip]) -> None:
        """The recordings that are no numbers make up the talk in the room."""
        words = [_cut(clip.samples) for clip in clips if clip.number is None and not clip.synthetic]
        rng = np.random.default_rng(0)
        self._babble = np.zeros(_BABBLE_LENGTH)
        for _talker in range(_TALKERS):
            talk = np.concatenate([words[each] for each in rng.permutation(len(words))])
            self._babble += np.resize(talk, _BABBLE_LENGTH) / _TALKERS**0.5

    def calls(self, clip: Clip, count: int) -> Iterator[Word]:
        """The same each time. Those in which the word is not found are left out."""
        rng = np.random.default_rng(crc32(repr(clip).encode()))
        for _call in range(count):
            speed = np.exp(rng.uniform(*np.log(_SPEED)))
            said = _cut(resample(clip.samples, RATE * speed, RATE))
            sound = self._in_a_room(said, rng)
            power = without_tone(frames((0.05 * sound).astype(np.float32), RATE))
            pace = np.exp(rng.uniform(*np.log(_PACE)))
            word = find_word(at_pace(power, pace))
            if word and -0.1 < word.centre * pace * FRAME_S - _WORD_AT_S < len(said) / RATE + 0.1:
                yield word

    def _in_a_room(self, said: Floats, rng: np.random.Generator) -> Floats:
        def gain(decibels: tuple[float, float]) -> float:
            return float(10 ** (rng.uniform(*decibels) / 20))

        placed = np.pad(said, (round(_WORD_AT_S * RATE), 0))
        sound = np.fft.irfft(np.fft.rfft(placed, _LENGTH) * _microphone(rng))
        sound /= np.sqrt((sound**2).sum() / len(said))
        if rng.random() < _NOISY:
            response = rng.standard_normal(_LENGTH) * 10 ** (-3 * _TIME / rng.uniform(*_RT60_S))
            response *= gain(_ECHO_DB) / np.linalg.norm(response)
            sound += np.fft.irfft(np.fft.rfft(sound) * np.fft.rfft(response))
            start = rng.integers(_BABBLE_LENGTH - _LENGTH)
            sound += self._babble[start : start + _LENGTH] * gain(_BABBLE_DB)
        sound += rng.standard_normal(_LENGTH) * gain(_HISS_DB)
        if rng.random() < _WITH_TONE:
            sound += np.sin(2 * np.pi * TONE_HZ * _TIME) * gain(_TONE_DB)
        if rng.random() < _CLIPPED:
            limit = np.abs(sound).max() * gain(_CLIPPED_DB)
            sound = sound.clip(-limit, limit)
        return sound


def _microphone(rng: np.random.Generator) -> Floats:
    """Its gain at each frequency."""
    octaves = np.log2(np.maximum(_HZ, 100) / 1000)
    ripple = np.interp(octaves, np.arange(-3, 4), rng.normal(0, _RIPPLE_DB, 7))
    gains = 10 ** ((rng.uniform(*_TILT_DB_AN_OCTAVE) * octaves + ripple) / 20)
    if rng.random() < _NARROW:
        gains /= 1 + (_HZ / rng.uniform(*_NARROW_BAND_HZ)) ** 30
    return np.asarray(gains)


def _cut(samples: Floats) -> Floats:
    """Without the silence at each end, and at a mean power of 1."""
    level = np.convolve(samples**2, np.ones(RATE // 100), "same")
    loud = np.flatnonzero(level > level.max() / 3000)
    word = samples[loud[0] : loud[-1] + 1]
    return np.asarray(word / np.sqrt(np.mean(word**2)))

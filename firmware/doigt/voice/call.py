"""Follows the sound around one call, block by block, until the word has ended.

The beat is the one that a count-in leads to or, with no count-in, the first lift of a finger.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from doigt.voice.count_in import Echo, hear_ticks
from doigt.voice.spectrum import FRAME_S, Floats, decibels, frame_time, frames, without_tone
from doigt.voice.word import PAUSE, Word, find_word


@dataclass(frozen=True)
class _Times:
    """Seconds from the beat."""

    earliest_start: float
    latest_start: float
    silent_until: float  # If no word has begun to show by then, there is none.
    last_look: float


_AFTER_A_COUNT_IN = _Times(-0.45, inf, 1.05, 1.6)
_AROUND_A_LIFT = _Times(-0.5, 0.3, 0.6, 1.2)
_FIRST_LOOK_S = 0.45
LOOK_BACK_S = 3.0  # before a lift, to measure the room

_LOOK_EVERY = 0.02
_BEFORE_TICKS_S = 0.1
_SAME_SPEAKER_DB = 10
_LOST_S = 0.06


@dataclass(frozen=True)
class Spoken:
    power: Floats
    word: Word
    onset_ms: int


class Call:
    """Give it sound with `hear` until `over`. Then `spoken` is the word, if there was one."""

    def __init__(self, beat: float, ticks: Sequence[float], rate: int, echo: Echo) -> None:
        self.beat = beat
        self.echo = echo
        self.over = False
        self.spoken: Spoken | None = None
        self._ticks = ticks
        self._rate = rate
        self._times = _AFTER_A_COUNT_IN if ticks else _AROUND_A_LIFT
        self._from = ticks[0] - _BEFORE_TICKS_S if ticks else beat - LOOK_BACK_S
        longest_s = beat - self._from + 2 * self._times.last_look
        self._samples = np.zeros(round(longest_s * rate), np.float32)
        self._origins: list[float] = []
        self._length = 0
        self._power: Floats | None = None
        self.first_look = self._next_look = beat + _FIRST_LOOK_S
        self._beat_frame = 0.0

    def hear(self, samples: Floats, at: float) -> None:
        """`at` dates the first sample, on the clock of `beat`."""
        if self.over or at < self._from:
            return
        if self._length + len(samples) > len(self._samples):
            self.over = True
            return
        self._samples[self._length : self._length + len(samples)] = samples
        self._origins.append(at - self._length / self._rate)
        self._length += len(samples)
        now = at + len(samples) / self._rate
        if now >= self._next_look:
            self._next_look = now + _LOOK_EVERY - 1e-3
            self._look()

    @property
    def peak(self) -> float:
        """Of the word, with full scale at 1."""
        assert self.spoken
        word = self.spoken.word
        first, last = (round(frame_time(frame) * self._rate) for frame in (word.start, word.end))
        return float(np.abs(self._samples[first:last]).max())

    def _look(self) -> None:
        samples = self._samples[: self._length]
        if self._power is None:
            power = self._hear_count_in(frames(samples, self._rate))
        else:
            fresh = frames(samples, self._rate, len(self._power))
            power = np.concatenate([self._power, without_tone(fresh, self.echo.tone_hz)])
        self._power = power

        earliest = round(self._beat_frame + self._times.earliest_start / FRAME_S)
        now = self._time(len(power) + 2)
        if earliest < 0:  # The microphone missed the start.
            self.over = True
            return
        if now < _FIRST_LOOK_S:
            return
        word = self._find_call(power, earliest)
        if word and len(power) > word.end + PAUSE:
            self.over = True
            if not self._lost_sound():
                self.spoken = Spoken(power, word, round(self._time(word.start) * 1000))
        elif now >= (self._times.last_look if word else self._times.silent_until):
            self.over = True

    def _find_call(self, power: Floats, earliest: int) -> Word | None:
        word = find_word(power, earliest)
        # A word begun earlier is someone counting along with the ticks, or a lead-in.
        if word and word.start < earliest:
            word = _word_after(power, word)
        if word is None or self._ticks:
            return word
        if not self._in_time(word):  # a cry at the result, louder than the call
            word = find_word(power[: word.start], earliest)
            return word if word and word.start >= earliest and self._in_time(word) else None
        # In "un, deux, trois !" the call is the last word, and need not be the loudest.
        later = _word_after(power, word)
        if later and self._in_time(later):
            fainter_db = _loudness(power, word) - _loudness(power, later)
            return later if fainter_db < _SAME_SPEAKER_DB else word
        return word

    def _in_time(self, word: Word) -> bool:
        return self._time(word.start) <= self._times.latest_start

    def _lost_sound(self) -> bool:
        """Samples dropped on the way would shift the word in time, or cut a piece out of it."""
        return bool(abs(np.median(self._origins[-15:]) - np.median(self._origins[:15])) > _LOST_S)

    def _hear_count_in(self, power: Floats) -> Floats:
        # Each block's date wavers a little; the samples themselves keep better time.
        origin = float(np.median(self._origins))
        due = (self.beat - origin - frame_time(0)) / FRAME_S
        ticks = [due + (tick - self.beat) / FRAME_S for tick in self._ticks]
        self.echo = hear_ticks(power, ticks) or self.echo
        self._beat_frame = due + self.echo.delay / FRAME_S
        return without_tone(power, self.echo.tone_hz)

    def _time(self, frame: int) -> float:
        return (frame - self._beat_frame) * FRAME_S


def _word_after(power: Floats, word: Word) -> Word | None:
    later = find_word(power, word.end + 1)
    return later if later and later.start > word.end else None


def _loudness(power: Floats, word: Word) -> float:
    return float(decibels(power[word.start : word.end + 1].sum(axis=1).max()))

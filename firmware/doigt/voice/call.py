"""Follows the sound around one beat, block by block, until the word has ended."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from doigt.voice.count_in import Echo, hear_ticks
from doigt.voice.spectrum import FRAME_S, Floats, frame_time, frames, without_tone
from doigt.voice.word import PAUSE, Word, find_word

# Seconds from the beat.
_EARLIEST_START = -0.45
_FIRST_LOOK = 0.45
_LATEST_START = 1.05
_LAST_LOOK = 1.6

_LOOK_EVERY = 0.02
_BEFORE_TICKS_S = 0.1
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
        self._from = ticks[0] - _BEFORE_TICKS_S
        self._samples = np.zeros(round((beat - self._from + 2 * _LAST_LOOK) * rate), np.float32)
        self._origins: list[float] = []
        self._length = 0
        self._power: Floats | None = None
        self.first_look = self._next_look = beat + _FIRST_LOOK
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

    def _look(self) -> None:
        samples = self._samples[: self._length]
        if self._power is None:
            power = self._hear_count_in(frames(samples, self._rate))
        else:
            fresh = frames(samples, self._rate, len(self._power))
            power = np.concatenate([self._power, without_tone(fresh, self.echo.tone_hz)])
        self._power = power

        earliest = round(self._beat_frame + _EARLIEST_START / FRAME_S)
        now = self._time(len(power) + 2)
        if earliest < 0:  # The microphone missed the start.
            self.over = True
            return
        if now < _FIRST_LOOK:
            return
        word = find_word(power, earliest)
        # A word begun earlier is someone counting along with the ticks.
        if word and word.start < earliest:
            earliest = word.end + 1
            word = find_word(power, earliest)
        if word and word.start >= earliest and len(power) > word.end + PAUSE:
            self.over = True
            if not self._lost_sound():
                self.spoken = Spoken(power, word, round(self._time(word.start) * 1000))
        elif now >= (_LAST_LOOK if word else _LATEST_START):
            self.over = True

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

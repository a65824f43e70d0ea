"""What hearing asks of a microphone, and the sound that comes from it."""

from typing import Protocol

import numpy as np

from doigt.voice.spectrum import FRAME_S, HZ, Floats, frame_time, frames
from doigt.voice.word import Word

Block = tuple[float, bytes]  # when its first sample was taken, and 10 ms of 16-bit mono

_FULL_SCALE = 32768
_LOST_S = 0.06

# Peaks of a word, with full scale at 1. They are far enough apart that the gain settles.
_CLIPPED = 0.98
_FAINT = 0.03
_STEP_DB = 6


class Microphone(Protocol):
    rate: int

    def read(self) -> list[Block]:
        """What came in since the last time."""

    def change_gain(self, decibels: int) -> None:
        """Does nothing if the card does not allow it."""

    def close(self) -> None: ...


class Capture:
    """A stretch of sound that grows block by block."""

    def __init__(self, rate: int) -> None:
        self._rate = rate
        self._pcm = bytearray()
        self._power = np.zeros((0, len(HZ)), np.float32)
        self._starts: list[float] = []  # when the sound began, going by each block's date

    def add(self, at: float, pcm: bytes) -> None:
        self._starts.append(at - len(self._pcm) / 2 / self._rate)
        self._pcm += pcm

    def power(self) -> Floats:
        fresh = frames(self._samples(), self._rate, len(self._power)) / _FULL_SCALE**2
        self._power = np.concatenate([self._power, fresh])
        return self._power

    def frame_at(self, time: float) -> float:
        # Each block's date wavers a little, and the samples themselves keep better time.
        return (time - float(np.median(self._starts)) - frame_time(0)) / FRAME_S

    def has_a_gap(self) -> bool:
        """Whether samples were dropped, which would shift a word in time or cut it."""
        return bool(abs(np.median(self._starts[-15:]) - np.median(self._starts[:15])) > _LOST_S)

    def gain_step(self, word: Word, understood: bool) -> int:
        """The change of gain, in dB, for a word that is clipped, or faint yet understood."""
        first, last = (round(frame_time(frame) * self._rate) for frame in (word.start, word.end))
        peak = np.abs(self._samples()[first:last] / _FULL_SCALE).max()
        if peak >= _CLIPPED:
            return -_STEP_DB
        return _STEP_DB if peak < _FAINT and understood else 0

    def _samples(self) -> Floats:
        return np.frombuffer(self._pcm, np.int16)

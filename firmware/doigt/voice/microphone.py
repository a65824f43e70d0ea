"""What hearing asks of a microphone."""

from typing import Protocol

import numpy as np

from doigt.voice.spectrum import Floats

# Peaks of a word, with full scale at 1. They are far enough apart that the gain settles.
_CLIPPED = 0.98
_FAINT = 0.03
_STEP_DB = 6


class Microphone(Protocol):
    rate: int

    def read(self) -> list[tuple[float, bytes]]:
        """What came in since the last time: blocks of 16-bit mono, dated by their first sample."""

    def change_gain(self, decibels: int) -> None:
        """Does nothing if the card does not allow it."""

    def close(self) -> None: ...


def samples_of(pcm: bytes) -> Floats:
    return np.frombuffer(pcm, np.int16) / np.float32(32768)


def suit_gain(microphone: Microphone, peak: float, understood: bool) -> None:
    """After a word. A faint one counts only if it was a number, and not talk across the room."""
    if peak >= _CLIPPED:
        microphone.change_gain(-_STEP_DB)
    elif peak < _FAINT and understood:
        microphone.change_gain(_STEP_DB)

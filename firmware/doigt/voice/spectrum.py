"""Sound as 10 ms frames of power, with the device's own tone taken out."""

from functools import cache
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]

FRAME_S = 0.010
TONE_HZ = 2000.0
HZ = np.linspace(0, 8000, 257)

_WINDOW_S = 0.025
_BATCH = 50  # frames at a time, which bounds the memory
_TONE_BINS = 4
_FLANK_BINS = 2


def frames(samples: Floats, rate: int, first: int = 0) -> Floats:
    """The power at each of `HZ`, one row for every whole window from frame `first` on.

    The window and the transform have fixed durations, so no sample rate needs converting.
    """
    width = round(_WINDOW_S * rate)
    starts = np.rint(np.arange(first, len(samples) / rate / FRAME_S) * FRAME_S * rate).astype(int)
    starts = starts[starts + width <= len(samples)]
    power = np.zeros((len(starts), len(HZ)), np.float32)
    for at in range(0, len(starts), _BATCH):
        windows = sliding_window_view(samples, width)[starts[at : at + _BATCH]] * _hann(width)
        spectrum = np.fft.rfft(windows, round(rate / HZ[1]))[:, : len(HZ)]
        power[at : at + _BATCH, : spectrum.shape[1]] = spectrum.real**2 + spectrum.imag**2
    return power


@cache
def _hann(width: int) -> Floats:
    """A Hann window, scaled so that a tone's peak reads as its mean square."""
    window = np.hanning(width + 1)[:-1]
    return np.asarray(window * 2**0.5 / window.sum(), np.float32)


def frame_time(index: float) -> float:
    """Seconds from the first sample to the middle of a frame."""
    return index * FRAME_S + _WINDOW_S / 2


def without_tone(power: Floats, tone_hz: float = TONE_HZ) -> Floats:
    """Replaces the tone and its harmonics by interpolating between the bins on either side.

    This is done whether or not the tone sounds, so a word looks the same with and without it.
    """
    power = power.copy()
    slope = np.linspace(0, 1, 2 * _TONE_BINS + 1, dtype=np.float32)
    for hz in np.arange(tone_hz, HZ[-1], tone_hz):
        middle = round(hz / HZ[1])
        low, high = middle - _TONE_BINS, middle + _TONE_BINS + 1
        if high + _FLANK_BINS > len(HZ):
            break
        below = power[:, low - _FLANK_BINS : low].mean(axis=1, keepdims=True)
        above = power[:, high : high + _FLANK_BINS].mean(axis=1, keepdims=True)
        power[:, low:high] = below ** (1 - slope) * above**slope
    return power


def at_pace(power: Floats, pace: float) -> Floats:
    """The sound so many times faster, at the same pitch."""
    return np.asarray(power[np.arange(0, len(power) - 1, pace).round().astype(int)])


def decibels(power: Floats) -> Floats:
    return np.asarray(10 * np.log10(power + 1e-14), np.float32)

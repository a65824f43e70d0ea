"""Hears the device's own ticks, to learn their pitch and how late sound comes back."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from doigt.voice.spectrum import FRAME_S, HZ, TONE_HZ, Floats, decibels

# A piezo timed by software sounds flat.
_PITCHES = np.flatnonzero((HZ > 0.75 * TONE_HZ) & (HZ < 1.1 * TONE_HZ))
_SIDE_BINS = 8  # A tick is compared with the sound this far above and below its pitch.
_EARLIEST_S, _LATEST_S = -0.03, 0.3
_HELD = 5  # frames for which a tick must last
_STANDS_OUT_DB = 12
_AGREE_S = 0.03


@dataclass(frozen=True)
class Loopback:
    """How a tick comes back, through the speaker and the microphone. `delay` is in seconds."""

    delay: float = 0.0
    tone_hz: float = TONE_HZ


def hear_ticks(power: Floats, ticks: list[float]) -> Loopback | None:
    """Finds the ticks that were due at these frames. None unless two are heard, and agree."""
    heard = sorted(filter(None, (_hear_tick(power, due) for due in ticks)), key=lambda e: e.delay)
    for first, second in pairwise(heard):
        same_pitch = abs(first.tone_hz - second.tone_hz) <= 2 * HZ[1]
        if same_pitch and second.delay - first.delay <= _AGREE_S:
            return Loopback((first.delay + second.delay) / 2, (first.tone_hz + second.tone_hz) / 2)
    return None


def _hear_tick(power: Floats, due: float) -> Loopback | None:
    first = max(0, round(due + _EARLIEST_S / FRAME_S))
    stretch = power[first : max(0, round(due + _LATEST_S / FRAME_S) + _HELD)]
    if len(stretch) <= _HELD:
        return None
    held = np.min([stretch[k : len(stretch) - _HELD + k] for k in range(_HELD)], axis=0)
    _, column = np.unravel_index(held[:, _PITCHES].argmax(), (len(held), len(_PITCHES)))
    pitch = _PITCHES[column]
    beside = stretch[:, [pitch - _SIDE_BINS, pitch + _SIDE_BINS]].mean()
    if decibels(held[:, pitch].max()) - decibels(beside) < _STANDS_OUT_DB:
        return None
    # The tone begins where it fills half a window, which gives half its amplitude.
    amplitude = np.sqrt(stretch[:, pitch])
    half = np.sqrt(held[:, pitch].max()) / 2
    rise = int(np.argmax(amplitude >= half))
    if rise == 0:  # It was already sounding.
        return None
    edge = first + np.interp(half, amplitude[rise - 1 : rise + 1], (rise - 1, rise))
    return Loopback(float(edge - due) * FRAME_S, float(HZ[pitch]))

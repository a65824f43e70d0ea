"""A microphone in a quiet room, into which recordings are spoken."""

from collections import deque
from collections.abc import Callable
from pathlib import Path
from threading import Lock

import numpy as np

from doigt.referee.timing import COUNT_IN_BEATS
from doigt.runtime.ports import Output
from doigt.table import events, stages
from doigt.table.view import View
from doigt.voice.audio_file import read_audio
from doigt.voice.spectrum import TONE_HZ, Floats
from tools.fit_prototypes.clips import resample

_BLOCK_S = 0.01
_KEPT_S = 6
_HISS = 10 ** (-70 / 20)
_TICK_S, _TICK_LEVEL, _HOLD_LEVEL = 0.08, 0.1, 0.03


class SimulatedMicrophone(Output):
    """Give it to `Hearing`. Attached to the play loop as well, it also picks up the count-in."""

    name = "microphone"
    rate = 16_000

    def __init__(self, now: Callable[[], float], delay: float = 0.0) -> None:
        """`delay` is how many seconds late all sound is dated, as by a slow USB device."""
        self._now = now
        self._delay = delay
        self.gain_db = 0
        self._block = round(now() / _BLOCK_S)
        self._sounds: deque[tuple[int, Floats]] = deque()
        self._count_beeps: tuple[float, ...] = ()
        self._lock = Lock()
        self._rng = np.random.default_rng(0)

    def say(self, recording: Path, at: float) -> None:
        """Plays a file so that its word, not its leading silence, starts at this time."""
        samples = resample(*read_audio(recording), self.rate)
        if len(samples):
            level = np.convolve(samples**2, np.ones(self.rate // 100), "same")
            self._play(samples, at - int(np.argmax(level > level.max() / 1000)) / self.rate)

    def handle(self, event: events.Event, view: View) -> None:
        beeps = view.stage.cue.ticks if isinstance(view.stage, stages.Enrolling) else ()
        if beeps != self._count_beeps:
            self._cut(self._count_beeps)
            self._count_beeps = beeps
            for at in beeps:
                self._beep(at, _TICK_S, _TICK_LEVEL)
        if isinstance(event, events.CountIn):
            for tick in range(COUNT_IN_BEATS + 1):
                self._beep(event.beat - tick * event.tempo_ms / 1000, _TICK_S, _TICK_LEVEL)
            self._beep(event.beat + _TICK_S, event.count_at - event.beat - _TICK_S, _HOLD_LEVEL)

    def read(self) -> list[tuple[float, bytes]]:
        size = round(_BLOCK_S * self.rate)
        end = int(self._now() / _BLOCK_S)
        first, self._block = max(self._block, end - round(_KEPT_S / _BLOCK_S)), end
        air = self._rng.normal(0, _HISS, max(0, end - first) * size)
        with self._lock:
            for at, sound in self._sounds:
                offset = at - first * size
                heard = sound[max(0, -offset) : max(0, len(air) - offset)]
                air[max(0, offset) :][: len(heard)] += heard
            self._sounds = deque(s for s in self._sounds if s[0] + len(s[1]) > end * size)
        air *= 10 ** (self.gain_db / 20)
        pcm = (air.clip(-1, 1) * 32767).astype(np.int16).reshape(-1, size)
        return [((first + n) * _BLOCK_S, block.tobytes()) for n, block in enumerate(pcm)]

    def change_gain(self, decibels: int) -> None:
        self.gain_db += decibels

    def _beep(self, at: float, seconds: float, level: float) -> None:
        time = np.arange(round(seconds * self.rate), dtype=np.float32) / self.rate
        self._play(level * np.sin(2 * np.pi * TONE_HZ * time), at)

    def _cut(self, beeps: tuple[float, ...]) -> None:
        unplayed = {self._sample(at) for at in beeps if at > self._now()}
        with self._lock:
            self._sounds = deque(sound for sound in self._sounds if sound[0] not in unplayed)

    def _play(self, sound: Floats, at: float) -> None:
        with self._lock:
            self._sounds.append((self._sample(at), sound))

    def _sample(self, at: float) -> int:
        return round((at + self._delay) * self.rate)

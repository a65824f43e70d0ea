"""A continuous stream from a microphone, dated on the referee's clock."""

import time
from array import array
from collections import deque
from contextlib import suppress
from itertools import product
from typing import Any

from doigt.board.parts.mixer import set_mixer
from doigt.board.parts.sound_outputs import card_of
from doigt.board.parts.sound_system import PORTAUDIO, Audio, NoDevice, SoundSystem
from doigt.errors import DeviceError
from doigt.language import _

# Hardware rates come first: ALSA's converter would fold the piezo's harmonics into speech.
_RATES = (48_000, 44_100, 16_000)
_BLOCKS_A_SECOND = 100
_KEPT_S = 6
_LONGEST_LATENCY_S = 1.0
_GAIN_CONTROLS = ("Mic", "Microphone", "Headset", "Capture")  # A card has one of these, or none.


class Microphone:
    def __init__(self, name: str | None = None, system: SoundSystem = PORTAUDIO) -> None:
        """`name` is part of a device's name."""
        self._wanted, self._system = name, system
        # The oldest sound is dropped if nobody reads it.
        self._blocks: deque[tuple[float, bytes]] = deque(maxlen=_KEPT_S * _BLOCKS_A_SECOND)
        with system.current() as audio:
            self._open(audio)
            system.register(self)

    def read(self) -> list[tuple[float, bytes]]:
        """What came in since the last time: blocks of 16-bit mono, dated by their first sample."""
        blocks = [self._blocks.popleft() for _block in range(len(self._blocks))]
        return [(at, array("h", pcm)[:: self._channels].tobytes()) for at, pcm in blocks]

    def change_gain(self, decibels: int) -> None:
        """Does nothing behind a desktop's sound server, which has its own mixer."""
        if self._card is not None:
            step = f"{abs(decibels)}dB{'+' if decibels > 0 else '-'}"
            set_mixer(self._card, [f"sset {control} capture {step}" for control in _GAIN_CONTROLS])

    def close(self) -> None:
        self._system.release(self)

    def close_stream(self) -> None:
        self._stream.close()
        self._blocks.clear()

    def reopen_stream(self, audio: Audio) -> None:
        with suppress(DeviceError):  # if it was unplugged, the listener reports the silence
            self._open(audio)

    def _open(self, sounddevice: Any) -> None:
        device = _choose(sounddevice, self._wanted)
        self.name: str = device["name"]
        self._card = card_of(device)
        cause = None
        for self.rate, self._channels in product(_RATES, (1, 2)):
            try:
                self._start(sounddevice, device["index"])
                return
            except sounddevice.PortAudioError as error:
                cause = cause or error
        raise DeviceError(
            _(
                "The microphone {name} will not open ({cause}). Close any program that uses it."
            ).format(name=self.name, cause=cause)
        )

    def _start(self, sounddevice: Any, device: int) -> None:
        self._stream = sounddevice.RawInputStream(
            samplerate=self.rate,
            blocksize=self.rate // _BLOCKS_A_SECOND,
            device=device,
            channels=self._channels,
            dtype="int16",
            callback=self._keep,
        )
        try:
            self._stream.start()
        except sounddevice.PortAudioError:
            self._stream.close()
            raise

    def _keep(self, pcm: Any, length: int, times: Any, _status: Any) -> None:
        # PortAudio's own clock differs from one system to the next: only the difference is safe.
        age = times.currentTime - times.inputBufferAdcTime
        if not 0 < age < _LONGEST_LATENCY_S:
            age = length / self.rate
        self._blocks.append((time.monotonic() - age, bytes(pcm)))


def _choose(sounddevice: Any, name: str | None) -> Any:
    inputs = [device for device in sounddevice.query_devices() if device["max_input_channels"]]
    if not inputs:
        raise NoDevice(_("No microphone was found. Plug one in, then start again."))
    if name is None:
        # A Pi often has no default input.
        preferred = sounddevice.default.device[0]
        return next((device for device in inputs if device["index"] == preferred), inputs[0])
    for device in inputs:
        if name.casefold() in device["name"].casefold():
            return device
    raise DeviceError(
        _(
            "No microphone is called {name}. Plug it in, or set microphone under [voice] "
            "in the settings to one of: {names}."
        ).format(name=name, names=", ".join(device["name"] for device in inputs))
    )

"""One sound stream, always open, on which each clip is scheduled to be heard at an exact time."""

from array import array
from collections import deque
from collections.abc import Callable, Iterable
from functools import lru_cache
from math import sin, tau
from operator import add
from typing import Any, NamedTuple

from doigt.board.parts.mixer import full_volume
from doigt.board.parts.ports import Ports
from doigt.board.parts.sound_outputs import best_first, card_of, name_of, without_amplifier
from doigt.board.parts.sound_system import Audio
from doigt.errors import DeviceError
from doigt.language import _

FULL_SCALE = 32767

_RATES = (44_100, 48_000)  # the amplifier takes neither 22,050 nor 24,000
_BLOCK_SECONDS = 0.005
_LATENCY_SECONDS = 0.06  # room for Python to be late with a block
_LONGEST_DELAY_SECONDS = 1.0
_STALLED_SECONDS = 3.0
_DATED_BLOCKS = 400
_RAMP_SECONDS = 0.003


class Clip(NamedTuple):
    samples: "array[int]"  # 16-bit mono
    rate: int

    @property
    def seconds(self) -> float:
        return len(self.samples) / self.rate


@lru_cache(maxsize=128)
def tone(hertz: float, seconds: float, rate: int) -> Clip:
    """A pure sine, with ends rounded just enough not to click."""
    length, ramp = round(seconds * rate), _RAMP_SECONDS * rate
    step = tau * hertz / rate
    wave = (min(1, n / ramp, (length - n) / ramp) * sin(step * n) for n in range(length))
    return Clip(array("h", (round(FULL_SCALE * value) for value in wave)), rate)


class Speaker:
    def __init__(
        self,
        ports: Ports,
        now: Callable[[], float],
        wanted: str | None = None,
        amplifier: bool = True,
    ) -> None:
        """`wanted` is part of an output's name. Raises DeviceError.

        `amplifier` is whether its pins may be driven. The stream stays open, as the amplifier pops
        when its clock stops.
        """
        self._ports, self._system = ports, ports.sound
        self._now = now
        self._frame = self._silent_from = 0
        # Each sound with its first frame. Only ever replaced, since the stream's thread reads it.
        self._placed: list[tuple[int, array[int]]] = []
        # When frame 0 was heard, as estimated at each recent block. Callbacks are only ever
        # late, so the earliest estimate is the best.
        self._origins: deque[float] = deque(maxlen=_DATED_BLOCKS)
        with self._system.current() as audio:
            if not (devices := best_first(audio, wanted)):
                raise DeviceError(_("There is no sound output. Plug in a USB speaker."))
            if not (devices := devices if amplifier else without_amplifier(devices)):
                raise DeviceError(_("The amplifier stays off until a touch chip answers."))
            self.name, self._card = name_of(devices[0]), card_of(devices[0])
            self._open(audio, devices[0]["index"])
            self._system.register(self)

    def turn_card_up(self) -> None:
        """Sets the card's mixer to full, so that `volume` alone counts. Never on a laptop."""
        if self._card is not None:
            self._ports.set_mixer(self._card, full_volume(self.name))

    @property
    def delay(self) -> float:
        """How far ahead a sound must be scheduled, to be heard on time."""
        return max(self._latency + _BLOCK_SECONDS, self.earliest() - self._now())

    def earliest(self) -> float:
        """When a sound placed now can first be heard."""
        return self._origin() + self._frame / self.rate

    def play(self, sounds: Iterable[tuple[float, Clip, float]]) -> None:
        """Schedules each (time, clip, gain). Raises DeviceError."""
        if not self._stream.active or self._now() - self._filled_at > _STALLED_SECONDS:
            raise DeviceError(_("The sound output has stopped. Check its cable."))
        converted = [(at, _converted(clip, self.rate, gain)) for at, clip, gain in sounds]
        origin, frame = self._origin(), self._frame
        self._placed = [
            *((start, samples) for start, samples in self._placed if start + len(samples) > frame),
            *((max(frame, round((at - origin) * self.rate)), samples) for at, samples in converted),
        ]
        self._silent_from = max((start + len(each) for start, each in self._placed), default=0)

    def cut(self) -> None:
        self._placed = []

    def close(self) -> None:
        self._system.release(self)

    def close_stream(self) -> None:
        self._stream.close()

    def reopen_stream(self, audio: Audio) -> None:
        """Does nothing: a new `Speaker` will pick the best of the outputs that there are now."""

    def _open(self, audio: Audio, device: int) -> None:
        cause = None
        for self.rate in _RATES:
            try:
                self._start(audio, device)
                return
            except audio.PortAudioError as error:
                cause = cause or error
        busy = _("The sound output {name} will not open ({cause}). Close any program that uses it.")
        raise DeviceError(busy.format(name=self.name, cause=cause))

    def _start(self, audio: Audio, device: int) -> None:
        self._stream = audio.RawOutputStream(
            samplerate=self.rate,
            blocksize=int(self.rate * _BLOCK_SECONDS),
            device=device,
            channels=1,
            dtype="int16",
            latency=_LATENCY_SECONDS,
            callback=self._fill,
        )
        self._latency: float = self._stream.latency
        self._filled_at = self._now()
        try:
            self._stream.start()
        except audio.PortAudioError:
            self._stream.close()
            raise

    def _origin(self) -> float:
        return min(self._origins, default=self._filled_at + self._latency)

    def _fill(self, buffer: Any, length: int, times: Any, status: Any) -> None:
        now = self._filled_at = self._now()
        # PortAudio's own clock differs from one system to the next: only the difference is safe.
        ahead = times.outputBufferDacTime - times.currentTime
        heard = now + (ahead if 0 < ahead < _LONGEST_DELAY_SECONDS else self._latency)
        if status.output_underflow and self._origins:
            # Skip what was not played, so that later sounds still fall on time.
            self._frame = max(self._frame, round((heard - self._origin()) * self.rate))
        first = self._frame
        self._origins.append(heard - first / self.rate)
        self._frame = first + length
        buffer[:] = self._mix(first, length) if first < self._silent_from else bytes(2 * length)

    def _mix(self, first: int, length: int) -> bytes:
        block = [0] * length
        for start, samples in self._placed:
            if start < first + length:
                at = max(0, start - first)
                part = samples[first + at - start : first + length - start]
                block[at : at + len(part)] = map(add, block[at:], part)
        if max(map(abs, block)) > FULL_SCALE:
            block = [max(-FULL_SCALE, min(FULL_SCALE, sample)) for sample in block]
        return array("h", block).tobytes()


def _converted(clip: Clip, rate: int, gain: float) -> "array[int]":
    """Resamples a clip as a row of pixels: a table may have no numpy, but has Pillow."""
    from PIL import Image

    row = Image.frombytes("F", (len(clip.samples), 1), clip.samples.tobytes(), "raw", "F;16NS")
    row = row.resize((max(1, row.width * rate // clip.rate), 1), Image.Resampling.BILINEAR)
    return array("i", row.point(lambda sample: sample * gain).convert("I").tobytes())


def outputs(ports: Ports) -> list[str]:
    """The names of the outputs that are plugged in, the best first. Raises DeviceError."""
    with ports.sound.current() as audio:
        return list(dict.fromkeys(map(name_of, best_first(audio))))

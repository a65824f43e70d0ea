"""As much of the sounddevice module as a table needs. What is played goes to `on_block`.

Like PortAudio, it lists devices only when it starts, and a device takes one stream at a time.
"""

from collections.abc import Callable
from types import SimpleNamespace
from typing import Any, NamedTuple

from doigt_sim.clock import VirtualClock

_OWN_CLOCK_OFFSET = 4321.0  # PortAudio's clock is not the program's


class AudioDevice(NamedTuple):
    name: str
    rates: tuple[int, ...] = (44_100, 48_000)
    outputs: int = 2
    inputs: int = 0


AMPLIFIER = AudioDevice("MAX98357A: bcm2835-i2s-HiFi HiFi-0")
HDMI = AudioDevice("vc4-hdmi: MAI PCM i2s-hifi-0")
JACK = AudioDevice("bcm2835 Headphones: -")
USB_SPEAKER = AudioDevice("UACDemoV1.0: USB Audio", rates=(48_000,))
USB_MICROPHONE = AudioDevice("USB PnP Sound Device: Audio", outputs=0, inputs=1)


class EmulatedSoundCard:
    default = SimpleNamespace(device=(-1, -1))

    class PortAudioError(Exception):
        pass

    def __init__(self, clock: VirtualClock, latency: float = 0.06) -> None:
        self.clock = clock
        self.latency = latency  # from a block's being asked for to its being heard
        self.cards = [AMPLIFIER]  # those plugged in, in the order of detection
        self.changes = 0
        self.opened: set[AudioDevice] = set()  # every card that has ever had a stream
        self.rate = 0  # that of the last output stream
        # Is given the time at which a block is heard, and its 16-bit mono samples.
        self.on_block: Callable[[float, bytes], object] = lambda _heard, _samples: None
        self._initialized = 1
        self._listed: list[AudioDevice] | None = None  # until the library is first used
        self._streams: list[_Stream] = []

    @property
    def in_use(self) -> list[AudioDevice]:
        return [stream.device for stream in self._streams if stream.active]

    def plug(self, card: AudioDevice) -> None:
        self.cards.append(card)
        self.changes += 1

    def unplug(self, card: AudioDevice) -> None:
        self.cards = [other for other in self.cards if other != card]
        self.changes += 1
        for stream in self._streams:
            stream.active &= stream.device != card

    def query_devices(self, kind: str | None = None) -> Any:
        if self._listed is None:
            self._listed = list(self.cards)
        devices = [
            {
                "name": f"{card.name} (hw:{index},0)",
                "index": index,
                "max_output_channels": card.outputs,
                "max_input_channels": card.inputs,
            }
            for index, card in enumerate(self._listed)
        ]
        if kind and not devices:
            raise self.PortAudioError("Error querying device -1")
        return devices[0] if kind else devices

    def RawOutputStream(self, *, samplerate: int, **settings: Any) -> "_Stream":
        stream = self._open(_OutputStream, samplerate, settings)
        self.rate = samplerate
        return stream

    def RawInputStream(self, *, samplerate: int, **settings: Any) -> "_Stream":
        return self._open(_InputStream, samplerate, settings)

    def _open(self, kind: "type[_Stream]", rate: int, settings: dict[str, Any]) -> "_Stream":
        device = (self._listed or [])[settings["device"]]
        if device not in self.cards or device in self.in_use:
            raise self.PortAudioError("Device unavailable")
        if rate not in device.rates:
            raise self.PortAudioError("Invalid sample rate")
        self.opened.add(device)
        stream = kind(self, device, rate, settings["blocksize"], settings["callback"])
        self._streams = [*(other for other in self._streams if not other.closed), stream]
        return stream

    def _terminate(self) -> None:
        if not all(stream.closed for stream in self._streams):
            raise AssertionError("PortAudio would free a stream that is still in use")
        self._initialized -= 1

    def _initialize(self) -> None:
        if not self._initialized:
            self._listed = list(self.cards)
        self._initialized += 1


class _Stream:
    def __init__(
        self,
        card: EmulatedSoundCard,
        device: AudioDevice,
        rate: int,
        block: int,
        callback: Callable[..., None],
    ) -> None:
        self.active = self.closed = False
        self.latency = card.latency
        self.device = device
        self._card = card
        self._rate = rate
        self._block = block
        self._callback = callback
        self._began = 0.0
        self._blocks = 0

    def start(self) -> None:
        self.active = True
        self._began = self._card.clock.now()
        self._run()

    def close(self) -> None:
        self.active, self.closed = False, True

    def _due(self) -> float:
        return self._began + self._blocks * self._block / self._rate

    def _run(self) -> None:
        if self.active:
            self._exchange(now := self._card.clock.now())
            elapsed = int((now - self._began) * self._rate / self._block)
            self._blocks = max(self._blocks + 1, elapsed)  # the clock may have skipped
            self._card.clock.at(self._due(), self._run)

    def _exchange(self, now: float) -> None:
        raise NotImplementedError


class _OutputStream(_Stream):
    def _exchange(self, now: float) -> None:
        heard = self._due() + self.latency
        samples = bytearray(2 * self._block)
        times = SimpleNamespace(
            currentTime=now + _OWN_CLOCK_OFFSET, outputBufferDacTime=heard + _OWN_CLOCK_OFFSET
        )
        status = SimpleNamespace(output_underflow=False)
        self._callback(memoryview(samples), self._block, times, status)
        self._card.on_block(heard, bytes(samples))


class _InputStream(_Stream):
    """Records a silent room."""

    def _exchange(self, now: float) -> None:
        times = SimpleNamespace(currentTime=now, inputBufferAdcTime=now - self._block / self._rate)
        self._callback(bytes(2 * self._block), self._block, times, None)

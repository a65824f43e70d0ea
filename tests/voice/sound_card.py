"""A stand-in for the sounddevice module, with one stereo microphone that only does 44.1 kHz."""

from array import array
from types import SimpleNamespace


class SoundCard:
    default = SimpleNamespace(device=(-1, -1))

    class PortAudioError(Exception):
        pass

    def __init__(self, busy=False, name="USB mic"):
        self.name = name
        self.busy = busy
        self.open = False

    def query_devices(self):
        return [
            {"index": 0, "name": "Headphones", "max_input_channels": 0},
            {"index": 1, "name": self.name, "max_input_channels": 2},
        ]

    def RawInputStream(self, *, samplerate, channels, device, callback, **_):
        if self.busy or (samplerate, channels, device) != (44_100, 2, 1):
            raise self.PortAudioError("Device unavailable")
        self._callback = callback
        return self

    def start(self):
        self.open = True

    def close(self):
        self.open = False

    def deliver(self, left, age=0.02):
        """Dated on the wall clock, as through PulseAudio."""
        stereo = array("h", [sample for value in left for sample in (value, 0)])
        times = SimpleNamespace(currentTime=1.8e9, inputBufferAdcTime=1.8e9 - age)
        self._callback(stereo.tobytes(), len(left), times, None)

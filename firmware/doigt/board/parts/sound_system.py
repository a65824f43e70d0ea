"""PortAudio, which the speaker and the microphone share.

It lists devices only when it starts, and starting it again ends every stream.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, Protocol

from doigt.board.remedies import for_the_system
from doigt.errors import DeviceError
from doigt.language import _

Audio = Any  # as the sounddevice module


class NoDevice(DeviceError):
    """There is none to open, as opposed to one that does not work."""


class StreamOwner(Protocol):
    def close_stream(self) -> None: ...

    def reopen_stream(self, audio: Audio) -> None:
        """Called after PortAudio has listed its devices again. Must not raise."""


class SoundSystem:
    def __init__(self, load: Callable[[], Audio], plugged: Callable[[], object]) -> None:
        """`plugged` is cheap, and gives another value whenever a device has come or gone."""
        self.plugged = plugged
        self._load = load
        self._listed: object = None
        self._owners: list[StreamOwner] = []
        self._lock = RLock()

    @contextmanager
    def current(self) -> Iterator[Audio]:
        """Lends the library to one thread, with its list of devices up to date."""
        with self._lock:
            plugged = self.plugged()
            try:
                audio = self._load()
                if self._listed is not None and plugged != self._listed:
                    self._restart(audio)
            except OSError as error:
                missing = _("Sound needs PortAudio. Run `sudo apt install libportaudio2`.")
                raise NoDevice(for_the_system(missing)) from error
            except Exception as error:  # its own error class cannot be named when the import fails
                silent = _("The sound system does not answer ({cause}). Restart it.")
                raise NoDevice(silent.format(cause=error)) from error
            self._listed = plugged
            yield audio

    def register(self, owner: StreamOwner) -> None:
        with self._lock:
            self._owners.append(owner)

    def release(self, owner: StreamOwner) -> None:
        with self._lock:
            if owner in self._owners:
                self._owners.remove(owner)
                owner.close_stream()

    def _restart(self, audio: Audio) -> None:
        for owner in self._owners:
            owner.close_stream()
        # Private, but the way that sounddevice's author gives.
        if audio._initialized:
            audio._terminate()
        audio._initialize()
        for owner in self._owners:
            owner.reopen_stream(audio)


def _sounddevice() -> Audio:
    import sounddevice

    return sounddevice


def _device_files() -> object:
    """A file's date changes when it is made again, and when udev changes its permissions."""
    try:
        with os.scandir("/dev/snd") as files:
            return {file.name: file.stat(follow_symlinks=False).st_ctime_ns for file in files}
    except OSError:
        return {}


PORTAUDIO = SoundSystem(_sounddevice, _device_files)

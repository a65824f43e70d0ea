"""PortAudio, which the speaker and the microphone share.

It lists devices only when it starts, and starting it again ends every stream.
"""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import RLock
from typing import Any, Protocol

Audio = Any  # as the sounddevice module


class Holder(Protocol):
    """Has a stream open."""

    def let_go(self) -> None: ...

    def take_again(self, audio: Audio) -> None:
        """Must not raise."""


class SoundSystem:
    def __init__(self, load: Callable[[], Audio], plugged: Callable[[], object]) -> None:
        """`plugged` is cheap, and gives another value whenever a device has come or gone."""
        self.plugged = plugged
        self._load = load
        self._listed: object = None
        self._holders: list[Holder] = []
        self._lock = RLock()

    @contextmanager
    def current(self) -> Iterator[Audio]:
        """The library, with today's devices, to oneself. Raises whatever loading it does."""
        with self._lock:
            plugged = self.plugged()
            audio = self._load()
            if self._listed is not None and plugged != self._listed:
                self._restart(audio)
            self._listed = plugged
            yield audio

    def hold(self, holder: Holder) -> None:
        with self._lock:
            self._holders.append(holder)

    def release(self, holder: Holder) -> None:
        with self._lock:
            if holder in self._holders:
                self._holders.remove(holder)
                holder.let_go()

    def _restart(self, audio: Audio) -> None:
        for holder in self._holders:
            holder.let_go()
        # Private, but the way that sounddevice's author gives.
        if audio._initialized:
            audio._terminate()
        audio._initialize()
        for holder in self._holders:
            holder.take_again(audio)


def _sounddevice() -> Audio:
    import sounddevice

    return sounddevice


def _device_files() -> object:
    """A file's date changes when it is made again, and when udev lets us at it."""
    try:
        with os.scandir("/dev/snd") as files:
            return {file.name: file.stat(follow_symlinks=False).st_ctime_ns for file in files}
    except OSError:
        return {}


PORTAUDIO = SoundSystem(_sounddevice, _device_files)

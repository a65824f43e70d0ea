"""The bottom layer under the lights, the display and the speaker, which the simulator replaces."""

from collections.abc import Iterable
from typing import Any, Protocol

from doigt.board.hardware import I2C, Pi
from doigt.board.parts.mixer import set_mixer
from doigt.board.parts.sound_system import PORTAUDIO, SoundSystem

SPI = Any  # as Blinka's busio.SPI


class Ports(Protocol):
    """Each raises whatever its library does; the part that asked puts that into words."""

    sound: SoundSystem

    def open_spi(self) -> SPI: ...

    def open_i2c(self, number: int) -> I2C: ...

    def set_mixer(self, card: int, commands: Iterable[str]) -> None:
        """Never raises."""


class RealPorts:
    sound = PORTAUDIO
    open_i2c = Pi().open_i2c
    set_mixer = staticmethod(set_mixer)

    def open_spi(self) -> SPI:
        # Not through `board` and `busio.SPI`, which need a working GPIO library.
        from adafruit_blinka import Lockable
        from adafruit_blinka.microcontroller.generic_linux.spi import SPI as LinuxSPI

        methods = {"configure": LinuxSPI.init, "deinit": lambda _self: None}
        return type("Bus", (LinuxSPI, Lockable), methods)(0)

"""A board to check, and a way to drop a check halfway."""

from collections.abc import Callable, Collection, Sequence
from threading import Event
from typing import NamedTuple

from doigt.board.edges import Edges
from doigt.board.hardware import I2C, Gpio, Hardware
from doigt.board.parts.ports import Ports
from doigt.board.parts.speech import Speech
from doigt.board.switches import Switches
from doigt.checks.announce import Announcer
from doigt.checks.buttons import examination_of
from doigt.checks.examination import Examination
from doigt.checks.system import Platform
from doigt.checks.walk import Guide
from doigt.files.settings import Settings
from doigt.home import home


class Bench(NamedTuple):
    hardware: Hardware
    ports: Ports
    platform: Platform
    hands: Sequence[Guide] = ()  # on the simulator, they do the touching

    def examination(self, settings: Settings) -> Examination:
        lit = settings.wiring().seat_led_pins if settings.parts.seat_leds else ()
        return examination_of(self.hardware, settings.wiring(), self.platform, lit)

    def check_in(self) -> None:
        """For a test that never sleeps on this clock. May raise `Interrupted`."""
        self.hardware.clock.sleep(0)

    def announcer(self, settings: Settings) -> Announcer:
        return Announcer(self.hardware, self.ports, settings, Speech(home()))


class Interrupted(BaseException):
    """Not an Exception, which a check would take for a broken part."""


class Interruptible:
    """The same hardware, but every sleep first calls `between`, which may raise `Interrupted`."""

    def __init__(self, hardware: Hardware, between: Callable[[], None]) -> None:
        self.clock = self
        self._hardware, self._between = hardware, between

    def open_i2c(self, number: int) -> I2C:
        return self._hardware.open_i2c(number)

    def open_gpio(self) -> Gpio:
        return self._hardware.open_gpio()

    def open_edges(self, pin: int) -> Edges:
        return self._hardware.open_edges(pin)

    def open_switches(self, pins: Collection[int]) -> Switches:
        return self._hardware.open_switches(pins)

    def now(self) -> float:
        return self._hardware.clock.now()

    def sleep(self, seconds: float) -> None:
        self._between()
        self._hardware.clock.sleep(seconds)

    def wait(self, flag: Event, until: float) -> None:
        self._between()
        self._hardware.clock.wait(flag, until)

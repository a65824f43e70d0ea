"""The board that the checks are given, and a way to stop a check halfway."""

from collections.abc import Callable, Sequence
from threading import Event
from typing import Any, NamedTuple

from doigt.board.hardware import Hardware
from doigt.board.parts.ports import Ports
from doigt.board.parts.speech import Speech
from doigt.checks.announce import Announcer
from doigt.checks.buttons import examination_of
from doigt.checks.examination import Examination
from doigt.checks.prompts import Ask
from doigt.checks.system import Platform
from doigt.files.settings import Settings
from doigt.home import home


class Bench(NamedTuple):
    hardware: Hardware
    ports: Ports
    platform: Platform
    hands: Sequence[Ask] = ()  # on the simulator, these do the touching that is asked for

    def examination(self, settings: Settings) -> Examination:
        lit = settings.wiring.seat_led_pins if settings.parts.seat_leds else ()
        return examination_of(self.hardware, settings.wiring, self.platform, lit)

    def allow_interruption(self) -> bool:
        """For a check that does not sleep on this clock: raises `Interrupted` if it must stop."""
        self.hardware.clock.sleep(0)
        return False

    def announcer(self, settings: Settings) -> Announcer:
        return Announcer(self.hardware, self.ports, settings, Speech(home()))


class Interrupted(BaseException):
    """Stops a check. It is no `Exception`, or the check would take it for a broken part."""


class Interruptible:
    """The same hardware, but every sleep first calls `between`, which may raise `Interrupted`."""

    def __init__(self, hardware: Hardware, between: Callable[[], None]) -> None:
        self.clock = self
        self._hardware, self._between = hardware, between

    def __getattr__(self, name: str) -> Any:
        return getattr(self._hardware, name)

    def now(self) -> float:
        return self._hardware.clock.now()

    def sleep(self, seconds: float) -> None:
        self._between()
        self._hardware.clock.sleep(seconds)

    def wait(self, flag: Event, until: float) -> None:
        self._between()
        self._hardware.clock.wait(flag, until)

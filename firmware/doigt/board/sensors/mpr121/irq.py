"""A chip's IRQ line. It counts as wired for as long as it falls with every change."""

from collections.abc import Callable
from math import inf

from doigt.board.clock import Clock
from doigt.board.hardware import Gpio


class IrqLine:
    def __init__(self, clock: Clock, wake: Callable[[], None]) -> None:
        self.wired = False
        self.fell_at = -inf
        self._clock = clock
        self._wake = wake

    def listen(self, gpio: Gpio, pin: int) -> bool:
        """False if the library cannot watch for edges."""
        try:
            gpio.setup(pin, gpio.IN, pull_up_down=gpio.PUD_UP)
            gpio.add_event_detect(pin, gpio.FALLING, callback=self._fell)
        except Exception:  # RuntimeError from RPi.GPIO, a class of its own from lgpio
            return False
        return True

    def _fell(self, _pin: int) -> None:
        self.fell_at = self._clock.now()
        self._wake()

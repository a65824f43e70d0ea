"""A chip's IRQ line. It counts as wired for as long as it falls with every change."""

from collections.abc import Callable
from math import inf

from doigt.board.clock import Clock
from doigt.board.hardware import Hardware
from doigt.errors import DeviceError


class IrqLine:
    def __init__(self, clock: Clock, wake: Callable[[], None]) -> None:
        self.wired = False
        self.fell_at = -inf
        self._clock = clock
        self._wake = wake

    def listen(self, hardware: Hardware, pin: int) -> bool:
        """False if the line cannot be watched."""
        try:
            hardware.open_edges(pin).listen(self._fell)
        except DeviceError:
            return False
        return True

    def _fell(self, at: float) -> None:
        # A stamp from the future, on some other clock, would keep the chip due for ever.
        self.fell_at = min(at, self._clock.now())
        self._wake()

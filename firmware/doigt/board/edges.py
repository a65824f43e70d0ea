"""The falls of a GPIO line, dated by the kernel. Nothing runs between two of them."""

import errno
from collections.abc import Callable
from contextlib import suppress
from threading import Thread
from typing import Protocol

# The header's controller on a Pi up to the 3, a 4 and a 5. Its number changes with the kernel.
_LABELS = ("pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1")
_DEVICES = [f"/dev/gpiochip{number}" for number in range(32)]


class Edges(Protocol):
    """A line, pulled up, that nothing else may use meanwhile."""

    def listen(self, fell: Callable[[float], None]) -> None:
        """`fell` gets each fall's time on the hardware's clock, in any thread, from now on."""

    def close(self) -> None:
        """For a line that was only tried. One that is listened to goes with its process."""


class KernelEdges:
    """Through gpiod, since lgpio's alerts poll 2,000 times a second."""

    def __init__(self, pin: int) -> None:
        """Raises whatever the library does."""
        import gpiod
        from gpiod.line import Bias, Direction, Edge

        # Its timestamps are CLOCK_MONOTONIC unless told otherwise, as ours are.
        settings = gpiod.LineSettings(
            direction=Direction.INPUT, edge_detection=Edge.FALLING, bias=Bias.PULL_UP
        )
        self._request = gpiod.request_lines(header_device(), {pin: settings}, consumer="doigt")

    def listen(self, fell: Callable[[float], None]) -> None:
        Thread(target=self._pass_on, args=(fell,), daemon=True).start()

    def close(self) -> None:
        self._request.release()

    def _pass_on(self, fell: Callable[[float], None]) -> None:
        with suppress(OSError):  # the line then falls silent, and its chip is polled
            while self._request.wait_edge_events(None):
                for event in self._request.read_edge_events():
                    fell(event.timestamp_ns / 1e9)


def header_device() -> str:
    import gpiod

    failure = OSError(errno.ENODEV, "no Raspberry Pi GPIO controller")
    for path in (each for each in _DEVICES if gpiod.is_gpiochip_device(each)):
        try:
            with gpiod.Chip(path) as chip:
                if chip.get_info().label in _LABELS:
                    return path
        except OSError as error:  # it may be another controller that is closed to us
            failure = error
    raise failure

"""GPIO lines that buttons pull to ground, with each change dated by the kernel."""

from collections.abc import Callable, Collection
from contextlib import suppress
from threading import Lock, Thread
from typing import NamedTuple, Protocol

from doigt.board.edges import header_device

_QUEUE = 1024  # the most that the kernel keeps: one bouncing contact makes a dozen
_WAIT_SECONDS = 1.0  # so that the thread notices `close`


class Change(NamedTuple):
    pin: int
    closed: bool
    at: float
    after_a_loss: bool = False  # the kernel's queue overflowed, and dropped older ones


class Switches(Protocol):
    """`closed` and `changes` may raise OSError."""

    def closed(self) -> set[int]: ...

    def changes(self) -> list[Change]:
        """All since the last time, up to this moment."""

    def listen(self, wake: Callable[[], None]) -> None:
        """`wake` is called, in any thread, when there are changes."""

    def close(self) -> None: ...


class KernelSwitches:
    def __init__(self, pins: Collection[int]) -> None:
        """Raises whatever the library does."""
        import gpiod
        from gpiod.line import Bias, Direction, Edge

        # No debounce: the kernel's would date the end of its wait, and the referee has its own.
        settings = gpiod.LineSettings(
            direction=Direction.INPUT, edge_detection=Edge.BOTH, bias=Bias.PULL_UP
        )
        self._pins = tuple(pins)
        self._request = gpiod.request_lines(
            header_device(), {self._pins: settings}, consumer="doigt", event_buffer_size=_QUEUE
        )
        self._taking = Lock()
        self._changes: list[Change] = []
        self._sequence = 0
        self._open = True

    def closed(self) -> set[int]:
        values = zip(self._pins, self._request.get_values(self._pins), strict=True)
        return {pin for pin, value in values if value.name == "INACTIVE"}

    def changes(self) -> list[Change]:
        # Not left to the thread, which after a stall may be behind the caller.
        with self._taking:
            self._take()
            changes, self._changes = self._changes, []
        return changes

    def listen(self, wake: Callable[[], None]) -> None:
        Thread(target=self._wait, args=(wake,), name="buttons", daemon=True).start()

    def close(self) -> None:
        with self._taking:
            self._open = False
            self._request.release()

    def _wait(self, wake: Callable[[], None]) -> None:
        with suppress(Exception):  # released, or failed: `changes` then says so
            while self._open:
                if self._request.wait_edge_events(_WAIT_SECONDS):
                    with self._taking:
                        self._take()
                    wake()

    def _take(self) -> None:
        while self._request.wait_edge_events(0):
            for event in self._request.read_edge_events():
                lost, self._sequence = event.global_seqno > self._sequence + 1, event.global_seqno
                fell = event.event_type.name == "FALLING_EDGE"
                self._changes.append(
                    Change(event.line_offset, fell, event.timestamp_ns / 1e9, lost)
                )

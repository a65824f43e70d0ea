"""The play process's link to the sensing process, which it restarts if it dies."""

import logging
import select
import socket
import time
from collections.abc import Collection
from contextlib import suppress

import msgspec
from msgspec import Struct

from doigt.board.sensors.launch import Launched, launch
from doigt.board.sensors.levels import Levels
from doigt.board.wiring import Wiring, hexadecimal
from doigt.errors import DeviceError
from doigt.language import _, terminal_language
from doigt.referee.pads import ALL_PADS, Pad
from doigt.referee.signals import Frames, PadsBack, PadsOut, Signal

_SILENCE_SECONDS = 10.0  # it reports several times a second
_START_SECONDS = 120.0
_RESTART_SECONDS = 2.0


class Failed(Struct, tag=True):
    message: str


def line(message: object) -> bytes:
    return msgspec.json.encode(message) + b"\n"


class SensorLink:
    def __init__(self, wiring: Wiring, launched: Launched | None = None) -> None:
        """Returns at once, so that the caller can load the rest while the chips start."""
        self._wiring = wiring
        self._wake_reader, self._wake_writer = socket.socketpair()
        self._wake_writer.setblocking(False)
        self._restart_at: float | None = None
        self._first: list[Signal | Frames] = []
        self._levels = Levels()
        self._seated: tuple[Pad, ...] = ()
        self._begin(launched or launch())
        self._decoder = msgspec.json.Decoder(list[Signal | Frames | Levels | Failed])

    def wait_until_live(self) -> list[Signal | Frames]:
        """Shows the first signals, which `wait` will deliver. Raises DeviceError."""
        while select.select([self._link], [], [], _START_SECONDS)[0]:
            if signals := self._receive():
                self._live, self._first = True, signals
                return signals
        raise DeviceError(_("The touch chips did not start. Run `doigt doctor`."))

    def wait(self, until: float) -> list[Signal | Frames]:
        if first := self._first:
            self._first = []
            return first
        if self._restart_at is not None and time.monotonic() >= self._restart_at:
            self._restart_at = None
            self._begin(launch())
        sockets = [self._wake_reader] if self._restart_at else [self._wake_reader, self._link]
        timeout = max(0.0, until - time.monotonic())
        readable = select.select(sockets, [], [], timeout)[0]
        if self._wake_reader in readable:
            self._wake_reader.recv(4096)
        if self._link not in readable:
            # Added up from the waits, so that time in which this process was stopped is left out.
            self._silence += 0 if readable else timeout
            hung = self._restart_at is None and self._silence > _SILENCE_SECONDS
            return self._give_up() if hung else []
        try:
            signals = self._receive()
        except DeviceError:
            return self._give_up()
        if signals and not self._live:
            self._live = True
            return [PadsBack(ALL_PADS), *signals]
        return signals

    def wake(self) -> None:
        with suppress(OSError):  # if it is full, the reader is awake already
            self._wake_writer.send(b"!")

    def watch(self, since: float, until: float) -> None:
        self._send("watch", since, until)

    def seat(self, pads: Collection[Pad]) -> None:
        self._seated = tuple(pads)
        self._send("seat", self._seated)

    def recalibrate(self) -> None:
        self._send("recalibrate")

    def levels(self) -> Levels:
        """As `Sensing.levels`."""
        if self._live:
            self._send("levels")
        return self._levels

    def close(self) -> None:
        self._end_process()
        self._wake_reader.close()
        self._wake_writer.close()

    def _begin(self, launched: Launched) -> None:
        self._kill, self._link = launched
        self._unread = b""
        self._silence = 0.0
        self._live = False
        self._send(self._wiring, terminal_language())
        self._send("seat", self._seated)

    def _send(self, *order: object) -> None:
        """The first order is the wiring. Each later one names a `Sensing` method and arguments."""
        with suppress(OSError):  # a dead process is noticed by `_receive`
            self._link.sendall(line(order))

    def _receive(self) -> list[Signal | Frames]:
        data = b""
        with suppress(OSError):
            data = self._link.recv(1 << 18)
        if not data:
            raise DeviceError(_("The touch chips did not start. Run `doigt doctor`."))
        self._silence = 0.0
        *lines, self._unread = (self._unread + data).split(b"\n")
        signals: list[Signal | Frames] = []
        for message in (message for text in lines for message in self._decoder.decode(text)):
            if isinstance(message, Failed):
                raise DeviceError(message.message)
            if isinstance(message, Levels):
                self._levels = message
            else:
                signals.append(message)
        return signals

    def _give_up(self) -> list[Signal | Frames]:
        logging.getLogger(__name__).warning("The sensing process is lost, and will be restarted")
        self._end_process()
        self._restart_at = time.monotonic() + _RESTART_SECONDS
        name = hexadecimal(self._wiring.addresses[0])
        return [PadsOut(ALL_PADS, "lost", name)] if self._live else []

    def _end_process(self) -> None:
        self._link.close()
        self._kill()

"""The process that holds the emulated chips."""

import errno
import gc
import json
import os
import select
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from doigt.errors import BadInput
from doigt.language import _
from doigt_sim.bus import EmulatedBus
from doigt_sim.clock import VirtualClock
from doigt_sim.hands.recorded import play_back
from doigt_sim.rig import Rig
from doigt_sim.stand_in import protocol

_PRIORITY = 20  # real-time, since real chips are never late


class Server:
    def __init__(self, path: str, build: dict[str, Any]) -> None:
        self._clock = VirtualClock(time.monotonic())
        self._rig = Rig(clock=self._clock, **build)
        self._bus_users: list[socket.socket] = []
        self._stall = 0.0
        self._tones: list[tuple[float, float]] = []
        self._listener = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._listener.bind(path)
        self._listener.listen()
        self._clients: list[socket.socket] = []

    def serve(self) -> None:
        """Until standard input closes."""
        while True:
            due = self._clock.next_action
            timeout = None if due is None else max(0.0, due - time.monotonic())
            # The test's own connection is the oldest. It is served last, after closed ones go.
            sources = [*self._clients[::-1], self._listener, sys.stdin]
            for source in select.select(sources, [], [], timeout)[0]:
                if source is self._listener:
                    self._clients.append(self._listener.accept()[0])
                elif isinstance(source, socket.socket):
                    self._answer(source)
                else:
                    return
            self._clock.run_to(time.monotonic())

    def _answer(self, client: socket.socket) -> None:
        with suppress(ConnectionError):
            if request := client.recv(protocol.LONGEST):
                client.send(self._reply(client, request))
                return
        self._bus_users = [user for user in self._bus_users if user is not client]
        self._clients.remove(client)
        client.close()

    def _reply(self, client: socket.socket, request: bytes) -> bytes:
        if request[:1] == protocol.TRANSFER:
            return self._transfer(request)
        self._clock.run_to(time.monotonic())
        if request[:1] in (protocol.LISTEN, protocol.BUTTONS):
            return self._listen(client, request[:1], request[1:])
        name, *arguments = json.loads(request[1:])
        if name == "open_bus":
            self._bus_users.append(client)
        return json.dumps(getattr(self, f"do_{name}")(*arguments)).encode()

    def _listen(self, client: socket.socket, kind: bytes, pins: bytes) -> bytes:
        if not self._rig.gpio.edge_detection:
            return protocol.FAILED

        def tell(pin: int, fell: bool, at: float, *_rest: object) -> None:
            with suppress(OSError):
                if pin in pins:
                    client.send(protocol.EDGE.pack(pin, fell, at), socket.MSG_DONTWAIT)

        if kind == protocol.BUTTONS:
            self._rig.buttons.watchers.append(lambda change: tell(*change))
        else:
            self._rig.open_edges(pins[0]).listen(partial(tell, pins[0], True))
        return protocol.OK

    def _transfer(self, request: bytes) -> bytes:
        _kind, number, address, length, at = protocol.TRANSFER_HEAD.unpack_from(request)
        self._clock.run_to(at)
        if self._stall:
            time.sleep(self._stall)
            self._stall = 0.0
        rig = self._rig
        bus = rig.bus if number == rig.wiring.touch_bus else rig.open_i2c(number)
        bus.clock = None  # the client waits out the time on the wire, as it would in the kernel
        try:
            read = bus.transfer(address, request[protocol.TRANSFER_HEAD.size :], length)
        except OSError as error:
            return protocol.REPLY_HEAD.pack(error.errno, bus.wire_hertz)
        return protocol.REPLY_HEAD.pack(0, bus.wire_hertz) + read

    def do_open_bus(self, number: int) -> int | None:
        """The errno, if it cannot be opened."""
        bus = self._rig.buses.get(number)
        return None if isinstance(bus, EmulatedBus) else getattr(bus, "errno", errno.ENOENT)

    def do_open_gpio(self) -> tuple[object, ...] | None:
        """If it fails, the arguments of an OSError or of an ImportError."""
        failure = self._rig.gpio_failure
        return failure.args if failure else None

    def do_move(self, moves: list[tuple[str, bool, float | None, float | None]]) -> None:
        for move in moves:
            self._rig.move(*move)

    def do_count_in(self, ticks: list[float], beat: float) -> None:
        self._rig.tabletop.count_in(self._clock.now(), ticks, beat)

    def do_play_back(self, path: str) -> float:
        return play_back(Path(path), self._rig.pads, self._clock.now())

    def do_inject(self, kind: str, where: dict[str, Any]) -> str | None:
        """Gives the reason if the fault is refused."""
        from doigt_sim.faults import KINDS, inject

        if self._bus_users and kind in KINDS and KINDS[kind].at_start and kind != "finger_at_start":
            message = _(
                "The fault {kind} only shows when doigt starts. Inject it before you start doigt."
            )
            return message.format(kind=kind)
        try:
            # A stall would put the chips' clock ahead of real time, so it delays a transfer.
            inject(Rig() if kind == "stall" else self._rig, kind, **where)
        except BadInput as error:
            return str(error)
        if kind == "stall":
            self._stall = where["seconds"] or KINDS[kind].seconds
        return None

    def do_updates(self) -> list[tuple[float, float]]:
        return [(chip.started_at, chip.period) for chip in self._rig.chips.values()]

    def do_level(self, pin: int) -> int:
        self._rig.gpio.setup(pin, self._rig.gpio.IN)
        return self._rig.gpio.input(pin)

    def do_setup(self, pin: int, mode: int) -> None:
        self._rig.gpio.setup(pin, mode)

    def do_driven(self) -> list[int]:
        return sorted(self._rig.gpio.driven)

    def do_grounded(self) -> list[int]:
        return sorted(self._rig.buttons.low)

    def do_tone(self, at: float, hertz: float) -> None:
        self._tones.append((at, hertz))

    def do_tones(self) -> list[tuple[float, float]]:
        tones, self._tones = self._tones[-2000:], []
        return tones


if __name__ == "__main__":
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(_PRIORITY))
    server = Server(sys.argv[1], json.loads(sys.argv[2]))
    gc.freeze()
    print(flush=True)
    server.serve()

"""The process that holds the emulated chips."""

import gc
import json
import os
import select
import socket
import sys
import time
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from doigt_sim.bus import EmulatedBus
from doigt_sim.clock import VirtualClock
from doigt_sim.rig import Rig
from doigt_sim.stand_in import protocol

_PRIORITY = 20  # real chips wait for nobody


class Server:
    def __init__(self, path: str, build: dict[str, Any]) -> None:
        self._clock = VirtualClock(time.monotonic())
        self._rig = Rig(clock=self._clock, **build)
        # The client waits out the time on the wire, as it would in the kernel.
        self._bus = EmulatedBus(None, Random(0))
        self._bus.devices = self._rig.bus.devices
        self._tones: list[tuple[float, float]] = []
        self._door = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
        self._door.bind(path)
        self._door.listen()
        self._clients: list[socket.socket] = []

    def serve(self) -> None:
        """Until standard input closes."""
        while True:
            due = self._clock.next_action
            timeout = None if due is None else max(0.0, due - time.monotonic())
            readable = select.select([*self._clients, self._door, sys.stdin], [], [], timeout)[0]
            for source in readable:
                if source is self._door:
                    self._clients.append(self._door.accept()[0])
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
        self._clients.remove(client)
        client.close()

    def _reply(self, client: socket.socket, request: bytes) -> bytes:
        if request[:1] == protocol.TRANSFER:
            _, address, length, at = protocol.TRANSFER_HEAD.unpack_from(request)
            self._clock.run_to(at)
            hertz = self._rig.bus.wire_hertz
            try:
                written = request[protocol.TRANSFER_HEAD.size :]
                read = self._bus.transfer(address, written, length)
                return protocol.REPLY_HEAD.pack(protocol.OK, hertz) + read
            except OSError:
                return protocol.REPLY_HEAD.pack(protocol.FAILED, hertz)
        self._clock.run_to(time.monotonic())
        if request[:1] == protocol.LISTEN:
            if not self._rig.gpio.edge_detection:
                return protocol.FAILED
            self._rig.open_edges(request[1]).listen(partial(_tell_fall, client))
            return protocol.OK
        name, *arguments = json.loads(request[1:])
        return json.dumps(getattr(self, f"do_{name}")(*arguments)).encode()

    def do_move(self, moves: list[tuple[str, bool, float | None, float | None]]) -> None:
        for move in moves:
            self._rig.move(*move)

    def do_inject(self, kind: str, where: dict[str, Any]) -> None:
        from doigt_sim.faults import inject

        inject(self._rig, kind, **where)

    def do_updates(self) -> list[tuple[float, float]]:
        return [(chip.started_at, chip.period) for chip in self._rig.chips.values()]

    def do_level(self, pin: int) -> int:
        self._rig.gpio.setup(pin, self._rig.gpio.IN)
        return self._rig.gpio.input(pin)

    def do_tone(self, at: float, hertz: float) -> None:
        self._tones.append((at, hertz))

    def do_tones(self) -> list[tuple[float, float]]:
        tones, self._tones = self._tones[-2000:], []
        return tones


def _tell_fall(client: socket.socket, at: float) -> None:
    with suppress(OSError):
        client.send(protocol.FALL.pack(at), socket.MSG_DONTWAIT)


if __name__ == "__main__":
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(_PRIORITY))
    server = Server(sys.argv[1], json.loads(sys.argv[2]))
    gc.freeze()
    print(flush=True)
    server.serve()

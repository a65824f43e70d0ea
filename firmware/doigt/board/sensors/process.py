"""Runs the sensing loop in a process of its own, where nothing shares its interpreter lock.

It talks to the play process (`link`) in lines of JSON, over a socket pair.
"""

import gc
import os
import socket
import sys
from collections.abc import Callable
from contextlib import suppress
from math import inf
from threading import Lock, Thread
from typing import BinaryIO

import msgspec

from doigt.board.hardware import Pi
from doigt.board.sensors.link import Failed, line
from doigt.board.sensors.sensing import Sensing
from doigt.board.wiring import Wiring
from doigt.errors import DeviceError
from doigt.language import set_terminal_language

_PRIORITY = 10


def main(descriptor: int) -> None:
    link = socket.socket(fileno=descriptor)
    orders = link.makefile("rb")
    if not (first_order := orders.readline()):
        return
    wiring, language = msgspec.json.decode(first_order, type=tuple[Wiring, str])
    set_terminal_language(language)
    # Before the threads that wait for IRQ edges, which inherit it.
    with suppress(AttributeError, OSError):
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(_PRIORITY))
    try:
        sensing = Sensing(Pi(), wiring)
    except DeviceError as error:
        link.sendall(line([Failed(str(error))]))
        return
    gc.freeze()  # a collection then has almost nothing to go through
    sending = Lock()

    def send(messages: object) -> None:
        with sending:
            link.sendall(line(messages))

    Thread(target=_obey, args=(orders, sensing, send), daemon=True).start()
    while True:
        send(sensing.wait(inf))


def _obey(orders: BinaryIO, sensing: Sensing, send: Callable[[object], None]) -> None:
    with suppress(OSError):
        for text in orders:
            method, *arguments = msgspec.json.decode(text)
            if answer := getattr(sensing, method)(*arguments):
                send([answer])
    os._exit(0)  # the parent has gone


if __name__ == "__main__":
    with suppress(ConnectionError):
        main(int(sys.argv[1]))

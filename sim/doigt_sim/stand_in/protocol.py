"""What the two sides of the stand-in say to each other: one small datagram each way."""

import json
import os
import socket
import struct
from collections.abc import Iterable
from typing import Any

SOCKET_VARIABLE = "DOIGT_STAND_IN"
PARTS_VARIABLE = "DOIGT_STAND_IN_PARTS"  # set when there are LEDs and a display too

TRANSFER, LISTEN, BUTTONS, CONTROL = b"T", b"L", b"B", b"C"
# TRANSFER, the bus, the address, how many bytes to read and the time. The bytes to write follow.
TRANSFER_HEAD = struct.Struct("<cBBBd")
OK, FAILED = b"+", b"-"
REPLY_HEAD = struct.Struct("<Bd")  # errno or 0, the hertz of the wire; then what was read
EDGE = struct.Struct("<B?d")  # pin, whether it fell, and when: sent unasked after LISTEN or BUTTONS
LONGEST = 1 << 17


def connect(path: str | None = None) -> socket.socket:
    link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    link.connect(path or os.environ[SOCKET_VARIABLE])
    return link


def ask(link: socket.socket, name: str, *arguments: object) -> Any:
    """Calls the server's method `do_NAME`."""
    link.send(CONTROL + json.dumps([name, *arguments]).encode())
    return json.loads(link.recv(LONGEST))


def listen(kind: bytes, pins: Iterable[int]) -> socket.socket:
    link = connect()
    link.send(kind + bytes(pins))
    if link.recv(1) != OK:
        link.close()
        raise OSError("The line cannot be watched")
    return link

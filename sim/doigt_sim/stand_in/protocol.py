"""What the two sides of the stand-in say to each other: one small datagram each way."""

import os
import socket
import struct
from collections.abc import Iterable

SOCKET_VARIABLE = "DOIGT_STAND_IN"
PARTS_VARIABLE = "DOIGT_STAND_IN_PARTS"  # set when there are LEDs and a display too

TRANSFER, LISTEN, BUTTONS, CONTROL = b"T", b"L", b"B", b"C"
TRANSFER_HEAD = struct.Struct("<cBBBd")  # TRANSFER, bus, address, bytes to read, time; writing
OK, FAILED = b"+", b"-"
REPLY_HEAD = struct.Struct("<BI")  # errno or 0, the hertz of the wire; then what was read
EDGE = struct.Struct("<B?d")  # pin, whether it fell, and when: sent unasked after LISTEN or BUTTONS
LONGEST = 1 << 17


def connect(path: str) -> socket.socket:
    link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    link.connect(path)
    return link


def listen(kind: bytes, pins: Iterable[int]) -> socket.socket:
    link = connect(os.environ[SOCKET_VARIABLE])
    link.send(kind + bytes(pins))
    if link.recv(1) != OK:
        link.close()
        raise OSError("The line cannot be watched")
    return link

"""What the two sides of the stand-in say to each other: one small datagram each way."""

import os
import socket
import struct

SOCKET_VARIABLE = "DOIGT_STAND_IN"
PARTS_VARIABLE = "DOIGT_STAND_IN_PARTS"  # set when there are LEDs and a display too

TRANSFER, LISTEN, CONTROL = b"T", b"L", b"C"
TRANSFER_HEAD = struct.Struct("<cBBBd")  # TRANSFER, bus, address, bytes to read, time; writing
OK, FAILED = b"+", b"-"
REPLY_HEAD = struct.Struct("<BI")  # errno or 0, the hertz of the wire; then what was read
FALL = struct.Struct("<d")  # its time, sent unasked after LISTEN
LONGEST = 1 << 17


def connect(path: str) -> socket.socket:
    link = socket.socket(socket.AF_UNIX, socket.SOCK_SEQPACKET)
    link.connect(path)
    return link


def listen(pin: int) -> socket.socket:
    link = connect(os.environ[SOCKET_VARIABLE])
    link.send(LISTEN + bytes([pin]))
    if link.recv(1) != OK:
        link.close()
        raise OSError("The line cannot be watched")
    return link

"""Idle connections to a test's own server, as from other devices on the network."""

import socket
import sys
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

needs_other_addresses = pytest.mark.skipif(
    sys.platform != "linux", reason="only Linux has more than one loopback address"
)


def request(path, *headers, method="GET"):
    return "\r\n".join([f"{method} {path} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode()


def upgrade(path, *headers):
    key = "Sec-WebSocket-Key: MDEyMzQ1Njc4OWFiY2RlZg=="
    version = "Sec-WebSocket-Version: 13"
    return request(path, "Upgrade: websocket", "Connection: Upgrade", version, key, *headers)


# What each kind says before it falls silent.
REQUESTS = {
    "silent": b"",
    "half a request": request("/")[:-2],
    "half a body": request("/code", "Content-Length: 6", method="POST"),
    "kept alive": request("/setup.json"),
    "answers unread": request("/static/setup/pictures/board.svg") * 300,
}
WEBSOCKETS = {path: upgrade(path) for path in ("/live", "/device/picture", "/device/sound")}


@contextmanager
def flood(port, opening, count, address="127.0.0.2"):
    with ExitStack() as closing:
        links = []
        for _link in range(count):
            links.append(link := closing.enter_context(socket.socket()))
            link.settimeout(20)
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            link.bind((address, 0))
            link.connect(("127.0.0.1", port))
            with suppress(ConnectionError):
                link.sendall(opening)
        yield links


def statuses(links):
    return [int(link.recv(12)[9:]) for link in links]


def still_open(links):
    """By the system's state of each, so that nothing need be read."""
    established = 1
    return sum(
        link.getsockopt(socket.SOL_TCP, socket.TCP_INFO, 1)[0] == established for link in links
    )


def wait_until(condition, within=90):
    deadline = time.monotonic() + within
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.05)

"""Both ends of `doigt watch`.

The table listens on the loopback, and leaves its port and a greeting in a file of its home.
After the greeting each line is an event and its words. An empty line says that play has ended.
"""

import os
import socket
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import msgspec

from doigt.errors import DeviceError
from doigt.files.atomic import write_atomically
from doigt.language import N_, _
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output
from doigt.show.narration import tell
from doigt.table.events import Changed, Event, Ready
from doigt.table.view import View
from doigt.web.address import LOOPBACK

MOST_WATCHERS = 16

_FILE = "watch-address"
_BACKLOG_BYTES = 1 << 16  # what may wait for a watcher, beside what its own system holds
_GREETING_SECONDS = 5.0
_RETRY_SECONDS = 0.2


class Line(msgspec.Struct):
    event: msgspec.Raw  # as `play --json` prints it
    words: list[str]


class Watchers(Output):
    """Never waits for one: whoever cannot take a line is cut off."""

    name = N_("the watchers")

    def __init__(self, home: Path, url: str | None, view: View) -> None:
        self._file, self._url, self._view = home / _FILE, url, view
        self._alerts: tuple[Alert, ...] = ()
        self._links: list[socket.socket] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._greeting = os.urandom(8).hex()  # so that a stale file leads nobody astray
        self._door = socket.create_server((LOOPBACK, 0), backlog=socket.SOMAXCONN)
        with suppress(OSError):  # a full or read-only disk is reported by the journal
            port = self._door.getsockname()[1]
            write_atomically(self._file, f"{port} {self._greeting}\n".encode())
        threading.Thread(target=self._admit, name="watchers", daemon=True).start()

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._alerts = alerts

    def handle(self, event: Event, view: View) -> None:
        with self._lock:
            self._view = view
            if self._links and not isinstance(event, Changed):
                line = self._line(event)
                self._links = [link for link in self._links if _sent(link, line)]

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            self._file.unlink()
        with suppress(OSError):
            self._door.shutdown(socket.SHUT_RDWR)  # on Linux, closing would not end `accept`
        self._door.close()
        with self._lock:
            for link in self._links:
                _sent(link, b"\n")
                link.close()

    def _admit(self) -> None:
        while not self._closed.is_set():
            try:
                link, (address, _port) = self._door.accept()
            except OSError:  # closed, or the system is short of something
                self._closed.wait(_RETRY_SECONDS)
                continue
            with self._lock:
                self._links = [other for other in self._links if _still_there(other)]
                if address != LOOPBACK or len(self._links) >= MOST_WATCHERS:
                    link.close()
                elif self._greeted(link):
                    self._links.append(link)

    def _greeted(self, link: socket.socket) -> bool:
        link.setblocking(False)
        with suppress(OSError):  # it has gone already, as sending will show
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BACKLOG_BYTES)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        news = b"".join(map(self._line, [Ready(self._url), *self._alerts]))
        return _sent(link, f"{self._greeting}\n".encode() + news)

    def _line(self, event: Event) -> bytes:
        return msgspec.json.encode({"event": event, "words": tell(event, self._view)}) + b"\n"


def _sent(link: socket.socket, data: bytes) -> bool:
    with suppress(OSError):
        if link.send(data) == len(data):
            return True
    link.close()
    return False


def _still_there(link: socket.socket) -> bool:
    """A watcher says nothing, so there is something to read only once it has gone."""
    try:
        link.recv(1)
    except OSError as error:
        if isinstance(error, BlockingIOError):
            return True
    link.close()
    return False


def follow(home: Path) -> Iterator[Line]:
    """Until the table ends. Raises DeviceError."""
    try:
        port, greeting = (home / _FILE).read_bytes().split()
        link = socket.create_connection((LOOPBACK, int(port)), _GREETING_SECONDS)
        lines = link.makefile("rb")
        if lines.readline(len(greeting) + 1).strip() != greeting:
            raise ConnectionRefusedError
    except (OSError, ValueError, OverflowError):
        message = _(
            "No table answers in {folder}, or it has {most} watchers already. Start "
            "`doigt play` first, or name the table's folder with DOIGT_HOME."
        )
        raise DeviceError(message.format(folder=home, most=MOST_WATCHERS)) from None
    link.settimeout(None)
    with link, lines, suppress(ConnectionError, msgspec.DecodeError):
        for line in lines:
            if line == b"\n":
                return
            yield msgspec.json.decode(line, type=Line)
    raise DeviceError(
        _("The table has gone, or its events were not read in time. Run `doigt watch` again.")
    )

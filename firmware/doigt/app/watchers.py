"""Both ends of `doigt watch`.

The table listens on the loopback, and writes its port and a random greeting in a file of its home.
After the greeting, each line is an event and its words. An empty line says that play has ended.

These are plain sockets because the table listens before its pads are live, when asyncio would be
too slow to import, and `socketserver` spins while the system is short of files.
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
_END = b"\n"


class Line(msgspec.Struct):
    event: msgspec.Raw  # as `play --json` prints it
    words: list[str]


class Watchers(Output):
    """Sends each event to every watcher, and disconnects any that cannot take it at once."""

    name = N_("the watchers")

    def __init__(self, home: Path, url: str | None, view: View) -> None:
        self._file, self._url, self._view = home / _FILE, url, view
        self._alerts: tuple[Alert, ...] = ()
        self._watchers: list[socket.socket] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._greeting = f"{os.urandom(8).hex()}\n"  # another program may reuse a stale file's port
        self._server = socket.create_server((LOOPBACK, 0), backlog=socket.SOMAXCONN)
        with suppress(OSError):  # a full or read-only disk is reported by the journal
            port = self._server.getsockname()[1]
            write_atomically(self._file, f"{port} {self._greeting}".encode())
        threading.Thread(target=self._accept, name="watchers", daemon=True).start()

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._alerts = alerts

    def handle(self, event: Event, view: View) -> None:
        with self._lock:
            self._view = view
            if self._watchers and not isinstance(event, Changed):
                line = self._line(event)
                self._watchers = [each for each in self._watchers if _send_or_close(each, line)]

    def close(self) -> None:
        self._closed.set()
        with suppress(OSError):
            self._file.unlink()
        with self._server, suppress(OSError):
            self._server.shutdown(socket.SHUT_RDWR)  # on Linux, closing would not end `accept`
        with self._lock:
            for watcher in self._watchers:
                _send_or_close(watcher, _END)
                watcher.close()

    def _accept(self) -> None:
        while not self._closed.is_set():
            try:
                watcher, (address, _port) = self._server.accept()
                watcher.setblocking(False)
                watcher.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _BACKLOG_BYTES)
                watcher.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            except OSError:  # closed, or the system is short of something
                self._closed.wait(_RETRY_SECONDS)
                continue
            with self._lock:
                self._watchers = list(filter(_check_or_close, self._watchers))
                if address != LOOPBACK or len(self._watchers) >= MOST_WATCHERS:
                    watcher.close()
                    continue
                news = b"".join(map(self._line, [Ready(self._url), *self._alerts]))
                if _send_or_close(watcher, self._greeting.encode() + news):
                    self._watchers.append(watcher)

    def _line(self, event: Event) -> bytes:
        return msgspec.json.encode({"event": event, "words": tell(event, self._view)}) + b"\n"


def _send_or_close(watcher: socket.socket, data: bytes) -> bool:
    with suppress(OSError):
        if watcher.send(data) == len(data):
            return True
    watcher.close()
    return False


def _check_or_close(watcher: socket.socket) -> bool:
    """A watcher sends nothing, so reading would block for as long as it is connected."""
    with suppress(OSError):
        try:
            watcher.recv(1)
        except BlockingIOError:
            return True
    watcher.close()
    return False


def follow(home: Path) -> Iterator[Line]:
    """The events of the table in this folder, until it stops. Raises DeviceError."""
    try:
        port, greeting = (home / _FILE).read_bytes().split()
        table = socket.create_connection((LOOPBACK, int(port)), _GREETING_SECONDS)
        lines = table.makefile("rb")
        if lines.readline(len(greeting) + 1).strip() != greeting:
            raise ConnectionRefusedError
    except (OSError, ValueError, OverflowError):
        message = _(
            "No table answers in {folder}, or it has {most} watchers already. Start "
            "`doigt play` first, or name the table's folder with DOIGT_HOME."
        )
        raise DeviceError(message.format(folder=home, most=MOST_WATCHERS)) from None
    table.settimeout(None)
    with table, lines, suppress(ConnectionError, msgspec.DecodeError):
        for line in lines:
            if line == _END:
                return
            yield msgspec.json.decode(line, type=Line)
    raise DeviceError(
        _("The table has gone, or its events were not read in time. Run `doigt watch` again.")
    )

"""Keeps clients that open connections and say nothing from using up the process's files."""

import socket
import struct
from collections import Counter
from contextlib import suppress

_BROWSER_CONNECTIONS = 6  # a browser opens this many at once, which must not count against it
# After a plain close, the system keeps the connection and its unread answers for minutes.
_RESET_ON_CLOSE = struct.pack("ii", 1, 0)


class LimitedListener(socket.socket):
    """A listening socket that drops an old connection when it has too many.

    The newest is never refused, since only its request can show who it is.
    """

    def __init__(self, listener: socket.socket, most: int) -> None:
        """Takes the place of `listener`."""
        super().__init__(fileno=listener.detach())
        self._most = most
        self._counted: dict[socket.socket, str] = {}  # oldest first, each with its address

    def accept(self) -> tuple[socket.socket, tuple[str, int]]:
        connection, peer = super().accept()
        counted = {each: host for each, host in self._counted.items() if each.fileno() >= 0}
        if len(counted) >= self._most:
            share = Counter(counted.values())
            oldest = max(counted, key=lambda each: max(share[counted[each]], _BROWSER_CONNECTIONS))
            del counted[oldest]
            with suppress(OSError):  # the server sees the end of it, and closes it
                oldest.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, _RESET_ON_CLOSE)
                oldest.shutdown(socket.SHUT_RDWR)
        self._counted = counted | {connection: peer[0]}
        return connection, peer

    def exempt(self, descriptor: int) -> None:
        """This connection does not count any more, and is never dropped."""
        self._counted = {c: host for c, host in self._counted.items() if c.fileno() != descriptor}

"""One page's WebSocket. Any fault closes this connection, and no other."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from doigt.web.address import LOOPBACK
from doigt.web.fingers import Hand
from doigt.web.messages import Incoming, decode
from doigt.web.site import CLOSE_SECONDS, asked_language, new_websocket

LONGEST_BACKLOG = 500


class Client:
    def __init__(self, request: web.Request) -> None:
        self.language = asked_language(request)
        self.seat: int | None = None
        self.is_the_table = True  # the screen of all who have no phone, until it says otherwise
        self.hand = Hand("stall" if request.remote == LOOPBACK else "network")
        self.socket = new_websocket()
        self._transport = request.transport
        self._outbox: asyncio.Queue[str] = asyncio.Queue()

    def send(self, kind: str, **fields: object) -> None:
        self.send_encoded(msgspec.json.encode({"type": kind, **fields}).decode())

    def send_encoded(self, text: str) -> None:
        """Never waits. A page that has stopped reading is cut off, and will reconnect."""
        if self._outbox.qsize() < LONGEST_BACKLOG:
            self._outbox.put_nowait(text)
        else:
            self._cut_off()

    async def write(self) -> None:
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self._outbox.get())
                self._outbox.task_done()

    async def messages(self) -> AsyncIterator[Incoming]:
        """Ends with the connection, or at the first thing that no page of ours would send."""
        async for frame in self.socket:
            if frame.type is not WSMsgType.TEXT or (message := decode(frame.data)) is None:
                return
            yield message

    async def close(self) -> None:
        """Sends what is still queued, unless that takes too long, and then closes."""
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSE_SECONDS):
                await self._outbox.join()
                await self.socket.close()
        self._cut_off()

    def _cut_off(self) -> None:
        if self._transport:
            self._transport.abort()

"""One page's WebSocket. Whatever goes wrong with it closes it, and it alone."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress

import msgspec
from aiohttp import WSCloseCode, WSMsgType, web

from doigt.language import closest_language
from doigt.web.address import LOOPBACK
from doigt.web.messages import LARGEST_MESSAGE, Incoming, decode

# Sixteen fingers drumming come to about 150 messages a second.
MESSAGES_PER_SECOND = 200
BURST = 400
LONGEST_BACKLOG = 500

_HEARTBEAT_SECONDS = 10.0
_CLOSE_SECONDS = 1.0


class Client:
    def __init__(self, request: web.Request) -> None:
        self.language = closest_language(request.query.get("language", ""))
        self.seat: int | None = None
        self.is_the_table = True  # the screen of all who have no phone, until it says otherwise
        self.far = request.remote != LOOPBACK
        self.socket = web.WebSocketResponse(
            max_msg_size=LARGEST_MESSAGE,
            compress=False,
            autoping=False,  # so that pings count against the allowance too
            heartbeat=_HEARTBEAT_SECONDS,
            timeout=_CLOSE_SECONDS,
        )
        self._transport = request.transport
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._allowance = float(BURST)
        self._counted_at = time.monotonic()
        self._close_code = WSCloseCode.GOING_AWAY

    def send(self, message: object) -> None:
        self.send_encoded(msgspec.json.encode(message).decode())

    def send_encoded(self, text: str) -> None:
        """Never waits. A page that has stopped reading is cut off, and will catch up afresh."""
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
            if not self._within_allowance():
                self._close_code = WSCloseCode.POLICY_VIOLATION
                return
            if frame.type is WSMsgType.PING:
                await self.socket.pong(frame.data)
            elif frame.type is WSMsgType.TEXT and (message := decode(frame.data)) is not None:
                yield message
            elif frame.type is not WSMsgType.PONG:
                self._close_code = WSCloseCode.UNSUPPORTED_DATA
                return

    async def close(self, flush: bool = False) -> None:
        try:
            async with asyncio.timeout(_CLOSE_SECONDS):
                if flush:
                    await self._outbox.join()
                await self.socket.close(code=self._close_code)
        except TimeoutError:
            self._cut_off()

    def _cut_off(self) -> None:
        if self._transport:
            self._transport.abort()

    def _within_allowance(self) -> bool:
        now = time.monotonic()
        earned = (now - self._counted_at) * MESSAGES_PER_SECOND
        self._allowance, self._counted_at = min(BURST, self._allowance + earned) - 1, now
        return self._allowance >= 0

"""The panel that shows the simulator's lights and display, and plays its speaker."""

import asyncio
import struct
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Protocol

import msgspec
from aiohttp import web

from doigt.language import N_
from doigt.web.site import Site

SoundSink = Callable[[float, int, bytes], None]  # when it is heard, its rate, 16-bit mono samples

_SOUND_HEAD = struct.Struct("<ddI")  # when it is heard, the time now, the rate
_SOUND_SECONDS = 0.02  # sent at a time
_SOUND_BACKLOG = 25
_FRAME_SECONDS = 0.015
_LONGEST_MESSAGE = 64


class Picture(msgspec.Struct, frozen=True):
    leds: tuple[tuple[int, int, int], ...]  # along the strip
    milliamps: int
    rows: tuple[str, ...]  # the display, with "#" for a lit pixel
    speaker: bool


class Device(Protocol):
    def switch_on(self, changed: Callable[[], None]) -> None:
        """Called once. `changed` may be called from any thread."""

    def picture(self) -> Picture: ...

    def listen(self, sink: SoundSink | None) -> None:
        """The sink may be called from any one thread."""


def install(site: Site, device: Device) -> None:
    feed = _Feed(device)
    site.add_routes(
        [web.get("/device/picture", feed.pictures), web.get("/device/sound", feed.sound)]
    )
    site.add_panel(N_("The device"), "/static/device/panel.js")
    site.app.on_shutdown.append(feed.hang_up)


class _Feed:
    def __init__(self, device: Device) -> None:
        self._device = device
        self._loop: asyncio.AbstractEventLoop | None = None
        self._switched_on = False
        self._sockets: set[web.WebSocketResponse] = set()
        self._watchers: set[asyncio.Event] = set()
        self._listeners: set[asyncio.Queue[bytes]] = set()
        self._samples = b""
        self._heard = 0.0

    async def pictures(self, request: web.Request) -> web.WebSocketResponse:
        changed = asyncio.Event()

        async def send(socket: web.WebSocketResponse) -> None:
            while True:
                changed.clear()
                await socket.send_str(msgspec.json.encode(self._device.picture()).decode())
                await asyncio.sleep(_FRAME_SECONDS)
                await changed.wait()

        async with self._socket(request, send) as socket:
            if not self._switched_on:
                self._switched_on = True
                self._device.switch_on(self._changed)
            self._watchers.add(changed)
            try:
                await socket.receive()  # the panel says nothing, so this is the end
            finally:
                self._watchers.discard(changed)
        return socket

    async def sound(self, request: web.Request) -> web.WebSocketResponse:
        queue: asyncio.Queue[bytes] = asyncio.Queue(_SOUND_BACKLOG)

        async def send(socket: web.WebSocketResponse) -> None:
            while True:
                await socket.send_bytes(await queue.get())

        async with self._socket(request, send) as socket:
            self._listeners.add(queue)
            self._device.listen(self._played)
            try:
                await socket.receive()  # the panel says nothing, so this is the end
            finally:
                self._listeners.discard(queue)
                if not self._listeners:
                    self._device.listen(None)
        return socket

    async def hang_up(self, _app: web.Application) -> None:
        await asyncio.gather(*(socket.close() for socket in self._sockets))

    @asynccontextmanager
    async def _socket(
        self, request: web.Request, send: Callable[[web.WebSocketResponse], Awaitable[None]]
    ) -> AsyncIterator[web.WebSocketResponse]:
        async def send_while_open() -> None:
            with suppress(ConnectionError):
                await send(socket)

        socket = web.WebSocketResponse(
            timeout=0.5, heartbeat=20, max_msg_size=_LONGEST_MESSAGE, compress=False
        )
        await socket.prepare(request)
        self._loop = asyncio.get_running_loop()
        self._sockets.add(socket)
        sender = asyncio.create_task(send_while_open())
        try:
            yield socket
        finally:
            sender.cancel()
            self._sockets.discard(socket)

    def _changed(self) -> None:
        for watcher in list(self._watchers):
            self._in_server(watcher.set)

    def _played(self, heard: float, rate: int, samples: bytes) -> None:
        if not self._samples or heard - self._heard > 2 * _SOUND_SECONDS:
            self._samples, self._heard = b"", heard
        self._samples += samples
        if len(self._samples) >= 2 * int(rate * _SOUND_SECONDS):
            message = _SOUND_HEAD.pack(self._heard, time.monotonic(), rate) + self._samples
            self._samples = b""
            self._in_server(lambda: self._offer(message))

    def _offer(self, message: bytes) -> None:
        for queue in self._listeners:
            with suppress(asyncio.QueueFull):  # late sound is no use
                queue.put_nowait(message)

    def _in_server(self, action: Callable[[], None]) -> None:
        if self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(action)

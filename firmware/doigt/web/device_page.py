"""The panel that shows the simulator's lights and display, and plays its speaker."""

import struct
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

import msgspec
from aiohttp import web

from doigt.language import N_
from doigt.web.site import Site, new_websocket, now

SoundSink = Callable[[float, int, bytes], None]  # when it is heard, its rate, 16-bit mono samples

_SOUND_HEAD = struct.Struct("<ddI")  # when it is heard, the time now, the rate
_SOUND_BACKLOG = 50  # blocks; late sound is of no use
_POLL_SECONDS = 0.015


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


class DevicePanel:
    def __init__(self, site: Site, device: Device) -> None:
        self._device = device
        self._changes = 0  # counts from 1, once the device is on
        self._serving = True
        self._listeners: dict[web.WebSocketResponse, deque[tuple[float, int, bytes]]] = {}
        site.router.add_get("/device/picture", self._send_pictures)
        site.router.add_get("/device/sound", self._send_sound)
        site.app.on_shutdown.append(self._stopping)
        site.panels["/static/device/panel.js"] = N_("The device")

    async def _send_pictures(self, request: web.Request) -> web.WebSocketResponse:
        socket, shown = new_websocket(), None
        await socket.prepare(request)
        if not self._changes:
            self._changed()
            self._device.switch_on(self._changed)
        while await self._stays_open(socket):
            if shown != self._changes:
                shown = self._changes
                await socket.send_str(msgspec.json.encode(self._device.picture()).decode())
        return socket

    async def _send_sound(self, request: web.Request) -> web.WebSocketResponse:
        socket = new_websocket()
        await socket.prepare(request)
        blocks = self._listeners[socket] = deque(maxlen=_SOUND_BACKLOG)
        self._device.listen(self._played)
        try:
            while await self._stays_open(socket):
                if ready := [blocks.popleft() for _block in range(len(blocks))]:
                    heard, rate, _samples = ready[0]
                    samples = b"".join(block[-1] for block in ready)
                    await socket.send_bytes(_SOUND_HEAD.pack(heard, now(), rate) + samples)
        finally:
            del self._listeners[socket]
            if not self._listeners:
                self._device.listen(None)
        return socket

    async def _stopping(self, app: web.Application) -> None:
        self._serving = False

    async def _stays_open(self, socket: web.WebSocketResponse) -> bool:
        """Waits a moment. The panel says nothing, so whatever comes from it is the end."""
        with suppress(TimeoutError):
            await socket.receive(_POLL_SECONDS)
            return False
        return self._serving

    def _changed(self) -> None:
        self._changes += 1

    def _played(self, heard: float, rate: int, samples: bytes) -> None:
        for blocks in list(self._listeners.values()):
            blocks.append((heard, rate, samples))

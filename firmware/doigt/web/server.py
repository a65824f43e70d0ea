"""Serves a site from a thread of its own, so that the play loop never waits for a browser."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import chain
from threading import Thread
from typing import Any

from aiohttp import web
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from doigt.web.places import Limit, Places
from doigt.web.site import Site

# Each may hold a file open too, and macOS allows a process 256 in all.
CONNECTIONS = Limit(each=40, in_all=96)
WEBSOCKETS = Limit(each=24, in_all=64)
REQUEST_SECONDS = 20.0

_CLOSE_SECONDS = 0.5
_EXPIRE_SECONDS = 1.0
_RETRY_SECONDS = 0.1
_AT_A_TIME = 1000
_NOT_OUR_FAULT = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
_GONE_BEFORE_ITS_FILE = "Transport is closing"  # asyncio raises a bare RuntimeError


def _is_our_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, _NOT_OUR_FAULT) and str(error) != _GONE_BEFORE_ITS_FILE


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


class Server:
    def __init__(
        self, site: Site, listener: socket.socket, now: Callable[[], float] = time.monotonic
    ) -> None:
        """Is serving when it returns. The site can take no more routes."""
        self._guard, self._listener = site.guard, listener
        self._places = Places(CONNECTIONS, REQUEST_SECONDS, now)
        site.app.middlewares.append(self._keep_place)
        self._runner = web.AppRunner(
            site.app, access_log=None, logger=_log, shutdown_timeout=_CLOSE_SECONDS
        )
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._run, name="web", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(), self._loop).result()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._stop(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()

    async def _start(self) -> None:
        await self._runner.setup()
        self._listener.setblocking(False)
        self._tasks = asyncio.create_task(self._accept()), asyncio.create_task(self._expire())

    async def _stop(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.wait(self._tasks)
        self._listener.close()
        await self._runner.cleanup()

    async def _accept(self) -> None:
        """asyncio's own server would open a hundred at a time before any could be counted."""
        assert self._runner.server
        while True:
            try:
                first = await self._loop.sock_accept(self._listener)
            except OSError:  # the system is short of something
                await asyncio.sleep(_RETRY_SECONDS)
                continue
            serve = partial(self._loop.connect_accepted_socket, self._runner.server)
            await asyncio.gather(*map(serve, self._admit(first)), return_exceptions=True)

    def _admit(self, first: tuple[socket.socket, Any]) -> list[socket.socket]:
        """With those queued behind it. Most of a flood is thus gone before it is listened to."""
        admitted = []
        queued = (self._listener.accept() for _link in range(_AT_A_TIME))
        with suppress(OSError):  # the queue is empty
            for link, (address, _port) in chain([first], queued):
                admitted.append(link)
                ousted = self._places.admit(link, address)
                if ousted and ousted in admitted:
                    admitted.remove(ousted)
                    ousted.close()
        return admitted

    async def _expire(self) -> None:
        while True:
            await asyncio.sleep(_EXPIRE_SECONDS)
            self._places.expire()

    @web.middleware
    async def _keep_place(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        link, trusted = request.get_extra_info("socket"), self._guard.admits(request)
        place = link and self._places.renew(link.fileno(), trusted)
        stays = request.method == "GET" and "Upgrade" in request.headers
        if not place or (stays and not self._places.let_stay(place, WEBSOCKETS)):
            refusal = web.Response(status=503, text="The table has too many pages open.")
            refusal.force_close()
            return refusal
        try:
            return await handler(request)
        finally:
            place.staying = False

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):  # which tidies up what is left
            self._loop.run_forever()

"""Serves a site from a thread of its own, so that the play loop never waits for a browser."""

import asyncio
import logging
import socket
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from aiohttp import web, web_app
from aiohttp.http import HttpProcessingError
from aiohttp.typedefs import Handler

from doigt.web.address import BACKLOG
from doigt.web.places import Limit, Places
from doigt.web.site import Site

# Each may hold a file open too, and macOS allows a process 256 in all.
CONNECTIONS = Limit(each=40, in_all=96)
WEBSOCKETS = Limit(each=24, in_all=64)
REQUEST_SECONDS = 20.0

_CLOSE_SECONDS = 0.5
_EXPIRE_SECONDS = 1.0
_AT_A_TIME = 16  # asyncio opens so many connections before any of them is counted
_NOT_OUR_FAULT = (HttpProcessingError, web.RequestPayloadError, ConnectionError)
_GONE_BEFORE_ITS_FILE = "Transport is closing"  # asyncio raises a bare RuntimeError


def _is_our_fault(record: logging.LogRecord) -> bool:
    error = record.exc_info[1] if record.exc_info else None
    return not isinstance(error, _NOT_OUR_FAULT) and str(error) != _GONE_BEFORE_ITS_FILE


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


class _Arrival(asyncio.Protocol):
    """Hands a new connection to `serve`, which gives it its real protocol."""

    def __init__(self, serve: Callable[[asyncio.BaseTransport], None]) -> None:
        self._serve = serve

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._serve(transport)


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
        # Where aiohttp has this cache, it would keep the site, and the table behind it, alive.
        with suppress(AttributeError):
            web_app._cached_build_middleware.cache_clear()

    async def _start(self) -> None:
        await self._runner.setup()
        self._accepting = await self._loop.create_server(
            lambda: _Arrival(self._admit),
            sock=self._listener,
            backlog=_AT_A_TIME,
            start_serving=False,
        )
        await self._accepting.start_serving()
        self._listener.listen(BACKLOG)  # asyncio took the same number for the system's queue
        self._expiring = asyncio.create_task(self._expire())

    async def _stop(self) -> None:
        self._expiring.cancel()
        self._accepting.close()
        await self._runner.cleanup()

    def _admit(self, transport: asyncio.BaseTransport) -> None:
        peer = transport.get_extra_info("peername")  # None if it has gone already
        if not (peer and self._accepting.is_serving() and self._runner.server):
            return transport.close()
        self._places.admit(transport.get_extra_info("socket"), peer[0])
        transport.set_protocol(handler := self._runner.server())
        return handler.connection_made(transport)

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

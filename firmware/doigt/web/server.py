"""Serves a site from a thread of its own, so that the play loop never waits for a browser."""

import asyncio
import logging
import socket
from asyncio import SelectorEventLoop
from contextlib import suppress
from threading import Thread

from aiohttp import web, web_app
from aiohttp.http import HttpProcessingError

from doigt.web.connections import LimitedListener
from doigt.web.site import CLOSE_SECONDS, Site

MOST_WITHOUT_THE_CODE = 64  # connections; macOS allows a process 256 open files in all

_IDLE_SECONDS = 20.0
_ACCEPTED_AT_A_TIME = 16  # so that dropped connections close before many more open


def _is_our_fault(record: logging.LogRecord) -> bool:
    """A malformed request, or a client that has left, does not belong in the log."""
    error = record.exc_info[1] if record.exc_info else None
    clients_fault = HttpProcessingError | web.RequestPayloadError | ConnectionError
    return not isinstance(error, clients_fault) and str(error) != "Transport is closing"


_log = logging.getLogger(__name__)
_log.addFilter(_is_our_fault)


class Server:
    def __init__(self, site: Site, listener: socket.socket) -> None:
        """Starts serving. No route can be added to the site afterwards."""
        limited = LimitedListener(listener, MOST_WITHOUT_THE_CODE)
        site.guard.on_admitted = limited.exempt
        self._runner = web.AppRunner(
            site.app,
            access_log=None,
            logger=_log,
            keepalive_timeout=_IDLE_SECONDS,
            shutdown_timeout=CLOSE_SECONDS,
        )
        self._loop = SelectorEventLoop()  # the other kind, on Windows, would not call `accept`
        self._thread = Thread(target=self._run, name="web", daemon=True)
        self._thread.start()
        asyncio.run_coroutine_threadsafe(self._start(limited), self._loop).result()

    def close(self) -> None:
        asyncio.run_coroutine_threadsafe(self._runner.cleanup(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        # Where aiohttp has this cache, it would keep the site, and the table behind it, alive.
        with suppress(AttributeError):
            web_app._cached_build_middleware.cache_clear()

    async def _start(self, listener: socket.socket) -> None:
        await self._runner.setup()
        await web.SockSite(self._runner, listener, backlog=_ACCEPTED_AT_A_TIME).start()
        listener.listen(socket.SOMAXCONN)  # asyncio also used that number for the system's queue

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop):  # which tidies up what is left
            self._loop.run_forever()

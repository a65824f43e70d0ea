"""The table's end of `doigt watch`: a route of the page's site that streams a line for each event.

An empty line says that play has ended. `doigt.cli.watch` is the other end.
"""

import asyncio
from contextlib import suppress

import msgspec
from aiohttp import web

from doigt.language import N_
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output
from doigt.show.narration import tell
from doigt.table.events import Changed, Event, Ready
from doigt.table.view import View
from doigt.web.address import LOOPBACK, MOST_WATCHERS
from doigt.web.client import LONGEST_BACKLOG
from doigt.web.site import Site


class Watchers(Output):
    name = N_("the watchers")

    def __init__(self, site: Site, path: str, url: str, view: View) -> None:
        """`path` is a secret that only this computer's users can read, so it needs no code."""
        self._path, self._url, self._view = path, url, view
        self._alerts: tuple[Alert, ...] = ()
        self._outboxes: dict[asyncio.Queue[bytes], web.Request] = {}
        self._loop: asyncio.AbstractEventLoop | None = None  # the server's, once anyone watches
        site.router.add_get("/watch/{secret}", self._serve)
        site.guard.secret_paths.add(path)
        site.app.on_shutdown.append(self._stopping)

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._alerts = alerts

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        if self._loop and not isinstance(event, Changed):
            self._loop.call_soon_threadsafe(self._send, self._line(event))

    async def _stopping(self, app: web.Application) -> None:
        self._loop = None
        self._send(b"")

    def _send(self, line: bytes) -> None:
        """Never waits. A watcher that has stopped reading is cut off."""
        for outbox, request in self._outboxes.items():
            outbox.put_nowait(line)
            if outbox.qsize() > LONGEST_BACKLOG and request.transport:
                request.transport.abort()

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        connected = sum(each.transport is not None for each in self._outboxes.values())
        if request.path != self._path or request.remote != LOOPBACK or connected >= MOST_WATCHERS:
            raise web.HTTPForbidden
        response, outbox = web.StreamResponse(), asyncio.Queue[bytes]()
        self._loop = asyncio.get_running_loop()
        self._outboxes[outbox] = request
        with suppress(ConnectionError):
            await response.prepare(request)
            await response.write(b"".join(map(self._line, [Ready(self._url), *self._alerts])))
            while line := await outbox.get():
                await response.write(line)
            await response.write(b"\n")
        del self._outboxes[outbox]
        return response

    def _line(self, event: Event) -> bytes:
        return msgspec.json.encode({"event": event, "words": tell(event, self._view)}) + b"\n"

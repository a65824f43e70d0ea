"""The open pages: what each is sent, and where its messages go. It runs in the server's thread."""

import asyncio
import io
from collections.abc import Iterable
from functools import partial

from aiohttp import web
from msgspec.structs import replace

from doigt.language import Language, closest_language
from doigt.referee.timing import HOLD_MS
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Post
from doigt.table.view import View
from doigt.web import commands, messages, rights
from doigt.web.address import with_code
from doigt.web.client import Client
from doigt.web.curves import Curves, Shot
from doigt.web.fingers import PageFingers
from doigt.web.phones import Phones
from doigt.web.site import Site, now
from doigt.web.update import Update


class OpenPages:
    def __init__(
        self, site: Site, post: Post, view: View, url: str, simulated: bool, calls_fixed: bool
    ) -> None:
        """`url` is where phones find the table. `calls_fixed`: by a flag or the settings."""
        self.alerts: tuple[Alert, ...] = ()  # for pages that arrive; any thread may replace them
        self.fingers = PageFingers(post, simulated)
        self._site, self._post, self._view = site, post, view
        self._loop: asyncio.AbstractEventLoop | None = None
        self._shot: Shot | None = None
        self._curves: Curves = {}
        self._clients: list[Client] = []
        self._phones = Phones(post, view, simulated, lambda: self._refresh(self._clients))
        code = site.guard.code
        self._may_shut_down = code is not None and not simulated
        self._hello = {
            "pads": simulated,  # so any page can press any seat's pads
            "calls_fixed": calls_fixed,
            "hold_ms": HOLD_MS,
            "join": code and {"url": url, "code": code},
            "pages": site.pages,
            "panels": site.panels,
        }
        site.router.add_get("/live", self._serve)
        if code:
            site.router.add_get("/qr.svg", partial(_qr_code, with_code(url, code)))
        site.app.on_startup.append(self._started)
        site.app.on_shutdown.append(self._stopping)

    def publish(self, update: Update, shot: Shot | None) -> None:
        """May be called from any thread."""
        if loop := self._loop:
            loop.call_soon_threadsafe(self._publish, update, shot)

    def tell_all(self, kind: str, **fields: object) -> None:
        for client in self._clients:
            client.send(kind, **fields)

    async def _started(self, app: web.Application) -> None:
        self._loop = asyncio.get_running_loop()

    async def _stopping(self, app: web.Application) -> None:
        self._loop = None
        await asyncio.gather(*(client.close() for client in self._clients))

    def _publish(self, update: Update, shot: Shot | None) -> None:
        if shot is not self._shot:
            self._shot, self._curves = shot, shot.curves() if shot else {}
            update = replace(update, curves=self._curves)
        if update.view.options.lang != self._view.options.lang:
            self._site.language = update.view.options.lang
        self._view = update.view
        self._phones.follow(update.view, update.events)
        self._send(update, self._clients)

    def _refresh(self, clients: list[Client], alerts: Iterable[Alert] = ()) -> None:
        self._send(Update(self._view, now(), list(alerts), self._curves), clients)

    def _send(self, update: Update, clients: list[Client]) -> None:
        texts: dict[tuple[Language, bool], str] = {}
        for client in clients:
            audience = client.language, rights.only_watches(client, self._view)
            if audience not in texts:
                offers = tuple(o for o in self._view.actions if self._may_do(client, o.name))
                own = replace(update, view=replace(self._view, actions=offers))
                texts[audience] = own.encode(client.language, self._phones.shown)
            client.send_encoded(texts[audience])

    def _may_do(self, client: Client, action: str) -> bool:
        if action == "shut_down":
            return self._may_shut_down
        return rights.may_do(client, action, self._view, self._phones)

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        client = Client(request)
        await client.socket.prepare(request)
        writer = asyncio.create_task(client.write())
        self._clients.append(client)
        try:
            client.send("hello", now=now(), **self._hello)
            self._refresh([client], self.alerts)
            async for message in client.messages():
                self._take(client, message)
        finally:
            self._clients.remove(client)
            self.fingers.disconnect(client.hand, now())
            self._phones.disconnect(client)
            writer.cancel()
        return client.socket

    def _take(self, client: Client, message: messages.Incoming) -> None:
        if isinstance(message, messages.Ping):
            client.send("pong", sent=message.sent, now=now())
        elif isinstance(message, messages.Speak):
            client.language = closest_language(message.language)
            self._refresh([client])
        elif isinstance(message, messages.AboutFingers):
            self.fingers.take(client.hand, client.seat, message, now())
        elif isinstance(message, messages.AboutPhones):
            self._phones.take(client, message)
        elif isinstance(message, messages.AboutPlayers):
            self._phones.lobby.edit(message, self._phones.held)
        elif rights.acts_for_its_own_seat(client, message, self._view, self._phones):
            self._obey(client, message)

    def _obey(self, client: Client, asked: messages.ForTheTable) -> None:
        action = rights.action_of(asked)
        if action and not self._may_do(client, action):
            return
        if action in rights.LEAVING_THE_GAME and client.seat and rights.in_play(self._view):
            self.tell_all("done", action=action, seat=client.seat)
        self._post(commands.command(asked, self._view, by=client.seat))


async def _qr_code(link: str, request: web.Request) -> web.Response:
    import segno

    picture = io.BytesIO()
    segno.make_qr(link).save(picture, kind="svg", light="#fff", omitsize=True)
    return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

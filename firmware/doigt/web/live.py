"""The open pages: what each is sent, and where its messages go. It runs in the server's thread."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from aiohttp import web
from msgspec.structs import replace

from doigt.language import Language, closest_language
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Post
from doigt.table.inputs import Offer
from doigt.table.view import View
from doigt.web import messages, orders, rights
from doigt.web.client import Client
from doigt.web.curves import Curves, Shot
from doigt.web.fingers import PageFingers
from doigt.web.phones import Phones
from doigt.web.site import Site
from doigt.web.update import Update


class Setting(NamedTuple):
    """What the pages need to know of the table that they belong to."""

    url: str  # where phones find it
    simulated: bool  # so that any page can press any seat's pads
    calls_fixed: bool = False  # by a flag or the settings, so no page suits them to its players


class Live:
    def __init__(
        self, site: Site, post: Post, view: View, setting: Setting, fingers: PageFingers
    ) -> None:
        self.alerts: tuple[Alert, ...] = ()  # for pages that arrive; any thread may replace them
        self._site, self._post, self._setting, self._fingers = site, post, setting, fingers
        self._loop: asyncio.AbstractEventLoop | None = None
        self._view = view
        self._shot: Shot | None = None
        self._curves: Curves = {}
        self._clients: list[Client] = []
        self._phones = Phones(post, view, setting.simulated, self._phones_changed)
        self._may_shut_down = site.guard.code is not None and not setting.simulated

        site.add_routes([web.get("/live", self._serve)])
        site.app.on_startup.append(self._started)
        site.app.on_shutdown.append(self._stopping)

    @property
    def serving(self) -> bool:
        return self._loop is not None

    def publish(self, update: Update, shot: Shot | None) -> None:
        """May be called from any thread."""
        if loop := self._loop:
            loop.call_soon_threadsafe(self._publish, update, shot)

    def forget_names(self) -> None:
        for client in self._clients:
            client.send({"type": "forgotten"})

    async def _started(self, app: web.Application) -> None:
        self._loop = asyncio.get_running_loop()

    async def _stopping(self, app: web.Application) -> None:
        self._loop = None
        await asyncio.gather(*(client.close(flush=True) for client in self._clients))

    def _publish(self, update: Update, shot: Shot | None) -> None:
        if shot is not self._shot:
            self._shot, self._curves = shot, shot.curves() if shot else {}
            update = replace(update, curves=self._curves)
        if update.view.options.lang != self._view.options.lang:
            self._site.language = update.view.options.lang
        self._view = update.view
        self._phones.follow(update.view, update.events)
        self._send(update, self._clients)

    def _phones_changed(self) -> None:
        """With the view, since what a page may do depends on its seat."""
        self._send(Update(self._view, time.monotonic()), self._clients)

    def _refresh(self, client: Client, alerts: Iterable[Alert] = ()) -> None:
        self._send(Update(self._view, time.monotonic(), list(alerts), self._curves), [client])

    def _send(self, update: Update, clients: list[Client]) -> None:
        texts: dict[tuple[Language, bool], str] = {}
        for client in clients:
            audience = client.language, rights.only_watches(client, update.view)
            if audience not in texts:
                view = replace(update.view, actions=self._offers(client))
                texts[audience] = replace(update, view=view).encode(
                    client.language, self._phones.shown
                )
            client.send_encoded(texts[audience])

    def _offers(self, client: Client) -> tuple[Offer, ...]:
        return tuple(offer for offer in self._view.actions if self._may_do(client, offer.name))

    def _may_do(self, client: Client, action: str) -> bool:
        if action == "shut_down":
            return self._may_shut_down
        return rights.may_do(client, action, self._view, self._phones)

    async def _serve(self, request: web.Request) -> web.StreamResponse:
        client = Client(request)
        await client.socket.prepare(request)
        writer = asyncio.create_task(client.write())
        self._clients.append(client)
        self._fingers.connect(client)
        try:
            self._welcome(client)
            with suppress(ConnectionError):
                async for message in client.messages():
                    self._take(client, message)
        finally:
            self._clients.remove(client)
            self._fingers.disconnect(client)
            self._phones.disconnect(client)
            writer.cancel()
        await client.close()
        return client.socket

    def _welcome(self, client: Client) -> None:
        code = self._site.guard.code
        client.send(
            {
                "type": "hello",
                "now": time.monotonic(),
                "pads": self._setting.simulated,
                "calls_fixed": self._setting.calls_fixed,
                "join": code and {"url": self._setting.url, "code": code},
                "pages": self._site.pages,
                "panels": self._site.panels,
            }
        )
        self._refresh(client, self.alerts)

    def _take(self, client: Client, message: messages.Incoming) -> None:
        if isinstance(message, messages.Ping):
            client.send({"type": "pong", "sent": message.sent, "now": time.monotonic()})
        elif isinstance(message, messages.Speak):
            client.language = closest_language(message.language)
            self._refresh(client)
        elif isinstance(message, messages.AboutFingers):
            self._fingers.take(client, message)
        elif isinstance(message, messages.AboutPhones):
            self._phones.take(client, message)
            self._refresh(client)
        elif isinstance(message, messages.AboutPlayers):
            self._phones.edit(message)
        else:
            self._obey(client, message)

    def _obey(self, client: Client, order: messages.Order) -> None:
        action = rights.action_of(order)
        if not rights.acts_for_its_own_seat(client, order, self._view, self._phones):
            return
        if action and not self._may_do(client, action):
            return
        if action == "new_game" and client.seat and rights.in_play(self._view):
            for other in self._clients:
                other.send({"type": "done", "action": action, "seat": client.seat})
        self._post(orders.command(order, self._view, by=client.seat))

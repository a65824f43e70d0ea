"""Joins the pages to the table. The `Output` methods run in the play loop, the rest in the
server's thread."""

import asyncio
import time
from collections.abc import Iterable
from contextlib import suppress
from threading import Lock

from aiohttp import web
from msgspec.structs import replace

from doigt.language import N_, closest_language
from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output, Post
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Input, Remote
from doigt.table.view import View
from doigt.touch.frames import Frames
from doigt.web import messages, orders
from doigt.web.address import with_code
from doigt.web.client import Client
from doigt.web.curves import Camera, Curves, Shot
from doigt.web.phones import Phones
from doigt.web.site import Site
from doigt.web.touches import Touches
from doigt.web.update import Update

_ROLL_CALL_SECONDS = 0.02  # before the count: the last moment to say that a page has gone quiet
# The others are told who did these. A ruling says so itself.
_SIGNED = ("undo", "leave", "new_game", "go_on")
# Said for a seat, and so by its own phone if it has one.
_PERSONAL = ("object", "yes", "no", "go_on")


def _bots_pads(view: View) -> list[Pad]:
    return [pad for seat in view.seats if seat.bot for pad in pads_of(seat.seat)]


class Hub(Output):
    name = N_("the page")

    def __init__(
        self,
        site: Site,
        post: Post,
        view: View,
        url: str,
        simulated: bool,
        calls_fixed: bool = False,
    ) -> None:
        """`url` is where phones find the table. A real one has pads on its seats' phones alone."""
        self._site = site
        self._post = post
        self._url = url
        self._simulated = simulated
        self._calls_fixed = calls_fixed
        self._touches = Touches()
        self._touching = Lock()

        self._pending: list[Event] = []
        self._announced = view
        self._camera = Camera()
        self._roll_call: tuple[float, float] | None = None  # when, and the window's close

        self._server_loop: asyncio.AbstractEventLoop | None = None
        self._view = view
        self._shot: Shot | None = None
        self._curves: Curves = {}
        self._clients: list[Client] = []
        self._phones = Phones(self._clients, post)
        self._taken: tuple[int, ...] = ()
        self._alerts: tuple[Alert, ...] = ()

        site.add_routes([web.get("/live", self._live), web.get("/qr.svg", self._qr)])
        site.app.on_startup.append(self._started)
        site.app.on_shutdown.append(self._stopping)

    def handle(self, event: Event, view: View) -> None:
        if self._server_loop or not isinstance(event, Alert):  # else each page gets it on arrival
            self._pending.append(event)
        self._announced = view
        with self._touching:
            self._tell(self._touches.take_away(_bots_pads(view), time.monotonic()))
        if isinstance(event, events.CountIn):
            closes = event.beat + view.options.timing.closes / 1000
            self._roll_call = (event.count_at - _ROLL_CALL_SECONDS, closes)
            self._camera.start(event.beat, self._without_fingers(view))
        elif isinstance(event, events.Count) and view.last:
            self._camera.stop(view.last)

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._alerts = alerts

    def levels(self, frames: Frames) -> None:
        self._camera.take(frames)

    def _without_fingers(self, view: View) -> set[Pad]:
        """The pads that are played from elsewhere, whatever their own levels do."""
        with self._touching:
            return self._touches.held().union(() if self._simulated else _bots_pads(view))

    def tick(self, now: float) -> float | None:
        if self._pending and self._server_loop:
            update = Update(self._announced, now, self._pending)
            self._pending = []
            shot = self._camera.shot_of(self._announced.last)
            self._server_loop.call_soon_threadsafe(self._publish, update, shot)
        if self._roll_call and self._roll_call[0] <= now:
            with self._touching:
                self._tell(self._touches.unheard(self._roll_call[1], now))
            self._roll_call = None
        return self._roll_call[0] if self._roll_call else None

    async def _started(self, app: web.Application) -> None:
        self._server_loop = asyncio.get_running_loop()

    async def _stopping(self, app: web.Application) -> None:
        self._server_loop = None
        await asyncio.gather(*(client.close(flush=True) for client in self._clients))

    def _publish(self, update: Update, shot: Shot | None) -> None:
        if shot is not self._shot:
            self._shot, self._curves = shot, shot.curves() if shot else {}
            update = replace(update, curves=self._curves)
        if update.view.options.lang != self._view.options.lang:
            self._site.language = update.view.options.lang
        self._view = update.view
        self._phones.follow(update.view)
        self._count_phones()
        self._send(update, self._clients)

    def _count_phones(self) -> bool:
        """Says whether a seat has got a phone or lost one."""
        before, self._taken = self._taken, self._phones.taken
        if before != self._taken and not self._simulated:
            self._post(Remote(self._taken))
        return before != self._taken

    def _send(self, update: Update, clients: list[Client]) -> None:
        languages = {client.language for client in clients}
        texts = {language: update.encode(language, self._taken) for language in languages}
        for client in clients:
            client.send_encoded(texts[client.language])

    def _refresh(self, clients: list[Client], alerts: Iterable[Alert] = ()) -> None:
        self._send(Update(self._view, time.monotonic(), list(alerts), self._curves), clients)

    async def _live(self, request: web.Request) -> web.StreamResponse:
        client = Client(request)
        await client.socket.prepare(request)
        writer = asyncio.create_task(client.write())
        try:
            self._welcome(client)
            with suppress(ConnectionError):
                async for message in client.messages():
                    self._take(client, message)
        finally:
            with self._touching:
                self._tell(self._touches.lose(client, time.monotonic()))
            self._clients.remove(client)
            writer.cancel()
            if self._count_phones():
                self._refresh(self._clients)
        await client.close()
        return client.socket

    def _welcome(self, client: Client) -> None:
        self._clients.append(client)
        if client.far:
            self._touches.far.add(client)
        code, now = self._site.guard.code, time.monotonic()
        client.send(
            {
                "type": "hello",
                "now": now,
                "pads": self._simulated,
                "calls_fixed": self._calls_fixed,
                "lan": code is not None,
                "join": {"url": self._url, "code": code} if code else None,
                "can_shut_down": self._can_shut_down(client),
                "pages": self._site.pages,
                "panels": self._site.panels,
            }
        )
        self._refresh([client], self._alerts)

    def _take(self, client: Client, message: messages.Incoming) -> None:
        now = time.monotonic()
        match message:
            case messages.Ping():
                client.send({"type": "pong", "sent": message.sent, "now": now})
            case messages.Speak():
                client.language = closest_language(message.language)
                self._refresh([client])
            case (
                messages.Sit()
                | messages.Join()
                | messages.Name()
                | messages.Place()
                | messages.Play()
            ):
                self._phones.take(client, message, self._view)
                if self._count_phones():
                    self._refresh(self._clients)
            case messages.Touch():
                with self._touching:
                    if self._may_touch(client, message):
                        self._tell(self._touches.move(client, message, now))
            case messages.Alive():
                with self._touching:
                    self._touches.alive(client, message.at, now)
            case messages.Cancel():
                self._release(client)
            case _ if self._may_order(client, message):
                self._post(orders.command(self._signed(client, message), self._view))

    def _signed(self, client: Client, order: messages.Order) -> messages.Order:
        """Nothing that a seat's phone does to the game goes unseen."""
        offers = {offer.name: offer for offer in self._view.actions}
        if not (isinstance(order, messages.Do) and order.action in offers):
            return order
        if offers[order.action].kind == "ruling":
            return replace(order, seat=client.seat)
        if client.seat and order.action in _SIGNED:
            for other in self._clients:
                other.send({"type": "done", "action": order.action, "seat": client.seat})
        return order

    def _may_touch(self, client: Client, touch: messages.Touch) -> bool:
        if not touch.down:
            return touch.pad in self._touches.held_by(client)
        own = self._simulated or seat_of(touch.pad) == client.seat
        return own and touch.pad not in _bots_pads(self._announced)

    def _may_order(self, client: Client, order: messages.Order) -> bool:
        action = order.action if isinstance(order, messages.Do) else None
        seat = order.seat if isinstance(order, messages.Key | messages.Do) else None
        if isinstance(order, messages.Key) or action in ("claim", *_PERSONAL):
            seat = self._view.announcer if action == "claim" else seat
            sitter = self._phones.holder(seat) or client
            seats = {each.seat: each for each in self._view.seats}
            # A call may come before this thread has heard of its game. The table checks it too.
            human = not seats[seat].bot if seat in seats else action is None
            return sitter is client and human
        return action != "shut_down" or self._can_shut_down(client)

    def _can_shut_down(self, client: Client) -> bool:
        return self._site.guard.code is not None and not self._simulated

    def _release(self, client: Client) -> None:
        with self._touching:
            self._tell(self._touches.release(client, time.monotonic()))

    def _tell(self, news: list[Input]) -> None:
        for message in news:
            self._post(message)

    async def _qr(self, request: web.Request) -> web.Response:
        if self._site.guard.code is None:
            raise web.HTTPNotFound
        import io

        import segno

        picture = io.BytesIO()
        qr = segno.make_qr(with_code(self._url, self._site.guard.code))
        qr.save(picture, kind="svg", light="#fff", omitsize=True)
        return web.Response(body=picture.getvalue(), content_type="image/svg+xml")

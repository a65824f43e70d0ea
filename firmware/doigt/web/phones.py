"""Which page has which seat. All of it runs in the server's thread."""

import time

from doigt.runtime.ports import Post
from doigt.table import inputs
from doigt.table.options import Player
from doigt.table.view import Phase, View
from doigt.web import messages, orders
from doigt.web.client import Client
from doigt.web.seating import Seating, seat_for, with_opponents


class Phones:
    def __init__(self, clients: list[Client], post: Post) -> None:
        self._clients = clients
        self._post = post
        self._seating = Seating()

    @property
    def taken(self) -> tuple[int, ...]:
        return tuple(sorted(client.seat for client in self._clients if client.seat))

    def holder(self, seat: int | None) -> Client | None:
        return next((client for client in self._clients if seat and client.seat == seat), None)

    def take(self, client: Client, message: messages.AboutSeats, view: View) -> None:
        players = self._seating.players(view, time.monotonic())
        match message:
            case messages.Sit():
                client.phone = message.phone
                self._sit(client, message.seat, message.insist)
                if not message.insist:
                    self.follow(view)
            case messages.Join():
                client.phone = message.phone
                self._join(client, messages.plain_name(message.name), players, view)
            case messages.Name() if view.begun:
                self._post(inputs.Rename(message.seat, messages.plain_name(message.name)))
            case _ if view.begun:
                pass
            case messages.Name() if message.seat in players:
                name = messages.plain_name(message.name)
                self._place(
                    message.seat, Player(message.seat, name, players[message.seat].bot), view
                )
            case messages.Place():
                player = orders.vetted(message.player.player, view) if message.player else None
                self._place(message.seat, player, view)
            case messages.Play():
                playing = tuple(p for p in players.values() if self._has_pads(p, view))
                self._post(orders.start(with_opponents(playing)))

    def follow(self, view: View) -> None:
        """A seat that has been freed, or given to a bot, is its phone's no more."""
        if view.practice or not (view.begun or view.phase is Phase.LOBBY):
            return
        players = self._seating.players(view, time.monotonic())
        for client in self._clients:
            if client.seat and (client.seat not in players or players[client.seat].bot):
                _unseat(client, "gone")

    def _has_pads(self, player: Player, view: View) -> bool:
        unread = any(pad.startswith(str(player.seat)) for pad in view.out)
        return bool(player.bot) or player.seat in self.taken or not unread

    def _place(self, seat: int, player: Player | None, view: View) -> None:
        self._post(inputs.Roster(self._seating.place(seat, player, view, time.monotonic())))

    def _sit(self, client: Client, seat: int | None, insist: bool) -> None:
        """The same phone is often back before it was missed. Another has to insist."""
        holder = self.holder(seat)
        if holder and holder is not client:
            if not insist and holder.phone != client.phone:
                return _unseat(client, "taken")
            _unseat(holder, "taken")
        client.seat = seat
        return None

    def _join(self, client: Client, name: str, players: dict[int, Player], view: View) -> None:
        # A phone that scans the code again leaves a tab behind, which still has its seat.
        others = {other.seat or 0 for other in self._clients if other.phone != client.phone}
        own = {s for s in self.taken if s in players and players[s].name == name} - others
        seat = seat_for(name, players, set(self.taken) - own, view)
        if seat is None:
            return _unseat(client, "playing" if view.begun else "full")
        if not view.begun:
            self._place(seat, Player(seat, name), view)
        self._sit(client, seat, insist=True)
        return client.send({"type": "seated", "seat": seat})


def _unseat(client: Client, why: str) -> None:
    client.seat = None
    client.send({"type": "unseated", "why": why})

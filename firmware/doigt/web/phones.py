"""Which phone holds which seat, whether it plays or waits, and whether it is connected.

A phone keeps its seat from one connection to the next, and whoever holds a seat plays the next
game. All of this runs in the server's thread.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from doigt.referee.pads import seat_of
from doigt.runtime.ports import Post
from doigt.table import events, inputs
from doigt.table.names import plain_name
from doigt.table.options import Player
from doigt.table.view import Phase, View
from doigt.web import messages
from doigt.web.client import Client
from doigt.web.seating import Seating, players_of, seat_for

GONE_SECONDS = 2.0  # a reload takes less

Refusal = Literal["taken", "gone", "full"]


class PhoneView(Struct, frozen=True):
    seat: int
    name: str
    waiting: bool  # for the next game
    gone: bool


@dataclass(eq=False)
class _Phone:
    key: str  # chosen by its browser, and the same from one connection to the next
    name: str
    seat: int
    page: Client | None = None
    gone: bool = False
    timer: asyncio.TimerHandle | None = None


class Phones:
    def __init__(
        self, post: Post, view: View, simulated: bool, changed: Callable[[], None]
    ) -> None:
        """`changed` is called when the pages must be told, other than after `follow`."""
        self.shown: tuple[PhoneView, ...] = ()
        self._post, self._simulated, self._changed = post, simulated, changed
        self._view = view
        self._phones: list[_Phone] = []
        self._remote = inputs.Remote(())  # as the table was last told
        self.lobby = Seating(post, view)

    def page_at(self, seat: int | None) -> Client | None:
        return next((phone.page for phone in self._phones if phone.seat == seat), None)

    def take(self, page: Client, message: messages.AboutPhones) -> None:
        page.is_the_table = isinstance(message, messages.Use) and message.role == "table"
        match message:
            case messages.Join():
                self._join(page, message)
            case messages.Sit():
                self._sit(page, message)
            case messages.Use(role="table" | "scoreboard"):
                for phone in [each for each in self._phones if each.page is page]:
                    self._unseat(phone, stays_in_play=page.is_the_table)
        self._tell_the_table()
        self._changed()

    def disconnect(self, page: Client) -> None:
        for phone in self._phones:
            if phone.page is page:
                phone.page = None
                loop = asyncio.get_running_loop()
                phone.timer = loop.call_later(GONE_SECONDS, self._mark_gone, phone)

    def follow(self, view: View, happened: Sequence[events.Event]) -> None:
        before, self._view = self._view, view
        self.lobby.follow(view)
        if before.begun and not view.begun:
            self._back_to_the_lobby(before)
        elif any(isinstance(event, events.Started) and event.resumed for event in happened):
            self._reseat_by_name()
        landed = () if view.secret else {seat_of(pad) for pad in {*view.down} - {*before.down}}
        for phone in list(self._phones):
            person = self._person_at(phone.seat)
            replaced = phone.gone and phone.seat in landed  # by a finger on the seat's other pads
            if replaced or (view.phase is Phase.LOBBY and not person):
                self._unseat(phone, told="gone")
            elif person:
                phone.name = person.name
        self._tell_the_table()

    @property
    def held(self) -> set[int]:
        return {phone.seat for phone in self._phones}

    @property
    def _players(self) -> dict[int, Player]:
        """The players of the game, or those of the lobby before a game and during practice."""
        in_a_game = self._view.begun and not self._view.practice
        return players_of(self._view) if in_a_game else self.lobby.players

    def _person_at(self, seat: int | None) -> Player | None:
        return next((p for p in self._players.values() if p.seat == seat and not p.bot), None)

    def _join(self, page: Client, join: messages.Join) -> None:
        name, had = plain_name(join.name), join.seat
        if phone := next((each for each in self._phones if each.key == join.phone), None):
            self._connect(phone, page)
            if had is None:  # the name was typed again
                self._name(phone, name)
        elif any(p.seat == had and name in ("", p.name) for p in self._phones):
            _refuse(page, "taken")
        elif not name and (person := self._person_at(had)):
            self._seat(_Phone(join.phone, person.name, person.seat), page)
        else:
            self.lobby.withdraw_suggestions()
            if seat := seat_for(name, had, self._players, self.held, self._view):
                self._seat(_Phone(join.phone, name, seat), page)
            else:
                _refuse(page, "full")

    def _sit(self, page: Client, sit: messages.Sit) -> None:
        """The page has already asked its user to confirm."""
        everyone = (*self._view.seats, *self._view.departed)
        person = next((each for each in everyone if each.seat == sit.seat and not each.bot), None)
        if person is None:
            _refuse(page, "gone")
            return
        for phone in list(self._phones):
            if phone.key == sit.phone:
                self._unseat(phone, stays_in_play=phone.seat == sit.seat)
            elif phone.seat == sit.seat:
                self._unseat(phone, told="taken")
        self._seat(_Phone(sit.phone, person.name, sit.seat), page)
        self.lobby.withdraw_suggestions()

    def _seat(self, phone: _Phone, page: Client) -> None:
        self._phones.append(phone)
        self._connect(phone, page)
        self._name(phone, phone.name)

    def _connect(self, phone: _Phone, page: Client) -> None:
        if phone.timer:
            phone.timer.cancel()
        if phone.page is not page:  # an older tab, or a connection that has died
            _refuse(phone.page, "taken")
        phone.page, phone.gone, page.seat = page, False, phone.seat
        page.send("seated", seat=phone.seat)

    def _name(self, phone: _Phone, name: str) -> None:
        phone.name, person = name, self._person_at(phone.seat)
        if not self._view.begun or self._view.practice:
            self.lobby.place({phone.seat: Player(phone.seat, name)})
        elif person and person.name != name:
            self._post(inputs.Rename(phone.seat, name))

    def _unseat(
        self, phone: _Phone, stays_in_play: bool = True, told: Refusal | None = None
    ) -> None:
        self._phones.remove(phone)
        _refuse(phone.page, told)
        if not (stays_in_play or self._view.begun):
            self.lobby.place({phone.seat: None})

    def _mark_gone(self, phone: _Phone) -> None:
        phone.gone = True
        self._tell_the_table()
        self._changed()

    def _back_to_the_lobby(self, game: View) -> None:
        # The lobby knows nothing of a resumed game's players. On a board, they join by touch.
        unknown = self._simulated and not (self.lobby.players or game.practice)
        phones = {p.seat: None if p.gone else Player(p.seat, p.name) for p in self._phones}
        self.lobby.place((players_of(game) if unknown else {}) | phones)
        self._phones = [phone for phone in self._phones if not phone.gone]
        if self._phones:
            self.lobby.withdraw_suggestions()

    def _reseat_by_name(self) -> None:
        """After a stored game is resumed, moves each phone to its player's seat in that game."""
        phones, self._phones = self._phones, []
        for phone in phones:
            if seat := seat_for(phone.name, phone.seat, self._players, self.held, self._view):
                phone.seat = seat
                self._phones.append(phone)
                if phone.page:
                    self._connect(phone, phone.page)
            else:
                _refuse(phone.page, "full")

    def _tell_the_table(self) -> None:
        view = self._view
        # Until the game is over, whoever was put out can come back into it.
        out = set() if view.phase is Phase.OVER else {seat.seat for seat in view.departed}
        self.shown = tuple(
            PhoneView(p.seat, p.name, not (self._person_at(p.seat) or p.seat in out), p.gone)
            for p in sorted(self._phones, key=lambda phone: phone.seat)
        )
        next_game = [p for p in self.shown if p.waiting and not (p.gone or view.practice)]
        remote = inputs.Remote(
            seats=tuple(phone.seat for phone in self.shown),
            gone=tuple(phone.seat for phone in self.shown if phone.gone),
            waiting=tuple(Player(phone.seat, phone.name) for phone in next_game),
        )
        if remote != self._remote:
            self._remote = remote
            self._post(remote)


def _refuse(page: Client | None, why: Refusal | None) -> None:
    """Leaves the page with no seat, and tells it why unless it asked for that."""
    if page:
        page.seat = None
        if why:
            page.send("unseated", why=why)

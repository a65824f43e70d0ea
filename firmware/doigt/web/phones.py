"""Which phone holds which seat, whether it plays or waits, and whether it is connected.

A phone keeps its seat from one connection to the next, and whoever holds a seat plays the next
game. All of this runs in the server's thread.
"""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from doigt.referee.pads import pads_of, seat_of
from doigt.runtime.ports import Post
from doigt.table import events, inputs, stages
from doigt.table.names import plain_name, same_name_key
from doigt.table.options import Player
from doigt.table.view import Phase, View
from doigt.web import messages
from doigt.web.client import Client
from doigt.web.seating import Seating, players_of, vacancy, vetted, with_opponents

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
        """`changed` is called when `shown` has changed, other than by `follow`."""
        self.shown: tuple[PhoneView, ...] = ()
        self._post, self._simulated, self._changed = post, simulated, changed
        self._view = view
        self._phones: list[_Phone] = []
        self._remote = inputs.Remote(())  # as the table was last told
        self._seating = Seating(post)
        self._seating.follow(view)

    @property
    def gone(self) -> set[int]:
        return {phone.seat for phone in self._phones if phone.gone}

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
                    self._stand_up(phone, stays_in_play=page.is_the_table)
        self._announce()

    def edit(self, message: messages.AboutPlayers) -> None:
        view, seating = self._view, self._seating
        match message:
            case messages.Name(seat, name) if view.begun:
                self._post(inputs.Rename(seat, name))
            case _ if view.begun:
                pass
            case messages.Name(seat, name) if seat in seating.players:
                bot = seating.players[seat].bot
                seating.place({seat: Player(seat, name, bot)})
            case messages.Place(seat, None):
                seating.place({seat: None})
            case messages.Place(_, messages.Entrant() as entrant):
                seating.place({entrant.seat: vetted(entrant, view)})
            case messages.Suggest(entrants) if not self._phones:
                seating.suggest(vetted(entrant, view) for entrant in entrants)
            case messages.Play():
                playing = tuple(filter(self._has_pads, seating.players.values()))
                last = max((player.seat for player in playing if not player.bot), default=None)
                self._post(inputs.Start(with_opponents(playing), first=last))

    def disconnect(self, page: Client) -> None:
        for phone in self._phones:
            if phone.page is page:
                phone.page = None
                loop = asyncio.get_running_loop()
                phone.timer = loop.call_later(GONE_SECONDS, self._mark_gone, phone)

    def follow(self, view: View, happened: Sequence[events.Event]) -> None:
        before, self._view = self._view, view
        self._seating.follow(view)
        if before.begun and not view.begun:
            self._back_to_the_lobby(before)
        elif any(isinstance(event, events.Started) and event.resumed for event in happened):
            self._reseat_by_name()
        landed = () if view.secret else map(seat_of, set(view.down) - set(before.down))
        replaced = self.gone.intersection(landed)  # by a finger on the seat's other pads
        for phone in list(self._phones):
            person = self._person_at(phone.seat)
            if phone.seat in replaced or (view.phase is Phase.LOBBY and not person):
                self._unseat(phone, "gone")
            elif person:
                phone.name = person.name
        self._tell_the_table()

    @property
    def _players(self) -> dict[int, Player]:
        """Those whom a newcomer sits down with. Practice is only a moment away from the lobby."""
        in_a_game = self._view.begun and not self._view.practice
        return players_of(self._view) if in_a_game else self._seating.players

    def _person_at(self, seat: int | None) -> Player | None:
        return next((p for p in self._players.values() if p.seat == seat and not p.bot), None)

    def _held(self) -> set[int]:
        return {phone.seat for phone in self._phones}

    def _with_key(self, key: str) -> _Phone | None:
        return next((phone for phone in self._phones if phone.key == key), None)

    def _has_pads(self, player: Player) -> bool:
        unread = any(pad in self._view.out for pad in pads_of(player.seat))
        return bool(player.bot) or player.seat in self._held() or not unread

    def _join(self, page: Client, join: messages.Join) -> None:
        name, had = plain_name(join.name), join.seat
        if phone := self._with_key(join.phone):
            self._connect(phone, page)
            if had is None:
                self._name(phone, name)
        elif any(p.seat == had and name in ("", p.name) for p in self._phones):
            _refuse(page, "taken")
        elif not name and (person := self._person_at(had)):
            self._seat(_Phone(join.phone, person.name, person.seat), page)
        else:
            if not self._view.begun:
                self._seating.withdraw_suggestions()
            if seat := self._seat_for(name, had):
                self._seat(_Phone(join.phone, name, seat), page)
            else:
                _refuse(page, "full")

    def _seat_for(self, name: str, had: int | None) -> int | None:
        """Nobody gets a seat that is in use by typing a name, except to come back to it."""
        view, held = self._view, self._held()
        people = [p for p in self._players.values() if not p.bot and p.seat not in held]
        touched = view.stage.joined if isinstance(view.stage, stages.Lobby) else ()
        if had is None:
            people = [] if view.begun else [p for p in people if p.seat not in touched]
        own = [p.seat for p in people if same_name_key(p.name) == same_name_key(name)]
        nameless = [p.seat for p in people if not (p.name or view.begun or p.seat in touched)]
        seats = sorted(own, key=lambda seat: seat != had) + nameless
        return seats[0] if seats else vacancy(name, self._players, held, view, had)

    def _sit(self, page: Client, sit: messages.Sit) -> None:
        """The page has asked whether this is meant."""
        everyone = (*self._view.seats, *self._view.departed)
        person = next((each for each in everyone if each.seat == sit.seat and not each.bot), None)
        if person is None:
            return _refuse(page, "gone")
        for phone in list(self._phones):
            if phone.key == sit.phone:
                self._stand_up(phone, stays_in_play=phone.seat == sit.seat)
            elif phone.seat == sit.seat:
                self._unseat(phone, "taken")
        self._seat(_Phone(sit.phone, person.name, sit.seat), page)
        if not self._view.begun:
            self._seating.withdraw_suggestions()
        return None

    def _seat(self, phone: _Phone, page: Client) -> None:
        self._phones.append(phone)
        self._connect(phone, page)
        self._name(phone, phone.name)

    def _connect(self, phone: _Phone, page: Client) -> None:
        if phone.timer:
            phone.timer.cancel()
        if phone.page and phone.page is not page:  # an older tab, or a connection that has died
            _refuse(phone.page, "taken")
        phone.page, phone.gone = page, False
        page.seat = phone.seat
        page.send("seated", seat=phone.seat)

    def _name(self, phone: _Phone, name: str) -> None:
        phone.name, person = name, self._person_at(phone.seat)
        if not self._view.begun or self._view.practice:
            self._seating.place({phone.seat: Player(phone.seat, name)})
        elif person and person.name != name:
            self._post(inputs.Rename(phone.seat, name))

    def _stand_up(self, phone: _Phone, stays_in_play: bool) -> None:
        self._phones.remove(phone)
        if phone.page:
            phone.page.seat = None
        if not (stays_in_play or self._view.begun):
            self._seating.place({phone.seat: None})

    def _unseat(self, phone: _Phone, why: Refusal) -> None:
        self._stand_up(phone, stays_in_play=True)
        if phone.page:
            _refuse(phone.page, why)

    def _mark_gone(self, phone: _Phone) -> None:
        phone.gone = True
        self._announce()

    def _back_to_the_lobby(self, game: View) -> None:
        # The lobby knows nothing of a game that was carried on. At a board, fingers will say.
        unknown = self._simulated and not (self._seating.players or game.practice)
        edits: dict[int, Player | None] = {**players_of(game)} if unknown else {}
        for phone in list(self._phones):
            edits[phone.seat] = None if phone.gone else Player(phone.seat, phone.name)
            if phone.gone:
                self._phones.remove(phone)
        self._seating.place(edits)
        if self._phones:
            self._seating.withdraw_suggestions()

    def _reseat_by_name(self) -> None:
        """A stored game has its own seats."""
        phones, self._phones = self._phones, []
        for phone in phones:
            if seat := self._seat_for(phone.name, phone.seat):
                phone.seat = seat
                self._phones.append(phone)
                if phone.page:
                    self._connect(phone, phone.page)
            elif phone.page:
                _refuse(phone.page, "full")

    def _announce(self) -> None:
        if self._tell_the_table():
            self._changed()

    def _tell_the_table(self) -> bool:
        """Says whether there was anything new."""
        view, before = self._view, self.shown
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
        return self.shown != before


def _refuse(page: Client, why: Refusal) -> None:
    page.seat = None
    page.send("unseated", why=why)

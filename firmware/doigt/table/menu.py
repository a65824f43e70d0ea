"""The touch menu and the vote. The left pad means "next" or "no", the right "this" or "yes"."""

from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from doigt.referee.gestures import tap
from doigt.referee.pads import is_right, seat_of
from doigt.referee.signals import Edge
from doigt.referee.timing import TIMINGS
from doigt.table import events, inputs
from doigt.table.inputs import Ask, Command, Configure, Request, Rule
from doigt.table.match import Ruling
from doigt.table.options import LOUDEST, Options
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Item, MenuView, Phase, View, VoteView

MENU_SECONDS = 20.0
VOTE_SECONDS = 10.0
_SETTLE_SECONDS = 0.5  # so that one tap too many on the way in chooses nothing

_CONFIRMED = {Item.UNDO, Item.LEAVE, Item.NEW_GAME, Item.SHUT_DOWN}
_PLAIN: dict[Item, Command] = {
    Item.RESUME: inputs.Resume(),
    Item.UNDO: inputs.Undo(),
    Item.PAUSE: inputs.Pause(),
    Item.REMATCH: inputs.Rematch(),
    Item.NEW_GAME: inputs.ToLobby(),
    Item.HELP: Ask(Request.HELP),
    Item.RULES: Ask(Request.RULES),
    Item.RECALIBRATE: Ask(Request.RECALIBRATE),
    Item.SHUT_DOWN: Ask(Request.SHUT_DOWN),
}

T = TypeVar("T")


def _after(current: T, choices: Sequence[T]) -> T:
    return (
        choices[(choices.index(current) + 1) % len(choices)] if current in choices else choices[0]
    )


def _next_setting(item: Item, options: Options) -> Configure:
    if item is Item.LANGUAGE:
        return Configure(lang=_after(options.lang, options.languages))
    if item is Item.CARDS:
        return Configure(cards="box" if options.cards == "device" else "device")
    if item is Item.VOLUME:
        # Never down to silence, from which a table with no display could not find its way back.
        return Configure(volume=_after(options.volume, range(1, LOUDEST + 1)))
    timing = TIMINGS[_after(options.timing.name, list(TIMINGS))]
    return Configure(timing=replace(timing, tempo=options.timing.tempo))


def _items(state: State, seat: int) -> tuple[Item, ...]:
    playing = bool(state.players) and not (state.game and state.game.over)
    rulings = [ruling.value for ruling in state.rulings] if seat in state.people else []
    applies = {
        **{item: item in rulings for item in (Item.VOID, Item.VALIDATE, Item.REJECT, Item.GRANT)},
        Item.UNDO: state.can_undo,
        Item.PAUSE: playing and not state.paused,
        Item.REMATCH: state.winner_named,
        Item.CARDS: not playing,
        Item.LEAVE: playing and seat in state.people,
        Item.NEW_GAME: bool(state.players),
    }
    return tuple(item for item in Item if applies.get(item, True))


class Menu(Step):
    phase = Phase.MENU
    idle = False

    def __init__(self, state: State, seat: int | None) -> None:
        """With no seat it offers a stored game, to anyone, for as long as it takes."""
        super().__init__(state)
        self.seat = seat
        self._items = _items(state, seat) if seat else (Item.RESUME, Item.NEW_GAME)
        self._item = self._items[0]
        self._confirming = False
        self._listens_from = state.now + _SETTLE_SECONDS
        self._used_at = state.now
        state.emit(events.MenuMoved())

    def finger(self, edge: Edge) -> Next:
        seat = seat_of(edge.pad)
        if self.seat not in (None, seat):
            return None
        if edge.down and edge.at < self._listens_from:
            self._listens_from = edge.at + _SETTLE_SECONDS
        if not tap(self.state.fingers, edge, self._listens_from):
            return None
        self._used_at = self.state.now
        if not is_right(edge.pad):
            self._item, self._confirming = _after(self._item, self._items), False
        elif self._item in _CONFIRMED and self.seat and not self._confirming:
            self._confirming = True
        else:
            return self._choose(self._item, seat)
        self.state.emit(events.MenuMoved())
        return None

    def _choose(self, item: Item, seat: int) -> Next:
        if item in _PLAIN:
            return _PLAIN[item]
        if item is Item.LEAVE:
            return inputs.Leave(seat)
        if item.value in self.state.rulings:
            return Vote(self.state, Ruling(item.value), seat)
        self.state.emit(events.MenuMoved())
        return _next_setting(item, self.state.options)

    def due(self) -> float | None:
        return max(self._used_at, self.state.busy_until) + MENU_SECONDS if self.seat else None

    def view(self) -> View:
        menu = MenuView(self.seat, self._items, self._item, self._confirming)
        return replace(super().view(), menu=menu)


class Vote(Step):
    """Whoever asked for it has voted yes. Bots and the silent abstain."""

    phase = Phase.VOTE
    idle = False

    def __init__(self, state: State, ruling: Ruling, proposer: int) -> None:
        super().__init__(state)
        self._ruling = ruling
        self._votes = {proposer: True}
        state.emit(events.VoteOpened(ruling))

    def finger(self, edge: Edge) -> Next:
        seat = seat_of(edge.pad)
        if seat in self.state.people and tap(self.state.fingers, edge, self.since):
            self._votes[seat] = is_right(edge.pad)
        return None

    def due(self) -> float | None:
        if len(self._votes) == len(self.state.people):
            return self.since
        return max(self.since, self.state.busy_until) + VOTE_SECONDS

    def time_up(self) -> Next:
        margin = sum(1 if vote else -1 for vote in self._votes.values())
        self.state.emit(events.VoteClosed("yes" if margin > 0 else "no" if margin else "tie"))
        ruling = self._ruling if margin > 0 else Ruling.VOID
        return Rule(ruling) if margin >= 0 and ruling in self.state.rulings else DONE

    def view(self) -> View:
        vote = VoteView(self._ruling, self.state.people, dict(self._votes))
        return replace(super().view(), vote=vote, until=self.due())

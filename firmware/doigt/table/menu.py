"""The touch menu and the vote. The left pad means "next" or "no", the right "this" or "yes"."""

from msgspec.structs import replace

from doigt.referee.gestures import tap
from doigt.referee.pads import is_right, seat_of
from doigt.referee.signals import Edge
from doigt.table import events
from doigt.table.actions import STORED_GAME, after, offers
from doigt.table.inputs import Do, Rule
from doigt.table.match import Ruling
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import MenuView, Offer, Phase, View, VoteView

MENU_SECONDS = 20.0
VOTE_SECONDS = 10.0
_SETTLE_SECONDS = 0.5  # so that one tap too many on the way in chooses nothing


def _items(state: State, seat: int) -> tuple[Offer, ...]:
    items = [offer for offer in offers(state, Phase.MENU) if offer.by_touch]
    if seat not in state.people:
        items = [offer for offer in items if not offer.for_a_seat and offer.kind != "ruling"]
    return tuple(items)


class Menu(Step):
    phase = Phase.MENU
    idle = False

    def __init__(self, state: State, seat: int | None) -> None:
        """With no seat it offers a stored game, to anyone, for as long as it takes."""
        super().__init__(state)
        self.seat = seat
        self._items = _items(state, seat) if seat else STORED_GAME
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
            self._item, self._confirming = after(self._item, self._items), False
        elif self._item.confirm != "never" and not self._confirming:
            self._confirming = True
        else:
            return self._choose(self._item, seat)
        self.state.emit(events.MenuMoved())
        return None

    def _choose(self, item: Offer, seat: int) -> Next:
        if item.kind == "ruling":
            return Vote(self.state, Ruling(item.name), seat)
        if item.kind == "setting":
            self.state.emit(events.MenuMoved())
        return Do(item.name, seat)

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

"""The touch menu, and the offer of an unfinished game. Left means "next", and right "this"."""

from math import inf

from doigt.referee.gestures import tap
from doigt.referee.pads import SEATS, is_right, seat_of
from doigt.referee.signals import Edge
from doigt.table import events, stages
from doigt.table.actions import KEEP, STORED_GAME, after, offers
from doigt.table.inputs import Do, Offer
from doigt.table.match import Ruling
from doigt.table.proof import Proof
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase
from doigt.table.vote import Vote

MENU_SECONDS = 8.0
_SETTLE_SECONDS = 0.5  # so that one tap too many on the way in chooses nothing
_MOST_TAPS = 60  # more is drumming, and the others are waiting
_CARRY_ON_SECONDS = 3.0
_STAYS_OPEN = ("help", "rules")


class _Choosing(Step):
    phase = Phase.MENU
    idle = False

    def __init__(self, state: State, seat: int | None, items: tuple[Offer, ...]) -> None:
        super().__init__(state)
        self._seat, self._items, self._item = seat, items, items[0]
        self._listens_from = state.now + _SETTLE_SECONDS
        self._used_at = state.now
        self._taps = 0
        state.emit(events.MenuMoved())

    def finger(self, edge: Edge) -> Next:
        seat = seat_of(edge.pad)
        if self._seat not in (None, seat):
            return None
        if edge.down and edge.at < self._listens_from:
            self._listens_from = edge.at + _SETTLE_SECONDS
        if not tap(self.state.fingers, edge, self._listens_from):
            return None
        self._used_at = self.state.now
        self._taps += 1
        if is_right(edge.pad):
            return self._choose(self._item, seat)
        self._item = after(self._item, self._items)
        self.state.emit(events.MenuMoved())
        return None

    def _choose(self, item: Offer, seat: int) -> Next:
        raise NotImplementedError

    def stage(self) -> stages.Stage:
        return stages.Menu(self._seat, self._items, self._item)


class Menu(_Choosing):
    """Its settings are only tried, until they are kept with a proof on the way out."""

    def __init__(self, state: State, seat: int) -> None:
        items = [offer for offer in offers(state, Phase.MENU) if offer.by_touch]
        if state.seats and seat not in state.people:
            items = [offer for offer in items if not offer.for_a_seat and offer.kind != "ruling"]
        super().__init__(state, seat, tuple(items))
        self._owner = seat

    def _choose(self, item: Offer, seat: int) -> Next:
        state, do = self.state, Do(item.name, seat)
        if item.kind == "ruling":
            return Vote(state, Ruling(item.name), seat)
        if item.confirm != "never":
            return Proof(state, seat, item, do)
        if item.kind == "setting":
            state.kept = state.kept or state.options
            state.emit(events.MenuMoved())
        elif self._changed and item.name not in _STAYS_OPEN:
            return Proof(state, seat, KEEP, do, anyway=True)
        return do

    @property
    def _changed(self) -> bool:
        return self.state.kept not in (None, self.state.options)

    def due(self) -> float | None:
        if self._taps > _MOST_TAPS:
            return self.since
        return max(self._used_at, self.state.busy_until) + MENU_SECONDS

    def time_up(self) -> Next:
        return Proof(self.state, self._owner, KEEP, None) if self._changed else DONE

    def awaited(self) -> events.Awaited | None:
        return events.Awaited("menu", (self._owner,))


class Offering(_Choosing):
    """Anyone may answer, for as long as it takes. Resting fingers answer too."""

    def __init__(self, state: State) -> None:
        super().__init__(state, None, STORED_GAME)

    def _choose(self, item: Offer, seat: int) -> Next:
        do = Do(item.name, seat)
        return do if item.name == "resume" else Proof(self.state, seat, item, do)

    def _resting(self) -> dict[int, float]:
        """Each seat, and since when it has kept still."""
        state = self.state
        seats = (seat for seat in SEATS if seat not in state.bots and state.presence.resting(seat))
        return {seat: max(self.since, state.presence.moved_at([seat])) for seat in seats}

    def due(self) -> float | None:
        resting, people = self._resting(), self.state.people
        since = min((resting[seat] for seat in people if seat in resting), default=inf)
        if since == inf:
            since = max(resting.values(), default=inf)
        return None if since == inf else max(since + _CARRY_ON_SECONDS, self.state.busy_until)

    def time_up(self) -> Next:
        resting = self._resting()
        carry_on, new_game = STORED_GAME
        theirs = not self.state.people or any(seat in resting for seat in self.state.people)
        return self._choose(carry_on if theirs else new_game, min(resting))

    def awaited(self) -> events.Awaited | None:
        return events.Awaited("stored", self.state.people)

"""The touch menu, and the offer of an unfinished game. Left means "next", and right "this"."""

from math import inf

from msgspec.structs import replace

from doigt.referee.gestures import tap
from doigt.referee.pads import SEATS, is_right, pads_of, seat_of
from doigt.referee.signals import Edge
from doigt.table import events, stages
from doigt.table.actions import STORED_GAME, offers
from doigt.table.confirming import ConfirmingStep
from doigt.table.dealing import dealt_again
from doigt.table.inputs import Do, Input, Offer
from doigt.table.state import State
from doigt.table.step import DONE, Next, Step
from doigt.table.view import Phase

MENU_SECONDS = 8.0
_READY_SECONDS = 2.0  # before it closes, once its owner's fingers are back at rest
_SETTLE_SECONDS = 0.5  # so that one tap too many on the way in chooses nothing
_MOST_TAPS = 40  # more is drumming, and the others are waiting
_CARRY_ON_SECONDS = 3.0


class _Choosing(Step):
    idle = False

    def __init__(self, state: State, seat: int | None, items: tuple[Offer, ...]) -> None:
        super().__init__(state)
        self._seat, self._items, self._item = seat, items, items[0]
        self._listens_from = state.now + _SETTLE_SECONDS
        self._taps = 0
        state.emit(events.MenuMoved())

    def finger(self, edge: Edge) -> Next:
        seat = seat_of(edge.pad)
        if self._seat not in (None, seat):
            return None
        if edge.down and edge.at < self._listens_from:
            self._listens_from = edge.at + _SETTLE_SECONDS
        self._taps += edge.down
        if not tap(self.state.fingers, edge, self._listens_from):
            return None
        if is_right(edge.pad):
            return self._choose(self._item, seat)
        self._next()
        return None

    def _next(self) -> None:
        self._item = self._items[(self._items.index(self._item) + 1) % len(self._items)]
        self.state.emit(events.MenuMoved())

    def _choose(self, item: Offer, seat: int) -> Next:
        raise NotImplementedError

    def stage(self) -> stages.Stage:
        return stages.Menu(self._seat, self._items, self._item)


class MenuStep(_Choosing):
    """A choice applies at once, and for the evening."""

    def __init__(self, state: State, seat: int) -> None:
        super().__init__(state, seat, _by_touch(state))
        self._owner, self._options_before = seat, state.options

    def _choose(self, item: Offer, seat: int) -> Next:
        state = self.state
        if item.confirm == "always":
            return ConfirmingStep(state, seat, item)
        if item.name == "resume" and not state.paused:
            return self.time_up()
        if item.kind == "setting":
            state.emit(events.MenuMoved())
        if item.name == "wide" and item.seat is None:
            self._items = tuple(replace(item, seat=other) for other in self._seats())
            self._item = self._items[0]
            return None
        return Do(item.name, item.seat or seat)

    def told(self, message: Input) -> Next:
        return DONE if isinstance(message, Do) and message.action == "recalibrate" else None

    def _seats(self) -> list[int]:
        """The seats that can be given more time: first those with a finger down, last one's own."""
        state = self.state
        usable = (seat for seat in SEATS if state.sensed.out.isdisjoint(pads_of(seat)))
        seats = state.people or usable
        return sorted(seats, key=lambda s: (s == self._owner, not state.presence.resting(s)))

    def _next(self) -> None:
        if self._item.seat is None:  # a choice may have brought "keep" into the list
            items = _by_touch(self.state)
            self._items = items if self._item in items else self._items
        super()._next()

    def due(self) -> float | None:
        state = self.state
        if self._taps > _MOST_TAPS:
            return self.since
        # If both fingers rest and nothing was chosen, the menu was probably opened by drumming.
        fingers = sum(pad in state.fingers.down for pad in pads_of(self._owner))
        ready = fingers >= (1 if state.options != self._options_before else 2)
        used_at = max(self.since, state.presence.moved_at([self._owner]), state.busy_until)
        return used_at + (_READY_SECONDS if ready else MENU_SECONDS)

    def time_up(self) -> Next:
        state = self.state
        shortened = state.options.length != self._options_before.length and state.can_deal_again
        self._options_before = state.options
        return dealt_again(state) if shortened else DONE

    def awaited(self) -> events.Awaited | None:
        return events.Awaited("menu", (self._owner,))


def _by_touch(state: State) -> tuple[Offer, ...]:
    return tuple(offer for offer in offers(state, Phase.MENU) if offer.by_touch)


class StoredGameOffer(_Choosing):
    """Anyone may answer, for as long as it takes.

    A finger that rests on one of the game's seats carries on. On another it asks for a new game.
    """

    def __init__(self, state: State) -> None:
        super().__init__(state, None, STORED_GAME)

    def _choose(self, item: Offer, seat: int) -> Next:
        return Do("resume") if item.name == "resume" else ConfirmingStep(self.state, seat, item)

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

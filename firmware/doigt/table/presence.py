"""Who is at the table, as far as their fingers tell."""

from collections import defaultdict
from collections.abc import Iterable
from math import inf

from doigt.referee.fingers import Fingers
from doigt.referee.gestures import Knocks, knocks
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge

_LANDING_SECONDS = 0.3  # a finger that was on its way down has landed by then
_RESTLESS_LANDINGS, _RESTLESS_SECONDS = 3, 5.0


class Presence:
    def __init__(self, fingers: Fingers) -> None:
        self._fingers = fingers
        self._moved_at: dict[int, float] = defaultdict(lambda: -inf)
        self._bot_left_at: dict[int, float] = defaultdict(lambda: -inf)
        self.knocking: dict[int, Knocks] = {}
        self.arriving: dict[int, float] = {}  # free seats, and since when a finger rests there

    def note(self, edge: Edge, by_hand: bool, seat_is_free: bool) -> None:
        seat = seat_of(edge.pad)
        if not edge.doubtful:
            self._moved_at[seat] = max(self._moved_at[seat], edge.at)
        # A run stays until the table has answered it, which may wait for a verdict.
        if by_hand and edge.down and (run := knocks(self._fingers, edge)):
            self.knocking[seat] = run
        self.arriving.pop(seat, None)
        if seat_is_free and self.resting(seat):
            self.arriving[seat] = edge.at

    def bots_left(self, seats: Iterable[int], now: float) -> None:
        self._bot_left_at.update(dict.fromkeys(seats, now))

    def touched_seats(self) -> list[int]:
        """In the order in which they came, leaving out fingers that a bot left on its pads."""
        landings = sorted(self._fingers.down.items(), key=lambda landing: landing[1])
        seats = ((seat_of(pad), at) for pad, at in landings)
        return list({s: at for s, at in seats if at > self._bot_left_at[s] + _LANDING_SECONDS})

    def moved_at(self, seats: Iterable[int]) -> float:
        """When any of them last moved. An edge that the sensor doubts does not count."""
        return max((self._moved_at[seat] for seat in seats), default=-inf)

    def resting(self, seat: int) -> bool:
        return any(pad in self._fingers.down for pad in pads_of(seat))

    def restless(self, seats: Iterable[int], since: float, now: float) -> tuple[int, ...]:
        """The seats that keep tapping, more often than sitting down would explain."""
        since = max(since, now - _RESTLESS_SECONDS)
        return tuple(seat for seat in seats if self._landings(seat, since) >= _RESTLESS_LANDINGS)

    def _landings(self, seat: int, since: float) -> int:
        touches = (touch for pad in pads_of(seat) for touch in self._fingers.touches(pad, since))
        return sum(touch.began >= since for touch in touches)

    def is_knocking(self, seat: int) -> bool:
        return seat in self.knocking and len(self.knocking[seat].landings) >= _RESTLESS_LANDINGS

    def knocks_over_at(self, seats: Iterable[int]) -> float:
        return max((self.knocking[s].over_at for s in seats if s in self.knocking), default=-inf)

"""Virtual time."""

import heapq
from collections.abc import Callable
from itertools import count
from threading import Event

from doigt.board.clock import Clock, RealClock

_LONGEST_CATCH_UP = 2.0


class VirtualClock:
    """Stands still while code runs, and jumps when it waits. For one thread only."""

    def __init__(self, start: float = 0.0) -> None:
        self._now = start
        self._agenda: list[tuple[float, int, Callable[[], object]]] = []
        self._order = count()

    def now(self) -> float:
        return self._now

    def at(self, when: float, action: Callable[[], object]) -> None:
        heapq.heappush(self._agenda, (when, next(self._order), action))

    @property
    def next_action(self) -> float | None:
        return self._agenda[0][0] if self._agenda else None

    def sleep(self, seconds: float) -> None:
        self.run_to(self._now + seconds)

    def run_to(self, until: float) -> None:
        while self._agenda and self._agenda[0][0] <= until:
            self._act()
        if until > self._now:
            self._now = until

    def wait(self, flag: Event, until: float) -> None:
        while not flag.is_set():
            if not self._agenda or self._agenda[0][0] > until:
                self.run_to(until)
                return
            self._act()

    def _act(self) -> None:
        when, _, action = heapq.heappop(self._agenda)
        if when > self._now:
            self._now = when
        action()


class PacedClock(VirtualClock):
    """Follows real time. After a short delay it catches up, so the chips miss nothing.

    A longer stop, such as Ctrl-Z, is skipped: the table sees a stall, as it would on a Pi.
    """

    def __init__(self, real: Clock | None = None) -> None:
        self._real = real or RealClock()
        super().__init__(self._real.now())

    def wait(self, flag: Event, until: float) -> None:
        while not flag.is_set() and self._now < until:
            target = min(until, self.next_action or until)
            self._real.wait(flag, target)
            now = self._real.now()
            if now - target > _LONGEST_CATCH_UP:
                self._now = target = now
            self.run_to(min(target, now))

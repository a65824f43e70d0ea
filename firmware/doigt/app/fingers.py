"""Fingers on the emulated pads, for Pad signals on a laptop."""

from collections.abc import Callable, Collection
from math import inf

from doigt.app.session import Session
from doigt.referee.pads import Pad
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output

_LEASE_SECONDS = 1.0  # so that a page that is lost leaves no finger behind


class _Fingers(Output):
    """An output, since only the play loop's thread may touch the emulated board."""

    def __init__(self, loop: PlayLoop, move: Callable[[Pad, bool], None]) -> None:
        self._loop, self._move = loop, move
        self._wanted: tuple[set[Pad], float] = set(), -inf  # and until when
        self._down: set[Pad] = set()

    def rest_on(self, pads: Collection[Pad]) -> None:
        self._wanted = set(pads), self._loop.now() + _LEASE_SECONDS
        self._loop.attach(self)

    def tick(self, now: float) -> float | None:
        wanted, until = self._wanted
        before, self._down = self._down, wanted if now < until else set()
        for pad in before ^ self._down:
            self._move(pad, pad in self._down)
        return until if self._down else None


def emulated_fingers(session: Session) -> Callable[[Collection[Pad]], None] | None:
    """Rests fingers on just these pads, from any thread. None on a real board."""
    rig = session.board.rig
    return _Fingers(session.loop, rig.move).rest_on if rig else None

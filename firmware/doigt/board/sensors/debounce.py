"""Tells a finger that leaves a button from a contact that bounces or chatters under it."""

from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Edge

_BOUNCE_SECONDS = 0.025  # a sound contact settles well within this
_QUICKEST_RETURN_SECONDS = 0.06  # no finger releases a button and presses it again sooner
_LONGEST_CHATTER_SECONDS = 0.25
_DISTRUST_SECONDS = 2.0  # after a contact has chattered


class Debouncer:
    """A press is told at once. A release is told when it has lasted, dated by its first edge."""

    def __init__(self, pad: Pad) -> None:
        self.down = False  # as told
        self.opened_at = inf  # of a release that is still undecided
        self._pad = pad
        self._closed = False
        self._changed_at = self._chattered_at = -inf

    @property
    def due(self) -> float:
        """When `decide` next has something to decide."""
        if self.opened_at == inf:
            return inf
        return self._changed_at + (_BOUNCE_SECONDS if self._closed else _QUICKEST_RETURN_SECONDS)

    def change(self, closed: bool, at: float) -> list[Edge]:
        if closed == self._closed:
            return []
        edges = self.decide(at)
        if not closed:
            self.opened_at = min(self.opened_at, at)
        elif not self.down:
            # On a contact that has just chattered, a longer opening may have been chatter too.
            brief = at - self._changed_at < _LONGEST_CHATTER_SECONDS
            edges.append(Edge(self._pad, True, at, doubtful=brief and self._chatters(at)))
            self.down = True
        elif at - self._changed_at > _BOUNCE_SECONDS:
            self._chattered_at = at
        self._closed, self._changed_at = closed, at
        return edges

    def decide(self, now: float) -> list[Edge]:
        """Every change up to this time must have been given."""
        if now < self.due:
            return []
        opened_at, self.opened_at = self.opened_at, inf
        self.down = self._closed
        if self._closed:
            return []
        # If it chatters, the contact may have opened a little before the finger left.
        slack = _QUICKEST_RETURN_SECONDS / 2 if self._chatters(opened_at) else 0.0
        return [Edge(self._pad, False, opened_at + slack, slack)]

    def _chatters(self, at: float) -> bool:
        return at - self._chattered_at < _DISTRUST_SECONDS

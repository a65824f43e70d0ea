"""Many inputs moving as one. No hands do that: it is the sensor, its supply or a spill."""

from collections.abc import Collection, Sequence
from statistics import median

from doigt.referee.pads import Pad
from doigt.touch.history import HUM_SECONDS
from doigt.touch.input import Input

_FEWEST = 7
_MOST_OF = 0.75
_ALIKE = 0.3
_A_FINGER = 4  # times the others' move: it is no part of that
_AS_ONE = 0.08
_OVER_SECONDS = 0.15
_LASTING_SECONDS = 2.0


class Jolt:
    """Loads are of the wired inputs, then of the spare ones."""

    def __init__(self, since: float, witnesses: dict[int, float], size: float) -> None:
        """`witnesses` are the inputs on which no finger explains it, with their loads before."""
        self.since = self._seen_at = since
        self.witnesses = witnesses
        self._size = size

    def over(self, now: float, loads: Sequence[float]) -> bool:
        if median(loads[i] - was for i, was in self.witnesses.items()) / self._size > 0.5:
            self._seen_at = now
        return now - self._seen_at >= _OVER_SECONDS

    def moved_the_bare_levels(self, now: float) -> bool:
        """Levels that rise and stay are simply new. Levels that fall may be water."""
        return self._size < 0 and now - self.since > _LASTING_SECONDS


def jolt_in(
    now: float,
    inputs: Sequence[Input],
    loads: Sequence[float],
    own: Sequence[float],
    seated: Collection[Pad],
    least: float,
) -> Jolt | None:
    """`own` are the loads less their leaks. A negative `least` looks for a rise in level."""
    many = max(_FEWEST, _MOST_OF * len(loads))
    if sum([load / least > 1 for load in loads]) < (many if least > 0 else 1):
        return None
    changes = list(own)
    for each in inputs:
        # An input that nobody uses is set against its bare level, so a slow rise shows too.
        if each.down or (least > 0 and each.pad in seated):
            changes[each.column] -= each.channel.between(now - _AS_ONE - HUM_SECONDS, now - _AS_ONE)
    if sum([change / least > 1 for change in changes]) < many:
        return None
    if least > 0 and _resting_fingers_sink(inputs, own):
        size = median(changes)
        witnesses = [i for i, change in enumerate(changes) if change > size / 2]
        before = {i: loads[i] - changes[i] for i in witnesses}
        return Jolt(now, before, size) if len(witnesses) >= many else None
    # Players do land as one. So this is for those to tell that have no finger, and expect none.
    bare = [
        each.column
        for each in inputs
        if not (each.down or each.search or (least > 0 and each.pad in seated))
    ]
    bare += range(len(inputs), len(loads))
    size = median(loads[i] for i in bare) if bare else 0.0
    if size / least < 1:
        return None
    alike = [i for i in bare if abs(loads[i] / size - 1) <= _ALIKE and changes[i] / size > _ALIKE]
    landing = {e.column for e in inputs if not e.down and changes[e.column] / size > _A_FINGER}
    moved = sum(change / size > 0.5 for i, change in enumerate(changes) if i not in landing)
    if moved >= many and len(alike) >= _MOST_OF * len(bare):
        return Jolt(now, dict.fromkeys(alike, 0.0), size)
    return None


def _resting_fingers_sink(inputs: Sequence[Input], own: Sequence[float]) -> bool:
    """Other fingers' landing makes none of them deeper than it has ever been."""
    sunk = [
        own[each.column] > contact.deepest
        for each in inputs
        if (contact := each.finger.contact) and not contact.young
    ]
    return sum(sunk) >= max(2, len(sunk) / 2)

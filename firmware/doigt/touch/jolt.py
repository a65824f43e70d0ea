"""Many inputs moving as one. No hands do that: it is the sensor, its supply or a spill."""

from collections.abc import Collection, Sequence
from statistics import median

from doigt.referee.pads import Pad
from doigt.touch.history import HUM_SECONDS
from doigt.touch.input import Input

_FEWEST = 7
_MOST_OF = 0.75
_ALIKE = 0.3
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
    spare = range(len(inputs), len(loads))
    bare = [*(each.column for each in inputs if not (each.down or each.search)), *spare]
    resting = {
        e.column: contact for e in inputs if e.finger.resting and (contact := e.finger.contact)
    }
    deeper = [i for i, contact in resting.items() if own[i] > contact.deepest]
    if least > 0 and len(deeper) >= _FEWEST:
        # Hardly an input is bare, so the fingers have to tell.
        size = median(changes[i] for i in deeper)
        return Jolt(now, {i: loads[i] - changes[i] for i in deeper}, size) if size > 0 else None
    # Players do land as one, but that makes no resting finger deeper.
    if least > 0 and 2 * len(deeper) < max(3, len(resting)):
        bare = [i for i in bare if i in spare or inputs[i].pad not in seated]
    size = median(loads[i] for i in bare) if bare else 0.0
    if size / least < 1:
        return None
    alike = [i for i in bare if abs(loads[i] / size - 1) <= _ALIKE and changes[i] / size > _ALIKE]
    moved = sum(change / size > 0.5 for change in changes)
    if moved >= many and len(alike) >= _MOST_OF * len(bare):
        return Jolt(now, dict.fromkeys(alike, 0.0), size)
    return None

"""Many inputs moving as one. No hands do that: it is the sensor, its supply or a spill."""

from collections.abc import Collection, Sequence
from statistics import median

from doigt.referee.pads import Pad
from doigt.touch.input import Input

_FEWEST = 7
_MOST_OF = 0.75
_ALIKE = 0.3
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
    spare = range(len(inputs), len(loads))
    bare = [*(each.column for each in inputs if not (each.down or each.search)), *spare]
    resting = {
        each.column: contact.recent
        for each in inputs
        if (contact := each.finger.contact) and not contact.young
    }
    changes = [load - resting.get(i, 0) for i, load in enumerate(own)]
    if least > 0 and len(resting) >= max(_FEWEST, _MOST_OF * len(loads)):
        # Hardly an input is bare, so the fingers have to tell: all far deeper at once.
        deeper = {
            each.column: loads[each.column] - changes[each.column]
            for each in inputs
            if (contact := each.finger.contact)
            and own[each.column] > (1.1 + 1.5 * contact.roughness) * contact.peak
            and not contact.young
        }
        if len(deeper) >= _MOST_OF * len(resting):
            return Jolt(now, deeper, median(changes[i] for i in deeper))
    if sum([loads[i] / least > 1 for i in bare]) * 2 <= len(bare):
        return None
    # Players do land as one, but that makes no resting finger deeper.
    felt = sum(changes[i] > max(loads[j] for j in bare) / 3 for i in resting)
    if least > 0 and (felt < 2 or 2 * felt <= len(resting)):
        bare = [i for i in bare if i in spare or inputs[i].pad not in seated]
    size = median(loads[i] for i in bare) if bare else 0.0
    if size / least < 1:
        return None
    alike = [i for i in bare if abs(loads[i] / size - 1) <= _ALIKE and changes[i] / size > _ALIKE]
    many = sum(change / size > 0.5 for change in changes) >= max(_FEWEST, _MOST_OF * len(loads))
    if many and len(alike) >= _MOST_OF * len(bare):
        return Jolt(now, dict.fromkeys(alike, 0.0), size)
    return None

"""Many inputs moving as one. No hands do that: it is the sensor, its supply or a spill."""

from collections.abc import Sequence
from statistics import median

_FEWEST = 7  # two hands could cover fewer
_MOST_OF = 0.75
_ALIKE = 0.3
_OVER_SECONDS = 0.15
_LASTING_SECONDS = 2.0


class Jolt:
    """`witnesses` are the inputs on which it showed with no finger to explain it."""

    def __init__(self, since: float, witnesses: Sequence[int], size: float) -> None:
        self.since = self._seen_at = since
        self.witnesses = witnesses
        self._size = size

    def over(self, now: float, loads: Sequence[float]) -> bool:
        if median(loads[i] for i in self.witnesses) / self._size > 0.5:
            self._seen_at = now
        return now - self._seen_at >= _OVER_SECONDS

    def moved_the_bare_levels(self, now: float) -> bool:
        """Levels that rise and stay are simply new. Levels that fall may be water."""
        return self._size < 0 and now - self.since > _LASTING_SECONDS


def jolt_in(
    now: float,
    loads: Sequence[float],
    changes: Sequence[float],
    witnesses: Sequence[int],
    least: float,
) -> Jolt | None:
    """`changes` are the inputs' own, with leaks taken off. A negative `least` looks for a rise."""
    size = median(loads[i] for i in witnesses) if witnesses else 0.0
    if size / least < 1:
        return None
    alike = [
        i for i in witnesses if abs(loads[i] / size - 1) <= _ALIKE and changes[i] / size > _ALIKE
    ]
    moved = [i for i, change in enumerate(changes) if change / size > 0.5]
    many = len(moved) >= max(_FEWEST, _MOST_OF * len(loads))
    return Jolt(now, alike, size) if many and len(alike) >= _MOST_OF * len(witnesses) else None

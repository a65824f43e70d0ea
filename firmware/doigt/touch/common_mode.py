"""Most of a chip's inputs moving as one. No hands do that: it is the chip's supply, or a spill."""

from collections import deque
from collections.abc import Callable, Sequence
from statistics import fmean, median

from doigt.touch import quantities as q
from doigt.touch.strays import Frame

_FEWEST, _MOST_OF = 7, 0.75  # of the inputs
_ALIKE = 0.25  # they move by the same load, within this share of it
_WITNESSES = 2


class CommonMode:
    def __init__(self, could_be_a_finger: Callable[[int, bool], bool]) -> None:
        """The function takes a lead, and whether its load has risen."""
        self._could_be_a_finger = could_be_a_finger
        self._frames: deque[Frame] = deque()
        self._before: Sequence[float] = ()
        self._witnesses: list[int] = []
        self._rose = False
        self._moved_at: float | None = None

    @property
    def moving(self) -> bool:
        return self._moved_at is not None

    def forget(self) -> None:
        self._frames.clear()
        self._moved_at = None

    def note(self, at: float, levels: Sequence[float]) -> None:
        frames = self._frames
        frames.append(Frame(at, levels))
        while len(frames) > 2 and frames[1].at < at - q.SLICE / 2:
            frames.popleft()

    def look(self, faintest: float) -> bool:
        """Whether the inputs have just moved as one."""
        then, now = self._frames[0], self._frames[-1]
        many = max(_FEWEST, _MOST_OF * len(now.levels))
        changes = _changes(then.levels, now.levels)
        size = sorted(changes)[len(changes) // 2]
        if abs(size) < faintest or not q.SHORTED < 1 + size < 1 / q.SHORTED:
            return False
        alike = [lead for lead, change in enumerate(changes) if abs(change / size - 1) < _ALIKE]
        witnesses = [lead for lead in alike if not self._could_be_a_finger(lead, size > 0)]
        if len(alike) < many or len(witnesses) < _WITNESSES:
            return False
        if not self.moving:
            self._before, self._witnesses, self._rose = then.levels, witnesses, size > 0
        self._moved_at = now.at
        return True

    def lasting_loads(self) -> list[float] | None:
        """What each input has gained, once they have all settled. None until then."""
        frames = self._frames
        if self._moved_at is None:
            return None
        # Players may have been seated since, as when a script starts with every finger landing.
        if all(self._could_be_a_finger(lead, self._rose) for lead in self._witnesses):
            self._moved_at = None
            return [0.0] * len(self._before)
        if frames[-1].at < self._moved_at + q.SETTLING:
            return None
        self._moved_at = None
        now = [fmean(column) for column in zip(*(frame.levels for frame in frames), strict=True)]
        changes = _changes(self._before, now)
        size = median(changes[lead] for lead in self._witnesses)
        # An input that moved otherwise has had a finger come or go meanwhile.
        return [each if abs(each - size) < abs(size) / 10 else size for each in changes]


def _changes(before: Sequence[float], now: Sequence[float]) -> list[float]:
    return [was / (level or 1) - 1 for was, level in zip(before, now, strict=True)]

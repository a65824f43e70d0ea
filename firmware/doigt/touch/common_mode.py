"""Inputs that move in the same instant, in a way that no hands could.

Either most of a chip's inputs move alike, as when its supply is disturbed, or several move while
one reads less than bare, as when a cable is pulled. What lasts of it is a change of bare levels.
"""

from collections import deque
from collections.abc import Callable, Sequence
from statistics import fmean, median

from doigt.touch import quantities as q
from doigt.touch.strays import Frame

_FEWEST, _MOST_OF = 7, 0.75  # of the inputs
_ALIKE = 0.25  # they move by the same load, within this share of it
_WITNESSES = 2  # inputs whose move can be no finger's


class CommonMode:
    def __init__(self, could_be_a_finger: Callable[[int, bool], bool]) -> None:
        """The function takes a lead, and whether its load has risen."""
        self._could_be_a_finger = could_be_a_finger
        self._frames: deque[Frame] = deque()
        self._before: Sequence[float] = ()
        self._witnesses: list[int] = []  # if the inputs moved alike
        self._steps: list[float] = []
        self._began = 0.0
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

    def look(self, least: float, under_bare: Sequence[int] = ()) -> bool:
        """Whether they have just moved so, by this load at least. Some leads read `under_bare`."""
        then, now = self._frames[0], self._frames[-1]
        steps = _changes(then.levels, now.levels)
        witnesses = self._alike(steps, least)
        if not self.moving and (witnesses or _jumped(steps, least, under_bare)):
            self._before, self._witnesses, self._began = then.levels, witnesses, now.at
            self._moved_at = now.at
        if witnesses:
            self._moved_at = now.at
        if self.moving and now.at - self._began < q.HUM:
            self._steps = _changes(self._before, now.levels)
        return self.moving

    def lasting_loads(self) -> list[float] | None:
        """What each input has gained, once they have all settled. None until then."""
        frames, witnesses = self._frames, self._witnesses
        # Players may have been seated since, as when a script starts with every finger landing.
        if witnesses and all(self._could_be_a_finger(n, self._steps[n] > 0) for n in witnesses):
            self._moved_at = None
            return [0.0] * len(self._before)
        if self._moved_at is None or frames[-1].at < self._moved_at + q.FLINCH:
            return None
        self._moved_at = None
        now = [fmean(column) for column in zip(*(frame.levels for frame in frames), strict=True)]
        changes, steps = _changes(self._before, now), self._steps
        if witnesses:
            steps = [median(changes[lead] for lead in witnesses)] * len(changes)
        # An input that has moved otherwise has had a finger come or go meanwhile.
        return [
            change if abs(change - step) < abs(step) / 10 else step
            for change, step in zip(changes, steps, strict=True)
        ]

    def _alike(self, steps: Sequence[float], least: float) -> list[int]:
        """The witnesses, if most inputs have moved alike."""
        size = sorted(steps)[len(steps) // 2]
        if abs(size) < least or not q.SHORTED < 1 + size < 1 / q.SHORTED:
            return []
        alike = [lead for lead, step in enumerate(steps) if abs(step / size - 1) < _ALIKE]
        witnesses = [lead for lead in alike if not self._could_be_a_finger(lead, size > 0)]
        enough = len(alike) >= max(_FEWEST, _MOST_OF * len(steps)) and len(witnesses) >= _WITNESSES
        return witnesses if enough else []


def _jumped(steps: Sequence[float], least: float, under_bare: Sequence[int]) -> bool:
    """A lead that falls off moves only its neighbours with it, through its leaks."""
    if not any(steps[lead] < -least for lead in under_bare):
        return False
    moved = [lead for lead, step in enumerate(steps) if abs(step) > least]
    return len(moved) > 2 and moved[-1] - moved[0] > 2


def _changes(before: Sequence[float], now: Sequence[float]) -> list[float]:
    return [was / (level or 1) - 1 for was, level in zip(before, now, strict=True)]

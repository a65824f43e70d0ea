"""Inputs that move in the same instant, in a way that no hands could.

Either most of a chip's inputs move alike, as when its supply is disturbed, or several move while
one reads less than bare, as when a cable is pulled. What lasts of it is a change of bare levels.
"""

from collections import deque
from collections.abc import Collection, Mapping, Sequence
from statistics import fmean, median

from doigt.referee.pads import Pad
from doigt.touch import quantities as q
from doigt.touch.input import Input
from doigt.touch.model import ChipModel
from doigt.touch.strays import Levels

_FEWEST, _MOST_OF = 7, 0.75  # of the inputs
_ALIKE = 0.25  # they move by the same load, within this share of it
_WITNESSES = 2  # inputs whose move can be no finger's
_INSTANT = q.SLICE / 2


class CommonMode:
    def __init__(self, inputs: Mapping[int, Input], chip: ChipModel) -> None:
        """`inputs` are by lead."""
        self._inputs, self._chip = inputs, chip
        self.seated: Collection[Pad] = ()  # fingers may well land on these all at once
        self.frames: deque[tuple[float, Levels]] = deque(maxlen=64)
        self.moving = False
        self._before: Levels = ()
        self._witnesses: list[int] = []  # if the inputs moved alike
        self._steps: list[float] = []
        self._began = self._moved_at = 0.0

    def look(self, faintest: float) -> bool:
        """Whether they have just moved so. No load under `faintest` means anything."""
        frames, least = self.frames, max(2 * faintest, self._chip.expected / 4)
        now, levels = frames[-1]
        while len(frames) > 2 and frames[1][0] < now - _INSTANT:
            frames.popleft()
        steps = self._changes(frames[0][1], levels)
        witnesses = self._alike(steps, least)
        if not self.moving and (witnesses or self._jumped(steps, least)):
            self._before, self._witnesses = frames[0][1], witnesses
            self.moving, self._began, self._moved_at = True, now, now
        if witnesses:
            self._moved_at = now
        if self.moving and now - self._began < q.HUM:
            self._steps = self._changes(self._before, levels)
        return self.moving

    def settle(self) -> bool:
        """Once the inputs are steady, takes what has lasted into their bare levels, and says so."""
        witnesses, steps, now = self._witnesses, self._steps, self.frames[-1][0]
        # Players may have been seated since, as when a script starts with every finger landing.
        if witnesses and all(self._could_be_a_finger(n, steps[n] > 0) for n in witnesses):
            self.moving = False
        elif now > self._moved_at + q.FLINCH:
            self.moving = False
            self._shift_the_bare_levels()
        return not self.moving

    def _shift_the_bare_levels(self) -> None:
        inputs, witnesses, steps = self._inputs, self._witnesses, self._steps
        levels = [fmean(column) for column in zip(*(row for _at, row in self.frames), strict=True)]
        changes = self._changes(self._before, levels)
        if witnesses:
            touched = {lead for lead, each in inputs.items() if each.down}
            common = median(changes[lead] for lead in {*witnesses} - touched or witnesses)
            # A move whose start went unseen may only have brought them back to their bare levels.
            lowest = min(each.model.bare / (levels[n] or 1) - 1 for n, each in inputs.items())
            steps = [max(common, min(0.0, lowest))] * len(steps)
            self._chip.hidden = max(0.0, self._chip.hidden + min(0.0, common))  # it has gone again
        # The rest of an input's change is an error in its step, or if large, a finger's doing.
        errors = {lead: abs(changes[lead] - steps[lead]) for lead in inputs}
        most = 3 * median(errors.values())
        for lead, each in inputs.items():
            each.bare.shift(steps[lead])
            each.model.bare_error += min(errors[lead], most)

    def _alike(self, steps: Sequence[float], least: float) -> list[int]:
        """The witnesses, if most inputs have moved alike."""
        size = sorted(steps)[len(steps) // 2]
        if abs(size) < least or not q.SHORTED < 1 + size < 1 / q.SHORTED:
            return []
        alike = [lead for lead, step in enumerate(steps) if abs(step / size - 1) < _ALIKE]
        witnesses = [lead for lead in alike if not self._could_be_a_finger(lead, size > 0)]
        enough = len(alike) >= max(_FEWEST, _MOST_OF * len(steps)) and len(witnesses) >= _WITNESSES
        return witnesses if enough else []

    def _jumped(self, steps: Sequence[float], least: float) -> bool:
        """A lead that falls off is no such jump, since it moves only its neighbours."""
        moved = [lead for lead, step in enumerate(steps) if abs(step) > least]
        if len(moved) < 3 or moved[-1] - moved[0] < 3 or not self._chip.expected:
            return False
        now, levels = self.frames[-1]
        # By over half a finger, since a leak or a hovering hand may have passed for drift.
        under_bare = -2.5 * least - self._chip.hidden
        return any(
            steps[lead] < -least
            and each.model.bare / (levels[lead] or 1) - 1 < under_bare
            and each.untouched(now - q.TAP)
            for lead, each in self._inputs.items()
        )

    def _could_be_a_finger(self, lead: int, rose: bool) -> bool:
        if (each := self._inputs.get(lead)) is None:
            return False
        just_moved = each.moved_at > self.frames[-1][0] - q.SLICE
        if rose:
            return each.pad in self.seated and (just_moved or not each.down)
        return each.down or just_moved

    def _changes(self, before: Levels, now: Levels) -> list[float]:
        """As loads, so that an input moves as far with a finger on it as without."""
        inputs = self._inputs
        bare = [inputs[n].model.bare if n in inputs else was for n, was in enumerate(before)]
        return [
            base / (level or 1) - base / (was or 1)
            for base, was, level in zip(bare, before, now, strict=True)
        ]

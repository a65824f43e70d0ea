"""Turns levels into loads, on the scale that follows a finger's pressure most nearly.

Pressure may add capacitance in proportion, or lower the level in proportion, or anything between;
for a deep finger those differ by half. Tremor tells which: on the right scale it is the same share
of the load whether the finger presses hard or lightly.
"""

from collections.abc import Sequence
from math import log

_FIRST_GUESS, _GUESS_WEIGHT = 0.25, 0.15
_MOST_WEIGHT = 50.0
_FOLLOW = 0.08
_OUTLIER = 0.4  # a feint in mid-slice is no tremor
_PACE = 0.04  # a slice: the loads already taken must stay nearly comparable


class Response:
    def __init__(self) -> None:
        self._bend = _FIRST_GUESS  # 0 follows the capacitance, and 1 the drop in level
        self._weight, self._sum = _GUESS_WEIGHT, _GUESS_WEIGHT * _FIRST_GUESS
        self._means: dict[int, tuple[float, float, int]] = {}

    def loads(self, rests: Sequence[float], levels: Sequence[float]) -> list[float]:
        bend = self._bend
        return [
            (drop := rest - level) / (level + bend * drop or 1)
            for rest, level in zip(rests, levels, strict=True)
        ]

    def learn(self, resting: dict[int, tuple[float, float]]) -> None:
        """Takes the mean and the spread of a slice, for each input with a finger at rest."""
        means = {}
        for column, (load, spread) in resting.items():
            if load > 0 and spread > 0:
                roughness = log(spread / load)
                usual_load, usual, slices = self._means.get(column, (load, roughness, 0))
                harder = load - usual_load
                rougher = min(_OUTLIER, max(-_OUTLIER, roughness - usual))
                self._weight += harder * harder
                self._sum += harder * (rougher + harder * self._bend)
                pull = max(_FOLLOW, 1 / (slices + 2))
                means[column] = usual_load + pull * harder, usual + pull * rougher, slices + 1
        self._means = means
        if self._weight > _MOST_WEIGHT:
            self._weight, self._sum = self._weight / 2, self._sum / 2
        aim = min(1.0, max(0.0, self._sum / self._weight))
        self._bend += min(_PACE, max(-_PACE, aim - self._bend))

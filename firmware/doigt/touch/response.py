"""Turns levels into loads, on the scale that follows a finger's pressure most nearly.

Pressure may add capacitance in proportion, or lower the level in proportion, or anything between;
for a deep finger those differ by half. Tremor tells which: on the right scale it is the same share
of the load whether the finger presses hard or lightly.
"""

from collections.abc import Sequence
from math import log, log1p, sqrt

_SCATTER = 0.25  # of one slice's roughness, in its logarithm
_OUTLIER = 0.4  # a feint in mid-slice is no tremor
_CLEAR = 2.0  # times the noise: a smaller spread tells nothing of the finger
_FIRST_WEIGHT, _MOST_WEIGHT = 0.05, 20.0
_FOLLOW = 0.08
_PACE = 0.04  # a slice: the loads already taken must stay nearly comparable


class Response:
    def __init__(self) -> None:
        self._bend = 0.0  # 0 follows the capacitance, and 1 the drop in level
        self._weight, self._sum = _FIRST_WEIGHT, 0.0
        self._means: dict[int, tuple[float, float, int]] = {}

    def loads(self, rests: Sequence[float], levels: Sequence[float]) -> list[float]:
        bend = self._bend
        return [
            (drop := rest - level) / (level + bend * drop or 1)
            for rest, level in zip(rests, levels, strict=True)
        ]

    def learn(self, resting: dict[int, tuple[float, float, float]]) -> None:
        """Takes a slice's mean, spread and noise, for each input with a finger at rest."""
        means = {}
        for column, (load, spread, noise) in resting.items():
            # As capacitance, so that what is learnt does not feed on itself.
            unbent = max(1 - self._bend * load, 0.05)
            capacitance, spread = load / unbent, spread / unbent**2
            if load > 0 and spread > _CLEAR * noise * (1 + capacitance) ** 2 > 0:
                means[column] = self._compare(column, log1p(capacitance), log(spread / capacitance))
        self._means = means
        if self._weight > _MOST_WEIGHT:
            self._weight, self._sum = self._weight / 2, self._sum / 2
        sure_of = self._sum / self._weight - _SCATTER / sqrt(self._weight) / 2
        self._bend += min(_PACE, max(-_PACE, min(1.0, max(0.0, sure_of)) - self._bend))

    def _compare(self, column: int, depth: float, roughness: float) -> tuple[float, float, int]:
        """With this finger's own recent slices: the bend is the slope of roughness on depth."""
        usual_depth, usual, slices = self._means.get(column, (depth, roughness, 0))
        deeper, rougher = depth - usual_depth, min(_OUTLIER, max(-_OUTLIER, roughness - usual))
        self._weight += deeper * deeper
        self._sum += deeper * rougher
        pull = max(_FOLLOW, 1 / (slices + 2))
        return usual_depth + pull * deeper, usual + pull * rougher, slices + 1

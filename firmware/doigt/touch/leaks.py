"""How much of each finger shows on the inputs next to it, learnt from play."""

from collections.abc import Sequence
from math import sqrt
from operator import mul

from doigt.touch.history import mean_and_spread

_USUAL, _UNSURE = 0.11, 0.085  # before anything is learnt: anywhere from none to a quarter
_KNOWN, _ENOUGH_KNOWN = 0.035, 4
_MOST = 0.45
_NEGLIGIBLE = 0.004
_MODEL_ERROR = 0.04  # of a step: no single one settles the matter
_FORGETTING = 0.0015**2  # leads get moved


class Leak:
    """Into one input: a Kalman filter on each neighbour's share, so it knows how sure it is."""

    def __init__(self, beside: Sequence[int], near: Sequence[int]) -> None:
        """From the leads beside this one, and from others that may come near it."""
        self.sources = sources = [*beside, *near]
        self._beside = len(beside)
        self.terms: list[tuple[int, float]] = []  # each source that matters, with its share
        self._unseen = set(range(len(sources)))
        self._shares = [0.0] * len(sources)
        self._covariance = [[0.0] * len(sources) for _source in sources]
        self.expect(0.0, _UNSURE)
        self._unseen = set(range(len(beside)))
        self.expect(_USUAL, _UNSURE)

    def error(self, loads: Sequence[float]) -> float:
        """The standard error of the leak from these loads, one for each input."""
        near = [loads[source] for source in self.sources]
        spread = [sum(map(mul, row, near)) for row in self._covariance]
        return sqrt(max(0.0, sum(map(mul, spread, near))))

    def learn(self, step: float, steps: Sequence[float], noise: float) -> None:
        """This input, with no finger of its own, moved by `step` as the others did by `steps`."""
        near = [steps[source] for source in self.sources]
        size = sum(map(mul, near, near))
        if size <= noise * noise:
            return
        spread = [sum(map(mul, row, near)) for row in self._covariance]
        surprise = step - sum(map(mul, self._shares, near))
        expected = sum(map(mul, spread, near)) + noise * noise + size * _MODEL_ERROR**2
        # A great surprise is more likely a hand over this pad than news of a leak.
        expected *= max(1.0, surprise * surprise / expected / 4) ** 2
        for i, row in enumerate(self._covariance):
            gain = spread[i] / expected
            self._shares[i] = min(_MOST, max(0.0, self._shares[i] + gain * surprise))
            row[:] = [value - gain * other for value, other in zip(row, spread, strict=True)]
            if near[i]:
                row[i] += _FORGETTING
                self._unseen.discard(i)
        self._publish()

    def known(self) -> list[float]:
        return [self._shares[i] for i in range(self._beside) if self._covariance[i][i] < _KNOWN**2]

    def expect(self, share: float, error: float) -> None:
        """For the sources of which nothing has been seen."""
        for i in self._unseen:
            self._shares[i], self._covariance[i][i] = share, error * error
        if self._unseen:
            self._publish()

    def _publish(self) -> None:
        pairs = zip(self.sources, self._shares, strict=True)
        self.terms[:] = [(source, share) for source, share in pairs if share > _NEGLIGIBLE]


def expect_the_usual(leaks: Sequence[Leak]) -> None:
    """A table's leads are laid alike, so those that are known tell of the rest."""
    known = [share for leak in leaks for share in leak.known()]
    if len(known) >= _ENOUGH_KNOWN:
        mean, spread = mean_and_spread(known)
        error = min(_UNSURE, max(1.01 * _KNOWN, spread + 2 * _UNSURE / len(known)))
        for leak in leaks:
            leak.expect(mean, error)

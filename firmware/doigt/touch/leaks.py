"""How much of each finger shows on the inputs next to it, learnt from play."""

from collections import deque
from collections.abc import Sequence
from math import sqrt
from operator import mul, sub

from doigt.referee.pads import ALL_PADS, Pad

_USUAL, _UNSURE = 0.11, 0.085  # before anything is learnt: anywhere from none to a quarter
_KNOWN, _WELL_KNOWN, _ENOUGH_KNOWN = 0.035, 0.012, 4
_MOST = 0.35
_NEGLIGIBLE = 0.004
_MODEL_ERROR = 0.04  # of a step: no single one settles the matter
_FORGETTING = 0.002**2  # leads get moved
_UNDOABLE = 6  # slices: a landing is found by then


class Leak:
    """Into one input: a Kalman filter on each neighbour's share, so it knows how sure it is."""

    def __init__(self, beside: Sequence[int], near: Sequence[int]) -> None:
        """From the leads beside this one, and from others that may come near it."""
        self.sources = sources = [*beside, *near]
        self.terms: list[tuple[int, float]] = []  # each source that matters, with its share
        self._beside = len(beside)
        self._shares = [0.0] * len(sources)
        self._covariance = [[0.0] * len(sources) for _source in sources]
        self._undo: deque[tuple[float, list[float], list[list[float]], set[int]]]
        self._undo = deque(maxlen=_UNDOABLE)
        self._unseen = set(range(len(sources)))
        self.expect(0.0, _UNSURE)
        self._unseen = set(range(len(beside)))
        self.expect(_USUAL, _UNSURE)

    def error(self, loads: Sequence[float]) -> float:
        """The standard error of the leak from these loads, one for each input."""
        variance = 0.0
        for first, second, weight in self._weights:
            variance += weight * loads[first] * loads[second]
        return sqrt(variance) if variance > 0 else 0.0

    def learn(
        self, at: float, step: float, before: Sequence[float], now: Sequence[float], noise: float
    ) -> None:
        """This input, with no finger of its own, moved by `step` as the others' loads changed."""
        near = [now[source] - before[source] for source in self.sources]
        size = sum(map(mul, near, near))
        if size <= noise * noise:
            return
        spread = [sum(map(mul, row, near)) for row in self._covariance]
        unknown = sum(map(mul, spread, near))
        surprise = step - sum(map(mul, self._shares, near))
        if unknown < size * _WELL_KNOWN**2 and size < 100 * noise * noise:
            return  # too small a step to be worth the time
        if min(step, surprise) > 0:  # as when its own finger lands with a neighbour's
            rows = [row[:] for row in self._covariance]
            self._undo.append((at, self._shares[:], rows, set(self._unseen)))
        expected = unknown + noise * noise + size * _MODEL_ERROR**2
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

    def unlearn(self, since: float) -> None:
        """A finger of its own was here from then on, so those steps were not all leak."""
        while self._undo and self._undo[-1][0] > since:
            _at, self._shares, self._covariance, self._unseen = self._undo.pop()
            self._publish()

    def known(self) -> list[float]:
        return [self._shares[i] for i in range(self._beside) if self._covariance[i][i] < _KNOWN**2]

    def expect(self, share: float, error: float) -> None:
        """For the sources of which nothing has been seen."""
        for i in self._unseen:
            self._shares[i], self._covariance[i][i] = share, error * error
        if self._unseen or not self.terms:
            self._publish()

    def _publish(self) -> None:
        sources = self.sources
        pairs = zip(sources, self._shares, strict=True)
        self.terms[:] = [(source, share) for source, share in pairs if share > _NEGLIGIBLE]
        self._weights = [
            (sources[i], sources[j], row[j] * (1 if i == j else 2))
            for i, row in enumerate(self._covariance)
            for j in range(i + 1)
        ]


class Leaks:
    """Between all the inputs of a bank. `leads` are their places on the sensor."""

    def __init__(self, pads: Sequence[Pad], leads: Sequence[int]) -> None:
        self.into = [_leak_into(column, pads, leads) for column in range(len(pads))]
        self.leaked = [0.0] * len(pads)  # in the last frame
        self._terms = [(column, leak.terms) for column, leak in enumerate(self.into)]
        self._anchors: dict[int, tuple[float, list[float]]] = {}

    def take_off(self, loads: list[float]) -> list[float]:
        """One round of Gauss and Seidel, from the last frame's answer."""
        own = list(map(sub, loads, self.leaked))
        for column, terms in self._terms:
            load = loads[column]
            for source, share in terms:
                load -= share * own[source]
            own[column] = load
        self.leaked = list(map(sub, loads, own))
        return own

    def forget(self, column: int) -> None:
        """This input is about to move for reasons of its own."""
        self._anchors.pop(column, None)

    def learn(
        self, at: float, column: int, own: list[float], fingers: list[float], noise: float
    ) -> None:
        """From a slice in which this input had no finger. `fingers` are the others' loads."""
        leak, load = self.into[column], own[column]
        for source, share in leak.terms:
            load += share * own[source]
        if anchor := self._anchors.get(column):
            leak.learn(at, load - anchor[0], anchor[1], fingers, noise)
        self._anchors[column] = load, fingers

    def expect_the_usual(self) -> None:
        """A table's leads are laid alike, so those that are known tell of the rest."""
        known = [share for leak in self.into for share in leak.known()]
        if len(known) >= _ENOUGH_KNOWN:
            mean = sum(known) / len(known)
            error = min(_UNSURE, 1.01 * _KNOWN + mean / 2)
            for leak in self.into:
                leak.expect(mean, error)


def _leak_into(column: int, pads: Sequence[Pad], leads: Sequence[int]) -> Leak:
    """From the leads on either side, and from the pads on either side round the table."""
    beside = [other for other, lead in enumerate(leads) if abs(lead - leads[column]) == 1]
    ring = [pads.index(pad) for pad in ALL_PADS if pad in pads]
    place = ring.index(column)
    near = {ring[place - 1], ring[(place + 1) % len(ring)]} - {column, *beside}
    return Leak(beside, sorted(near))

"""Takes off each pad what its neighbours' fingers add to it, and learns those shares from play."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from operator import sub
from statistics import fmean

from doigt.referee.pads import ALL_PADS, Pad
from doigt.touch import quantities as q
from doigt.touch.history import Channel
from doigt.touch.model import Leak

_STEP_ERROR = 0.04  # of a neighbour's step: no single one settles the matter
_FORGETTING = 0.003  # is added to the error at each step, since leads get moved
_KNOWN = 0.035  # a smaller error
_SURPRISE = 2  # standard deviations: more is likelier a hand over this pad than news of a leak


class Leaks:
    def __init__(self, channels: Mapping[Pad, Channel]) -> None:
        self._channels = [*channels.values()]
        self.leaked = [0.0] * len(channels)  # into each pad, in the last frame
        self._slices: deque[Sequence[float]] = deque(maxlen=3)
        self._totals: deque[Sequence[float]] = deque(maxlen=3)  # the same, with their leaks
        self._beside: list[Leak] = []
        for pad, channel in channels.items():
            known = channel.model.leaks
            for other, share in _neighbours(pad, channels).items():
                known.setdefault(other, Leak(share))
                self._beside += [known[other]] if share else []
            channel.sources = [(channels[p].column, known[p]) for p in known if p in channels]

    def forget(self) -> None:
        self.leaked = [0.0] * len(self._channels)
        self._slices.clear()

    def take_off(self, loads: list[float]) -> list[float]:
        """One round of the Gauss-Seidel method, from the last frame's answer."""
        own = list(map(sub, loads, self.leaked))
        for column, channel in enumerate(self._channels):
            load = loads[column]
            for source, leak in channel.sources:
                if own[source] > 0:
                    load -= leak.share * own[source]
            own[column] = load
        self.leaked = list(map(sub, loads, own))
        return own

    def learn(
        self, means: Sequence[float], own_moves: Sequence[float | None], touched: Sequence[bool]
    ) -> None:
        """Takes a slice, and learns from the step between the two slices before it.

        By now it is known how far each pad may have moved by itself in that step: `own_moves`
        has a standard deviation, or None if its own finger came or went.
        """
        self._slices.append(means)
        self._totals.append(
            [
                mean + sum([leak.share * max(0, means[i]) for i, leak in channel.sources])
                for mean, channel in zip(means, self._channels, strict=True)
            ]
        )
        if len(self._slices) < 3:
            return
        steps = list(map(sub, self._slices[1], self._slices[0]))
        for column, own_move in enumerate(own_moves):
            if own_move is not None:
                step = self._totals[1][column] - self._totals[0][column]
                near = [
                    (leak, steps[i]) for i, leak in self._channels[column].sources if touched[i]
                ]
                if _update(near, step, own_move):
                    self._guess_the_rest()

    def _guess_the_rest(self) -> None:
        """A table's leads are laid alike, so those that are known tell of the others."""
        unseen = [leak for leak in self._beside if not leak.measured]
        known = [leak.share for leak in self._beside if leak.error < _KNOWN] if unseen else []
        if len(known) >= 4:
            for leak in unseen:
                leak.share = fmean(known)
                leak.error = min(q.LEAK_ERROR, _KNOWN + leak.share / 2)


def _update(near: Sequence[tuple[Leak, float]], step: float, own_move: float) -> bool:
    """One step of a Kalman filter on each share. `near` has each neighbour's own step."""
    size = hypot(*[theirs for _leak, theirs in near])
    if size < 3 * own_move or abs(step) > 2 * q.LEAK_AT_MOST * size:
        return False
    surprise = step - sum(leak.share * theirs for leak, theirs in near)
    variance = sum((leak.error * theirs) ** 2 for leak, theirs in near)
    variance += own_move**2 + (_STEP_ERROR * size) ** 2
    if surprise * sum(theirs for _leak, theirs in near) > 0:  # a hand can only add to a leak
        variance *= max(1.0, surprise**2 / variance / _SURPRISE**2) ** 2
    for leak, theirs in near:
        gain = leak.error**2 * theirs / variance
        leak.share = min(q.LEAK_AT_MOST, max(0.0, leak.share + gain * surprise))
        leak.error = hypot(leak.error * sqrt(1 - gain * theirs), _FORGETTING * theirs / size)
        leak.measured |= abs(theirs) > size / 2
    return True


def _neighbours(pad: Pad, channels: Mapping[Pad, Channel]) -> dict[Pad, float]:
    """A first guess for the leads on either side, and for the pads on either side of the table."""
    ring = [each for each in ALL_PADS if each in channels]
    place, lead = ring.index(pad), channels[pad].lead
    round_the_table = {ring[place - 1], ring[(place + 1) % len(ring)]} - {pad}
    beside = [other for other, channel in channels.items() if abs(channel.lead - lead) == 1]
    return dict.fromkeys(sorted(round_the_table), 0.0) | dict.fromkeys(beside, q.LEAK)

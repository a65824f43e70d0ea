"""When a finger moved: where its load passed half of its own fall or rise, between two frames."""

from bisect import bisect_left
from itertools import accumulate, pairwise
from math import inf
from operator import sub
from typing import NamedTuple

from doigt.touch import quantities as q
from doigt.touch.channel import Channel

_FORETOLD = 0.7  # neither a trend nor a tremor goes on for certain, so each counts in part
_MISSED_FRAMES = 2.5  # times the usual step


class Date(NamedTuple):
    at: float
    slack: float = 0.0  # how far out it may be


class Curve:
    """A pad's recent load as a moving mean, each point dated by the middle of its frames."""

    def __init__(self, channel: Channel, since: float) -> None:
        self._frames = times = channel.times(since)
        steps = sorted(map(sub, times[1:], times))
        self._step = steps[len(steps) // 2] if steps else q.HUM
        width = min(len(times), max(1, round(channel.model.smoothing / self._step)))
        means = _moving_mean(times, width), _moving_mean(channel.loads(since), width)
        self._points = list(zip(*means, strict=True))

    def crossings(self, level: float, rising: bool) -> list[float]:
        sign = 1 if rising else -1
        return [
            t0 + (t1 - t0) * (level - v0) / (v1 - v0)
            for (t0, v0), (t1, v1) in pairwise(self._points)
            if sign * v0 < sign * level <= sign * v1
        ]

    def crossing(self, level: float, rising: bool, near: float) -> float:
        return min(self.crossings(level, rising), key=lambda at: abs(at - near), default=near)

    def top_of_step(self, foot: float) -> float:
        """The load from which it fell to this foot without a pause."""
        loads = [load for at, load in reversed(self._points) if at <= foot + self._step]
        steepest = 0.0
        for later, earlier in zip(loads, loads[max(1, round(q.HUM / self._step)) :], strict=False):
            steepest = max(steepest, earlier - later)
            if earlier - later < steepest / 3:
                return (earlier + later) / 2 if steepest > later / 6 else inf
        return inf

    def unseen(self, at: float, reach: float) -> float:
        """The longest stretch near this time in which frames were missed."""
        first = max(0, bisect_left(self._frames, at - reach) - 1)
        near = self._frames[first : bisect_left(self._frames, at + reach) + 1]
        longest = max(map(sub, near[1:], near), default=0.0)
        return longest if longest > _MISSED_FRAMES * self._step else 0.0


def date_landing(channel: Channel, since: float, began: float, floor: float, top: float) -> Date:
    """`began` is its first sign. If that was long before the middle, either may be the finger."""
    curve = Curve(channel, max(since, began - q.PEEL))
    at = max(curve.crossing((floor + top) / 2, True, began), channel.history.times[0])
    lead = at - began if at - began > q.LOOSE_DATE else 0.0
    return Date(at, max(lead, curve.unseen(at, channel.model.smoothing / 2)))


def date_lift(
    channel: Channel, since: float, began: float, before: float, floor: float, hover: float
) -> Date:
    """The finger has rested `since` then, and its fall `began` roughly at that time.

    A fall in two steps is dated by the second, which shows that the first was no lift. But if it
    paused under `hover`, the second may be only the hand drawing away, so it may be either.
    """
    curve, smoothing = Curve(channel, max(since, began - q.PEEL)), channel.model.smoothing
    # The first sign may have been no more than tremor, so work back from the foot of the fall.
    feet = curve.crossings(floor + (before - floor) / 5, False)
    foot = next((at for at in feet if at > began - q.HUM), began)
    ledge, fall = curve.top_of_step(foot), before - floor
    first = curve.crossing((before + min(ledge, before)) / 2, False, began)
    # The rougher the finger, the longer a pause can be a swing of its tremor.
    paused = foot - first > q.SLICE * min(1, 0.6 + channel.model.roughness / q.ROUGH)
    on_a_ledge = paused and fall / 4 < ledge - floor < q.NO_LIFT * fall
    before = ledge if on_a_ledge else before
    at = curve.crossing((before + floor) / 2, False, foot)
    two_steps = at - first if on_a_ledge and ledge < hover else 0.0
    least = (before + floor) / 2
    # The fall's length depends on the load that it started from, and the reverse.
    for _round in range(2):
        # Had it been straight, its foot would be 30% of its length past its middle.
        took = max(0.0, (foot - at) / 0.3 - smoothing / 2)
        start = at - min(took, q.PEEL) / 2 - q.HUM / 4
        if on_a_ledge or start - 2 * q.SLICE < since:
            break
        before = max(_had_it_stayed(channel, start, at), least)
        at = curve.crossing((before + floor) / 2, False, at)
        foot = curve.crossing(floor + (before - floor) / 5, False, foot)
    # A deep finger's level is far from proportional to its load, and has its middle elsewhere.
    middle_level = (1 / (1 + before) + 1 / (1 + floor)) / 2
    other = abs(curve.crossing(1 / middle_level - 1, False, at) - at)
    unseen = curve.unseen(at, (min(took, q.PEEL) + smoothing) / 2)
    slow = took / 2 if took > 2 * q.PEEL else 0.0
    return Date(at, max(unseen, two_steps, slow, other if other > q.LOOSE_DATE else 0.0))


def _had_it_stayed(channel: Channel, start: float, at: float) -> float:
    """The load at this time, foretold from before the fall's start by its trend and its tremor."""
    mean = channel.mean(start - q.SLICE, start)
    trend = (mean - channel.mean(start - 2 * q.SLICE, start - q.SLICE)) / q.SLICE
    middle, echo = start - q.SLICE / 2, at - q.SLICE
    tremor = 0.0
    if echo + q.HUM / 2 < start:
        tremor = channel.mean(echo - q.HUM / 2, echo + q.HUM / 2) - mean - trend * (echo - middle)
    return mean + _FORETOLD * (trend * (at - middle) + tremor)


def _moving_mean(values: list[float], width: int) -> list[float]:
    sums = [0.0, *accumulate(values)]
    return [total / width for total in map(sub, sums[width:], sums)]

"""Real fingers, from a trace: cut into touches that any game can be played with, or as it is."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from itertools import accumulate, cycle, groupby
from math import inf
from pathlib import Path
from random import Random
from statistics import median, mode
from typing import NamedTuple

from doigt.files.refusals import refusal
from doigt.files.trace_reader import TraceReader
from doigt.language import _
from doigt.referee.pads import SEATS, Pad
from doigt_sim.hands import Hands
from doigt_sim.pads import INPUT_PF, PAD_PF, CopperPad, Finger
from doigt_sim.piecewise import Piecewise

_FAINTEST_PF = 0.15  # about 15 counts
_EDGE_SECONDS = 0.25  # in which a landing reaches its top, or a lift leaves it
_SHORTEST_HOLD_SECONDS = 0.06
_TAIL_SECONDS = 0.4  # of what a lift leaves behind
_TAP_SECONDS = 0.5  # a move this soon after the last is hurried, to fit
_DIP = 1 / 3  # of the top
_NOISE_COUNTS = 0.5

Curve = Sequence[tuple[float, float]]  # seconds and picofarads


def read_curves(path: Path) -> dict[Pad, Curve]:
    """What was on each pad, if it were one of ours. Raises BadInput."""
    trace = TraceReader(path)
    times, rows = zip(*trace, strict=True)
    columns = list(zip(*rows, strict=True))
    bares = trace.heading.bare or [mode(column) for column in columns]
    return {
        pad: [
            ((ms - times[0]) / 1000, (INPUT_PF + PAD_PF) * (max(bare, 1) / max(level, 1) - 1))
            for ms, level in zip(times, column, strict=True)
        ]
        for pad, bare, column in zip(trace.heading.pads, bares, columns, strict=True)
    }


class Playback(Finger):
    def __init__(self, curve: Curve, start: float) -> None:
        super().__init__()
        self.contact.set_from(start, *((start + at, picofarads) for at, picofarads in curve))
        self.still_from = self.contact.still_from

    def move(self, down: bool, start: float, seconds: float) -> None:
        """It does only what was recorded."""


def play_back(path: Path, pads: Mapping[Pad, CopperPad], start: float) -> float:
    """Puts a trace on these pads as it was recorded, and gives its end. Raises BadInput."""
    curves = read_curves(path)
    for name, curve in curves.items():
        pad = pads[name]
        pad.finger, pad.finger_pf = Playback(curve, start), 1.0
        pad.shift(0.0)
    return max(pads[name].finger.still_from for name in curves)


class Touches(NamedTuple):
    """The times of a rise or a fall are from its halfway point."""

    landings: list[tuple[Curve, Curve]]  # the rise from a bare pad, and the hold that followed
    falls: list[Curve]  # after which the pad stayed bare


@cache
def touches_in(path: Path) -> Touches:
    """Raises BadInput."""
    touches = Touches([], [])
    for curve in read_curves(path).values():
        _cut(curve, touches)
    if not all(touches):
        cause = _("no finger lands and lifts in this trace. Record a few presses.")
        raise refusal(path, None, cause)
    return touches


def _cut(curve: Curve, touches: Touches) -> None:
    times, values = zip(*curve, strict=True)
    felt = [value for value in values if value > _FAINTEST_PF]
    threshold = max(_FAINTEST_PF, median(felt or [0]) / 4)
    groups = groupby(range(len(values)), lambda index: values[index] > threshold)
    for run in (list(indices) for touched, indices in groups if touched):
        first, last = run[0], run[-1]
        top = max(values[i] for i in run if times[i] <= times[first] + _EDGE_SECONDS)
        landed = next(i for i in run if values[i] >= 0.9 * top)
        top = max(values[i] for i in run if times[i] >= times[last] - _EDGE_SECONDS)
        leaves = next(i for i in reversed(run) if values[i] >= 0.9 * top)

        before = bisect_left(times, times[first] - _TAIL_SECONDS)
        if max(values[before:first], default=inf) <= threshold:
            bare = (i for i in range(before, first) if values[i] <= 0.05 * values[landed])
            rise, hold = curve[max(bare, default=before) : landed + 1], curve[landed : leaves + 1]
            if times[leaves] - times[landed] < _SHORTEST_HOLD_SECONDS:  # a tap is held steady
                hold = [(0.0, values[landed]), (1.0, values[landed])]
            if _one_move(rise) and _one_move(hold):
                touches.landings.append((_centred(rise), hold))
        after = bisect_left(times, times[last] + _TAIL_SECONDS)
        if after < len(times) and max(values[last + 1 : after + 1]) <= threshold:
            fall = curve[leaves : after + 1]
            if _one_move(fall):
                touches.falls.append(_centred(fall))


def _one_move(curve: Curve) -> bool:
    """Quick taps run together, as a dip between two tops."""
    values = [value for _at, value in curve]
    tops = map(min, accumulate(values, max), [*accumulate(reversed(values), max)][::-1])
    return max(top - value for top, value in zip(tops, values, strict=True)) < _DIP * max(values)


def _centred(curve: Curve) -> Curve:
    first, last = curve[0][1], curve[-1][1]
    done = [(value - first) / (last - first) for _at, value in curve]
    n = next(n for n, share in enumerate(done) if share >= 0.5)
    way = (0.5 - done[n - 1]) / (done[n] - done[n - 1])
    half = curve[n - 1][0] + way * (curve[n][0] - curve[n - 1][0])
    return [(at - half, value) for at, value in curve]


class RecordedFinger(Finger):
    """Lands as a recorded touch did, plays its hold to and fro, and lifts as another did."""

    def __init__(self, touches: Touches, usual_pf: float, random: Random) -> None:
        super().__init__()
        self._touches, self._usual_pf, self._random = touches, usual_pf, random
        self._picofarads = Piecewise(0.0)
        (self._rise, self._hold), self._fall = touches.landings[0], touches.falls[0]
        self._holds: Iterator[Curve] = iter(())

    def choose(self, down: bool) -> Curve:
        """Its next landing or lift."""
        if down:
            self._rise, self._hold = self._random.choice(self._touches.landings)
            return self._rise
        self._fall = self._random.choice(self._touches.falls)
        return self._fall

    def share(self, at: float) -> float:
        self._hold_until(at)
        return self._picofarads.at(at) / self._usual_pf

    def move(self, down: bool, start: float, seconds: float) -> None:
        self._hold_until(start)
        super().move(down, start, seconds)
        now = self._picofarads.at(start)
        if down:
            curve = [(at, max(value, now)) for at, value in self._rise]
            self._holds = cycle([self._hold, self._hold[::-1]])
        else:
            curve = [(at, value * now / self._fall[0][1]) for at, value in self._fall]
            curve.append((curve[-1][0] + _TAIL_SECONDS, 0.0))
        hurry = seconds / 2 / -curve[0][0]
        points = ((start + seconds / 2 + at * hurry, value) for at, value in curve[1:])
        self._picofarads.set_from(start, *points)
        self.still_from = inf if down else self._picofarads.still_from

    def _hold_until(self, until: float) -> None:
        while self.down and (end := self._picofarads.still_from) < until:
            hold = next(self._holds)
            points = ((end + abs(at - hold[0][0]), value) for at, value in hold[1:])
            self._picofarads.set_from(end, *points)


class RecordedHands(Hands):
    """Each pad is alone: a recording cannot say what one finger does to another."""

    def __init__(self, path: Path, random: Random) -> None:
        self._touches, self._random = touches_in(path), random
        self.adult_pf = median(hold[0][1] for _rise, hold in self._touches.landings)
        self.weights = dict.fromkeys(SEATS, 1.0)
        self.noise = _NOISE_COUNTS
        self._fingers: dict[Pad, RecordedFinger] = {}

    def finger(self, pad: Pad) -> tuple[float, Finger]:
        own = Random(self._random.random())
        self._fingers[pad] = RecordedFinger(self._touches, self.adult_pf, own)
        return self.adult_pf, self._fingers[pad]

    def move_seconds(self, pad: Pad, down: bool, since: float) -> float:
        seconds = -2 * self._fingers[pad].choose(down)[0][0]
        return min(seconds, max(since, 0.01) / 2) if since < _TAP_SECONDS else seconds

"""An evening at one drawn table, as a trace. Its seed decides everything about it.

The players keep their own pace, so that every version of the code meets the same levels.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from doigt.referee.pads import SEATS, pads_of
from doigt.referee.timing import TIMINGS
from doigt_sim.bots.reflexes import Reflexes
from doigt_sim.rig import Rig
from tests.bench.touch.frames import Frames
from tests.bench.touch.truth import Played

_TIMINGS = ("family", "family", "strict", "expert")
_BUILDS = (4, 6, 8)  # seats
_LEFT_HANDED, _DOUBLE_ODDS, _CLAIM_ODDS, _LET_GO_ODDS = 0.25, 0.15, 0.2, 0.1
_JOIN_SECONDS, _COME_BACK_SECONDS = (0.5, 2.5), (0.3, 1.3)
_CLAIM_SECONDS, _TAP_SECONDS = (0.4, 1.2), (0.1, 0.18)
_SETTLE_SECONDS = 0.3
# Every update is read round the beat and round each move, and one in three otherwise.
_WATCH_FROM, _AROUND_A_MOVE, _ONE_IN = -0.65, (-0.03, 0.12), 3
_DATE_ERROR = 0.001  # the end of a block of samples is found by reading again


class Gap(NamedTuple):
    """What the caller did between a count and the next count-in. Times are in seconds."""

    pad: str
    since: float
    until: float
    claimed: bool


class Evening:
    def __init__(self, table, seed, calls):
        self._random = random = Random(f"evening {seed}")
        players = 8 - seed % 7
        size = next(size for size in _BUILDS if size >= players)
        self.seats = tuple(sorted(random.sample(SEATS[:size], players)))
        speeds = [random.uniform(0.8, 1.2)] * 2
        rig = Rig(
            seed=seed, chips=1 + (size > 6), oscillators=speeds, table=table, seats=self.seats
        )
        self.tabletop, self._frames = rig.tabletop, Frames(rig, seed)
        self._timing = TIMINGS[random.choice(_TIMINGS)]
        self._reflexes = {seat: Reflexes(random) for seat in self.seats}
        self._usual = [pads_of(seat)[random.random() > _LEFT_HANDED] for seat in self.seats]
        self._now, self._down, self._free_at = 0.0, set(), {}
        self._hurried, self._times, self._levels = [], [], []
        self.calls, self.gaps = [], []

        layout = self._take_places(_JOIN_SECONDS)
        for number in range(calls):
            self._call(layout)
            pad, since = self._usual[number % players], self._now
            if claimed := random.random() < _CLAIM_ODDS:
                self._claim(pad)
            layout = self._take_places(_COME_BACK_SECONDS)
            self.gaps.append(Gap(pad, since, self._now, claimed))

        times = np.concatenate(self._times)
        errors = np.random.default_rng([seed, 1]).uniform(-_DATE_ERROR, _DATE_ERROR, len(times))
        self.times, levels = (times + errors) * 1000, np.concatenate(self._levels)
        spans = [
            span
            for span in (slice(0, min(12, 2 * size)), slice(12, 2 * size))
            if span.stop > span.start
        ]
        self.chips = [(self._frames.pads[span], levels[:, span]) for span in spans]

    def _take_places(self, delays):
        random = self._random
        if random.random() < _DOUBLE_ODDS:
            layout = tuple(zip(*map(pads_of, self.seats), strict=True))
        elif len(self.seats) == 2:
            layout = (tuple(pad for seat in self.seats for pad in pads_of(seat)),)
        else:
            layout = (tuple(self._usual),)
        wanted = {pad for card in layout for pad in card}
        for pad in sorted(self._down):
            if pad not in wanted or random.random() < _LET_GO_ODDS:
                self._move_soon(pad, False, (0.2, 0.6))
        for pad in sorted(wanted - self._down):
            self._move_soon(pad, True, delays)
        self._run_to(max(self._now, *self._free_at.values()) + _SETTLE_SECONDS)
        return layout

    def _call(self, layout):
        timing, top = self._timing, self.tabletop
        beat = self._now - timing.ticks(0.0)[0]
        played = Played.at_random(layout, timing, beat, self._reflexes, self._random)
        top.count_in(self._now, timing.ticks(beat), beat)
        for move in played.timed_moves():
            self._move(*move)
        for pad, ms in played.feints.items():
            top.feint(pad, self._now, beat + ms / 1000)
        self._hurried.append((beat + _WATCH_FROM, beat + timing.ends / 1000))
        self._run_to(beat + timing.ends / 1000)
        self.calls.append(played)

    def _claim(self, pad):
        at = max(self._now, self._free_at[pad]) + self._random.uniform(*_CLAIM_SECONDS)
        for down in [False] * (pad in self._down) + [True, False] * 2:
            self._move(pad, down, at)
            at += self._random.uniform(*_TAP_SECONDS)

    def _move_soon(self, pad, down, delays):
        at = self._now + self._random.uniform(*delays)
        self._move(pad, down, max(at, self._free_at.get(pad, 0.0) + 0.3))

    def _move(self, pad, down, at):
        (self._down.add if down else self._down.discard)(pad)
        self._free_at[pad] = at
        self._hurried.append((at + _AROUND_A_MOVE[0], at + _AROUND_A_MOVE[1]))
        self.tabletop.pads[pad].move(down, *self.tabletop.plan(pad, down, self._now, at))

    def _run_to(self, until):
        period = self._frames.period
        numbers = np.arange(int(self._now / period), int(until / period))
        times, read = numbers * period, numbers % _ONE_IN == 0
        for start, end in self._hurried:
            read |= (start <= times) & (times <= end)
        self._times.append(times[read])
        self._levels.append(self._frames.levels(times[read]))
        self._hurried = [span for span in self._hurried if span[1] > until]
        self._now = until

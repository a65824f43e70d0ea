"""The chip's own on/off status, on the same fingers, with every advantage.

Each drawn table gets the pair of thresholds that suits it best in hindsight, and has its mean
delay taken off. The baseline is exactly the bare level, every update is read, and claims are
not tried.
"""

from math import inf
from statistics import mean

import numpy as np

from doigt.referee.fingers import debounced
from doigt.referee.reading import read
from tests.bench.touch.truth import Tally

_STEPS = np.linspace(0.15, 1.2, 15)  # of an adult's depth
_PAIRS = [(touch, touch - gap) for touch in range(len(_STEPS)) for gap in (1, 2, 4) if gap <= touch]
_TOUCH, _RELEASE = map(list, zip(*_PAIRS, strict=True))
_HIGHEST = 255  # a threshold is one byte
_FINALISTS = 3
_FELT_BY_MS = -650
_SETTLING_MS = np.arange(-1800, _FELT_BY_MS, 36)
_BOUNCE_FRAMES = 10


class Rival:
    def __init__(self, frames, tabletop, pads):
        self._frames, self._top, self._pads = frames, tabletop, pads
        self._columns = [frames.pads.index(pad) for pad in pads]
        self._thresholds = np.rint(_STEPS * min(tabletop.depth, _HIGHEST / _STEPS[-1]))
        self._calls = []
        self._scores = np.zeros((2, len(_PAIRS)))

    def watch(self, played):
        step = self._frames.period * 1000
        first = _FELT_BY_MS - played.beat * 1000 % step
        ms = np.concatenate([_SETTLING_MS, np.arange(first, played.timing.ends + 60, step)])
        drops = (self._frames.bare - self._frames.levels(played.beat + ms / 1000)).T[self._columns]
        ms = ms[len(_SETTLING_MS) :]
        status = _status(drops, self._thresholds)
        real = np.array([_contact(played, pad, ms) for pad in self._pads])
        astray = np.count_nonzero(status != real, axis=2)
        self._scores += [astray.max(axis=1) > _BOUNCE_FRAMES, astray.sum(axis=1)]
        self._calls.append((played, ms, np.packbits(status, axis=2)))

    def tally(self):
        finalists = np.lexsort(self._scores[::-1])[:_FINALISTS]
        tallies = [self._judge(pair) for pair in finalists]
        return min(tallies, key=lambda tally: tally.counts["wrong"] + tally.counts["stalls"])

    def _judge(self, pair):
        tally, started = Tally(), []
        for played, ms, packed in self._calls:
            tally.counts["calls"] += 1
            status = np.unpackbits(packed[pair], axis=1, count=len(ms))
            if status[:, 0].tolist() != [pad in played.moves for pad in self._pads]:
                tally.counts["stalls"] += 1
                continue
            moves = {pad: [] for pad in self._pads}
            for row, frame in zip(*np.nonzero(status[:, 1:] != status[:, :-1]), strict=True):
                moves[self._pads[row]].append(round(float(ms[frame + 1])))
            started.append((played, {pad: debounced(times) for pad, times in moves.items()}))
        lags = [
            error
            for played, moves in started
            for error in played.errors(read(played.layout, moves, played.timing)).values()
            if abs(error) < 1000 * self._top.flaws.peel[1] + 10
        ]
        delay = round(mean(lags or [0]))
        for played, moves in started:
            dated = {pad: [ms - delay for ms in times] for pad, times in moves.items()}
            reading = read(played.layout, dated, played.timing)
            tally.counts["wrong"] += bool(played.misjudged(reading))
            tally.date(played.errors(reading), self._top)
        return tally


def _status(drops, thresholds):
    """By pair, pad and frame: on if it was above the one since it was last below the other."""
    order = np.arange(1, drops.shape[1] + 1, dtype=np.int16)
    limits = thresholds.astype(np.float32)[:, None, None]
    above = np.maximum.accumulate((drops > limits) * order, axis=2)[..., len(_SETTLING_MS) :]
    below = np.maximum.accumulate((drops < limits) * order, axis=2)[..., len(_SETTLING_MS) :]
    return above[_TOUCH] > below[_RELEASE]


def _contact(played, pad, ms):
    off, back = (inf if at is None else at for at in played.moves.get(pad, (-inf, None)))
    return (ms < off) | (ms >= back)

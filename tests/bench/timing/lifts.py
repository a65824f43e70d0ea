"""The lifts that every contender is given, and what is made of its errors."""

from random import Random
from statistics import mean, quantiles

from doigt.referee.pads import ALL_PADS

OSCILLATORS = (1.2, 0.8)
CHIPS = (ALL_PADS[:12], ALL_PADS[12:])
_REACH = 0.12  # lifts fall this far either side of the beat


def plan(calls):
    """For each call, each pad's rough offset from the beat, and its phase in the chip's cycle.

    Each pad's phases cover the cycle evenly, so that a few dozen calls give its true mean.
    """
    random = Random(8)
    phases = {}
    for pad in ALL_PADS:
        shift = random.random()
        phases[pad] = random.sample([(k + shift) / calls for k in range(calls)], calls)
    return [
        {pad: (random.uniform(-_REACH, _REACH), phases[pad][call]) for pad in ALL_PADS}
        for call in range(calls)
    ]


def schedule(board, call, beat):
    """Sets the fingers going, and returns when each will leave its pad."""
    times = {}
    for pads, (origin, period) in zip(CHIPS, board.updates() or [(0.0, 0.004)] * 2, strict=True):
        for pad in pads:
            offset, phase = call[pad]
            times[pad] = origin + ((beat + offset - origin) // period + phase) * period
    board.move([(pad, False, at) for pad, at in times.items()])
    return times


def rest_all(board):
    board.move([(pad, True, None) for pad in ALL_PADS])


class Errors:
    """Reported time minus true time, in milliseconds."""

    def __init__(self):
        self.by_pad = {pad: [] for pad in ALL_PADS}
        self.lost = 0

    def add(self, reported, true):
        self.lost += len(true.keys() - reported.keys())
        for pad in true.keys() & reported.keys():
            self.by_pad[pad].append((reported[pad] - true[pad]) * 1000)

    def _of(self, pads):
        return [error for pad in pads for error in self.by_pad[pad]]

    @property
    def worst(self):
        return max(map(abs, self._of(ALL_PADS)))

    @property
    def mean(self):
        return mean(self._of(ALL_PADS))

    @property
    def spread(self):
        """From the 5th to the 95th percentile."""
        cuts = quantiles(self._of(ALL_PADS), n=20, method="inclusive")
        return cuts[-1] - cuts[0]

    @property
    def between_chips(self):
        return abs(mean(self._of(CHIPS[0])) - mean(self._of(CHIPS[1])))

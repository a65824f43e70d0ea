"""What the fingers really did in a call, and a tally of how it was judged."""

from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

from doigt.referee.timing import Timing
from tests.bench.soak_truth import counts, judge_finger

TOLERANCE_MS = 15


class Played(NamedTuple):
    layout: tuple
    timing: Timing
    beat: float
    moves: dict  # for each pad in play, when it left and came back: ms from the beat, or None
    feints: list

    def tolerated(self, pad):
        """Whether it is down and its fault: more than one answer near an end of the window."""
        shifts = (-TOLERANCE_MS, 0, TOLERANCE_MS)
        near = [[None] if ms is None else [ms + s for s in shifts] for ms in self.moves[pad]]
        return {judge_finger(*times, self.timing) for times in product(*near)}

    def misjudged(self, reading):
        """What is wrong with the count or the blame, if anything."""
        if set(map(frozenset, reading.layout)) != set(map(frozenset, self.layout)):
            return f"fingers on {self.layout}, seen on {reading.layout}"
        seen = self.seen(reading)
        for pad, times in self.moves.items():
            if seen[pad] not in self.tolerated(pad):
                did = [round(ms) for ms in times if ms is not None] or "a stay"
                feint = " with a feint" * (pad in self.feints)
                return f"{pad} did {did}{feint}, seen as {list(reading.moves.get(pad, ()))}"
        if reading.counts != (real := counts(self.layout, seen)):
            return f"counted {reading.counts} for {real}"
        return None

    def seen(self, reading):
        faults = {fault.pad: fault.kind for fault in reading.faults}
        return {pad: (pad in reading.down, faults.get(pad)) for pad in self.moves}

    def errors(self, reading):
        """Of the dates, in ms, by pad."""
        offs = {pad: off for pad, (off, _back) in self.moves.items() if off is not None}
        return {pad: ms - offs[pad] for pad, ms in reading.lifts.items() if pad in offs}


class Tally:
    def __init__(self, parts=()):
        self.counts, self.samples, self.complaints = Counter(), defaultdict(list), []
        for part in parts:
            self.counts.update(part.counts)
            self.complaints += part.complaints
            for name, values in part.samples.items():
                self.samples[name] += values

    def date(self, errors, tabletop):
        for pad, error in errors.items():
            self.samples["all"].append(error)
            for name, weight in zip(("light", "heavy"), tabletop.flaws.weights, strict=True):
                if tabletop.weights[int(pad[0])] == weight:
                    self.samples[name].append(error)

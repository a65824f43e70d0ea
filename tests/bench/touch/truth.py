"""What the fingers really did in a call, and a tally of how it was judged."""

from collections import Counter, defaultdict
from itertools import product
from typing import NamedTuple

from doigt.referee.timing import Timing
from doigt_sim.tables import FEINT_ODDS
from tests.bench.soak_truth import TOLERANCE_MS, counts, judge_finger

_WILD_ODDS, _RETURN_ODDS = 0.03, 0.005
_EARLIEST_MS = -570


class Played(NamedTuple):
    layout: tuple
    timing: Timing
    beat: float
    moves: dict  # for each pad in play, when it left and came back: ms from the beat, or None
    feints: dict  # when each of these pads nearly lifted

    @classmethod
    def at_random(cls, layout, timing, beat, reflexes, random):
        """Half of the fingers lift, a few of them far from the beat."""
        played = cls(layout, timing, beat, {}, {})
        usual = {seat: each.next_lift_ms() for seat, each in reflexes.items()}
        for pad in sorted(pad for card in layout for pad in card):
            off, back = usual[int(pad[0])] + random.gauss(0, 10), None
            if random.random() < 0.5:
                played.moves[pad] = None, None
                if random.random() < FEINT_ODDS:
                    played.feints[pad] = off
                continue
            if random.random() < _WILD_ODDS:
                wild = [(_EARLIEST_MS, timing.opens), (timing.closes, timing.ends + 50)]
                off = random.uniform(*random.choice(wild))
            if random.random() < _RETURN_ODDS:
                back = off + random.uniform(100, 500)
            played.moves[pad] = off, back
        return played

    def timed_moves(self):
        """Each is a pad, whether down, and a time in seconds."""
        return [
            (pad, down, self.beat + ms / 1000)
            for pad, times in self.moves.items()
            for down, ms in zip((False, True), times, strict=True)
            if ms is not None
        ]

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
                read = list(reading.moves.get(pad, ()))
                return f"{pad} did {did}{feint}, seen as {read}, at {self.timing.name}"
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

    def complain(self, kind, details):
        self.counts[kind] += 1
        self.complaints.append((kind, details))

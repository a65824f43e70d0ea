"""Recordings of real fingers, and the small traces that the first release got wrong."""

import json
from collections import Counter

import numpy as np

from doigt.files.trace_reader import TraceReader
from doigt.referee.timing import DEFAULT_TIMING
from tests.bench.touch.judge import Judge
from tests.bench.touch.replayer import replayed
from tests.bench.touch.truth import Played

_SAME_LIFT_MS = 150
# These labels merge taps that the plots show to be separate. There, a lift with no label is set
# aside if the depth falls as far as it does between the labelled taps.
_MERGED_LABELS = "mpr121-pick"
_BETWEEN_TAPS, _FAINTEST_COUNTS = 0.4, 15
_MAY_RECOVER = {"bare-levels-jump": range(5, 8)}  # calls, counted from 1
_DEEP_TOUCH, _ITS_TOUCHES = "deaf-after-one-deep-touch", 5


class Trace:
    def __init__(self, path):
        reader = TraceReader(path)
        self.name, self.heading = path.stem, reader.heading
        self.times, self.levels = map(np.array, zip(*reader, strict=True))

    def replayed(self, checkout=None):
        return replayed(self.heading.pads, self.heading.seats, self.times, self.levels, checkout)

    def dips_at(self, pad, ms):
        levels = self.levels[:, self.heading.pads.index(pad)]
        depths = np.percentile(levels, 90) - levels
        before, after = (depths[abs(self.times - at) <= 60] for at in (ms - 60, ms + 40))
        return before.max() >= _FAINTEST_COUNTS and after.min() <= _BETWEEN_TAPS * before.max()


def truth_of(path):
    name = path.stem.removesuffix("-4ms")
    return json.loads(path.with_name(f"{name}.truth.json").read_text())


def score(trace, labels, seen):
    """Counts of lifts, the errors of their dates, and what went wrong."""
    judge, counts, errors, complaints = Judge(seen), Counter(), [], []
    real = [(edge["pad"], edge["ms"]) for edge in labels if not edge["down"]]
    found = {(pad, ms): doubtful for pad, down, ms, doubtful in seen.moves if not down}
    pairs = sorted(
        (abs(ms - at), (pad, ms), (pad, at))
        for pad, ms in real
        for at, down, _doubtful in judge.moves(pad, ms - _SAME_LIFT_MS, ms + _SAME_LIFT_MS)
        if not down
    )
    counts["lifts"], unmatched = len(real), set(real)
    for _distance, lift, match in pairs:
        if lift in unmatched and match in found:
            unmatched.remove(lift)
            if found.pop(match):
                counts["not sure"] += 1
            else:
                errors.append(match[1] - lift[1])
    for pad, ms in sorted(unmatched):
        kind = "not sure" if judge.doubts(pad, ms - _SAME_LIFT_MS, ms + _SAME_LIFT_MS) else "missed"
        counts[kind] += 1
        complaints.append(f"{kind}: {pad} at {ms:.0f} ms")
    for (pad, ms), doubtful in found.items():
        merged = trace.name.startswith(_MERGED_LABELS) and trace.dips_at(pad, ms)
        kind = "set aside" if merged else "not sure" if doubtful else "invented"
        counts[kind] += 1
        complaints.append(f"{kind}: {pad} at {ms:.0f} ms, with no label")
    return counts, errors, complaints


def run(report, flags):
    for path in sorted(flags.data.glob("*.csv")):
        trace, labels, fast = Trace(path), truth_of(path), path.stem.endswith("-4ms")
        scores = [score(trace, labels, trace.replayed(checkout)) for checkout in flags.checkouts]
        tallies = [counts for counts, _errors, _complaints in scores]
        print(f"{trace.name}: {tallies[0]['lifts']} lifts")
        for name, kind, most in (
            ("missed in silence", "missed", 1 if fast else 3),
            ("not sure", "not sure", 2 if fast else None),
        ):
            report.compared(name, [100 * t[kind] / t["lifts"] for t in tallies], "%", most)
        report.compared("invented", [t["invented"] for t in tallies], "", 0 if fast else None)
        if trace.name.startswith(_MERGED_LABELS):
            report.compared("set aside, between merged taps", [t["set aside"] for t in tallies])
        spreads = [
            np.subtract(*np.percentile(errors or [np.nan], (95, 5))) for _, errors, _ in scores
        ]
        report.compared("spread of a lift's date", spreads, "ms")
        for complaint in scores[0][2] if flags.verbose else ():
            print(f"  ! {complaint}")


def outcomes(path, seen):
    """The outcome of each call of a modelled trace, and its details."""
    judge, pads = Judge(seen), ("1R", "2R", "3R", "4R")
    for call in truth_of(path):
        lifts = {pad: ms - call["beat"] for pad, ms in call["lifts"].items()}
        moves = {pad: (lifts.get(pad), None) for pad in pads}
        yield judge.call(Played((pads,), DEFAULT_TIMING, call["beat"] / 1000, moves, {}))[:2]


def run_failing(report, flags):
    for path in sorted((flags.data / "failing").glob("*.csv")):
        print(path.stem)
        replays = list(map(Trace(path).replayed, flags.checkouts))
        if path.stem == _DEEP_TOUCH:
            lifts = [[doubtful for _, down, _, doubtful in s.moves if not down] for s in replays]
            report.compared("touches", list(map(len, lifts)), "", _ITS_TOUCHES, _ITS_TOUCHES)
            report.compared("not sure", list(map(sum, lifts)), "", 1)
            continue
        calls = [dict(enumerate(outcomes(path, seen), 1)) for seen in replays]
        recovering = _MAY_RECOVER.get(path.stem, ())
        failed = [
            sum(
                kind in ("wrong", "held up") for n, (kind, _) in each.items() if n not in recovering
            )
            for each in calls
        ]
        report.compared("wrong or held up", failed, "calls", 0)
        unsure = [sum(kind == "not sure" for kind, _details in each.values()) for each in calls]
        report.compared("not sure", unsure, "calls", 1)
        for number, (kind, details) in calls[0].items():
            if kind != "right":
                note = " (recovering)" * (number in recovering)
                print(f"  ! call {number}{note}: {kind}: {details}")

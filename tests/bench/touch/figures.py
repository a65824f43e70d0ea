"""A table's figures beside their targets and the rival's."""

from math import nan

import numpy as np
from scipy.stats import fisher_exact

_MISJUDGED = ("wrong", "claims lost", "claims invented")
_REAL = {"wrong": 0.0002, "replayed": 3, "spread": 18, "mean": 3}
# Wrong calls are a share; the rest are in % and ms. The timing benchmark has the ideal spread.
_TARGETS = {
    "ideal": {"wrong": 0, "replayed": 0},
    "overlay": _REAL,
    "cardboard": _REAL,
    "hard": {"wrong": 0.002},
}
_FRAME_MICROSECONDS = 100
_CHANCE = 0.01
_AGREED_MS = 3


def print_figures(report, ours, rival, table=None):
    """With no table, there are no targets."""
    counts, targets = ours.counts, _TARGETS.get(table, {})
    calls = counts["calls"]
    kinds = ", ".join(f"{counts[name]} {name}" for name in ("games", "doubles", "claims"))
    print(f"  {calls} calls: {kinds}")

    def figure(name, value, unit, most=None, theirs=None, least=None):
        beside = "" if theirs is None else f" [status: {theirs:.4g}]"
        report.figure(name, value, (unit + beside).strip(), least, most)

    allowed = int(targets["wrong"] * calls) if targets else None
    figure("wrong count, blame or claim", _wrong(ours), "calls", allowed, _wrong(rival))
    print("    " + ", ".join(f"{counts[name]} {name}" for name in _MISJUDGED))
    none = 0 if "replayed" in targets else None
    figure("stalls, where no call starts", counts["stalls"], "", none, rival.counts["stalls"])
    figure("calls never played, at tables given up", counts["never played"], "", none)
    figure("replayed", _percent(counts["replayed"], calls), "%", targets.get("replayed"))
    print(f"    {counts['replayed']} calls, of which {counts['stopped']} broke off before the beat")
    figure("lifts set aside", _percent(counts["lifts set aside"], counts["lifts"]), "%")
    figure("calls with such a lift", _percent(counts["calls set aside"], calls), "%")
    figure("dating spread, 5th to 95th", _spread(ours), "ms", targets.get("spread"), _spread(rival))
    bias = targets.get("mean")
    for who in ("light", "heavy"):
        ours_ms, theirs_ms = _mean(ours, who), _mean(rival, who)
        figure(f"mean error, {who} fingers", ours_ms, "ms", bias, theirs_ms, bias and -bias)
    if ours.samples["frame"]:
        most = _FRAME_MICROSECONDS if table else None
        figure("a frame of 16 pads", 1e6 * _mean(ours, "frame"), "µs", most)


def disagreements(direct, chips):
    """Between the two paths at the same tables: counts beyond chance, and dates."""
    found = []
    for kinds in (_MISJUDGED, ("replayed",), ("stalls",)):
        rows = [(sum(t.counts[k] for k in kinds), t.counts["calls"]) for t in (direct, chips)]
        if fisher_exact([[n, max(0, calls - n)] for n, calls in rows]).pvalue < _CHANCE:
            found.append(f"{kinds[0]}: {rows[0][0]} against {rows[1][0]}")
    for name, measure in (("spread", _spread), ("mean error", _mean)):
        if not abs(measure(direct) - measure(chips)) <= _AGREED_MS:
            found.append(f"{name}: {measure(direct):.1f} against {measure(chips):.1f} ms")
    return found


def _wrong(tally):
    return sum(tally.counts[kind] for kind in _MISJUDGED)


def _percent(part, whole):
    return 100 * part / whole if whole else nan


def _mean(tally, name="all"):
    return np.mean(tally.samples[name] or [nan])


def _spread(tally):
    return np.subtract(*np.percentile(tally.samples["all"] or [nan], (95, 5)))

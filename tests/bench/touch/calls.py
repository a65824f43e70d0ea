"""Thousands of calls on modelled tables that were never calibrated."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from math import ceil, nan

import numpy as np

from doigt_sim.tables import TABLES, Build
from tests.bench.touch.evening import Evening
from tests.bench.touch.judge import Judge
from tests.bench.touch.replayer import replayed
from tests.bench.touch.truth import Tally

CALLS_AN_EVENING = 100
GROUPS = {"physical": [name for name, table in TABLES.items() if isinstance(table, Build)]}
_WRONG = ("wrong", "claims lost", "claims invented")
_UNSURE = ("not sure", "held up", "claims in doubt")
# The share of calls that may be wrong, and the percentage that may be replayed.
_TARGETS = {"ideal": (0, 0), "hard": (0.002, None)}
_USUAL_TARGETS = (0.0002, 3)
_FRAME_MICROSECONDS = 100


def judged(evening, checkout=None):
    replays = [
        replayed(pads, evening.seats, evening.times, levels, checkout)
        for pads, levels in evening.chips
    ]
    judge, tally = Judge(*replays), Tally()
    if len(replays) == 2:
        tally.samples["frame"].append(sum(s.cpu_seconds for s in replays) / len(evening.times))
    for number, (played, gap) in enumerate(zip(evening.calls, evening.gaps, strict=True), 1):
        outcome, details, reading = judge.call(played)
        tally.counts["calls"] += 1
        tally.counts["set aside"] += any(len(played.tolerated(pad)) > 1 for pad in played.moves)
        if reading:
            tally.samples["error"] += played.errors(reading).values()
        if outcome == "right":
            outcome, details = _claim(judge, played, gap), gap.pad
        if outcome != "right":
            tally.complain(outcome, f"call {number}, beat at {played.beat:.2f} s: {details}")
    return tally


def _claim(judge, played, gap):
    """A caller who claims also lands once more, for the next call."""
    span = gap.pad, gap.since * 1000, gap.until * 1000
    _off, back = played.moves.get(gap.pad, (None, None))
    came_back = back is not None and played.beat + back / 1000 > gap.since  # a real landing too
    if judge.landings(*span) >= 2 + gap.claimed + came_back:
        return (
            "right"
            if gap.claimed
            else "claims in doubt"
            if judge.doubts(*span)
            else "claims invented"
        )
    if not gap.claimed:
        return "right"
    return "claims in doubt" if judge.doubts(*span) else "claims lost"


def _play(checkouts, calls, table, seed):
    evening = Evening(table, seed, calls)
    tallies = [judged(evening, checkout) for checkout in checkouts]
    about = f"{table}, seed {seed}, {len(evening.seats)} players"
    tallies[0].complaints = [(kind, f"{about}, {text}") for kind, text in tallies[0].complaints]
    return tallies


def run(report, flags):
    calls = flags.calls or (280 if flags.quick else 10_000)
    each = min(calls, 20 if flags.quick else CALLS_AN_EVENING)
    seeds = range(flags.seed, flags.seed + ceil(calls / each))
    with ProcessPoolExecutor(flags.jobs) as pool:
        for group in flags.tables or ("physical", "overlay", "cardboard", "hard"):
            names = GROUPS.get(group, [group])
            tables = [names[seed % len(names)] for seed in seeds]
            results = list(pool.map(partial(_play, flags.checkouts, each), tables, seeds))
            tallies = [Tally(column) for column in zip(*results, strict=True)]
            print(f"{group}: {tallies[0].counts['calls']} calls")
            _print_figures(report, group, tallies)
            for name in names if len(names) > 1 else ():
                own = [row for table, row in zip(tables, results, strict=True) if table == name]
                print(f"  {name}: {_kinds([Tally(column) for column in zip(*own, strict=True)])}")
            for kind, text in tallies[0].complaints:
                if kind in _WRONG or flags.verbose:
                    print(f"  ! {kind}: {text}")


def _print_figures(report, group, tallies):
    calls = tallies[0].counts["calls"]
    wrong, unsure = _TARGETS.get(group, _USUAL_TARGETS)

    def figure(name, measure, unit, most=None):
        report.compared(name, [measure(tally) for tally in tallies], unit, most)

    def share(*kinds):
        return lambda tally: 100 * sum(tally.counts[kind] for kind in kinds) / calls

    figure("wrong", lambda t: sum(t.counts[kind] for kind in _WRONG), "calls", int(wrong * calls))
    figure("not sure, or replayed", share(*_UNSURE), "%", unsure)
    print(f"    {_kinds(tallies)}")
    report.figure(
        "with a move within the tolerance of a limit", share("set aside")(tallies[0]), "%"
    )
    figure("spread of a lift's date", _spread, "ms", _spread(tallies[1]) if tallies[1:] else None)
    figure("mean error of a date", lambda t: np.mean(t.samples["error"] or [nan]), "ms")
    if tallies[0].samples["frame"]:
        cost = lambda tally: 1e6 * np.mean(tally.samples["frame"])  # noqa: E731
        figure("a frame of 16 pads", cost, "µs", _FRAME_MICROSECONDS)


def _kinds(tallies):
    def both(kind):
        ours, *others = (tally.counts[kind] for tally in tallies)
        return f"{ours}{''.join(f' [{count}]' for count in others)} {kind}"

    return ", ".join(map(both, (*_WRONG, *_UNSURE)))


def _spread(tally):
    """From the 5th to the 95th percentile."""
    return np.subtract(*np.percentile(tally.samples["error"] or [nan], (95, 5)))

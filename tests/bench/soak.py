"""Calls under random bus errors, resets, drift and noise, each compared with the real fingers.

python -m tests.bench.soak [--calls N] [--seed N] [--jobs N]
"""

import argparse
import os
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.bench.report import Report
from tests.bench.soak_evening import Evening

CALLS_AN_EVENING = 50
TABLES = ("ideal", "overlay", "cardboard", "plastic", "tape", "tape-battery")


def evening(seed):
    table = TABLES[seed % len(TABLES)]
    played = Evening(seed, table)
    try:
        played.play(CALLS_AN_EVENING)
    except TimeoutError as error:
        print(f"STALLED seed {seed}, {table}, call {played.tally['calls']}: {error}", flush=True)
        played.tally["evenings stalled"] += 1
    for complaint in played.wrong:
        print("WRONG", complaint, flush=True)
    played.tally["wrong verdicts"] = len(played.wrong)
    return table, played.tally


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=0, help="of the first evening")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    flags = parser.parse_args()
    seeds = range(flags.seed, flags.seed + max(1, flags.calls // CALLS_AN_EVENING))
    tallies, report = {}, Report()
    with ProcessPoolExecutor(flags.jobs) as pool:
        for table, tally in pool.map(evening, seeds):
            tallies[table] = tallies.get(table, Counter()) + tally
    for table, tally in tallies.items():
        print(f"{table}: {tally.pop('calls', 0)} calls")
        for name in ("wrong verdicts", "evenings stalled"):
            report.figure(name, tally.pop(name, 0), most=0)
        spared = tally.pop("spared", 0)
        share = 100 * tally.pop("spared, yet replayed", 0) / max(1, spared)
        report.figure(f"replayed, of the {spared} that met no injected fault", share, "%", most=3)
        for name, count in sorted(tally.items()):
            report.figure(name, count)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())

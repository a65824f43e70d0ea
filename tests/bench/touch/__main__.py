"""Whole games on imperfect fingers, beside the chip's own status: python -m tests.bench.touch

Tables are drawn from consecutive seeds, and take the two kinds of chip filter in turn. To play
one again alone: --tables NAME --seed SEED --calls 100 --through-chips 0 (or 0 and 100).
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from doigt_sim.sampler import FILTERS
from doigt_sim.tables import TABLES
from tests.bench.report import Report
from tests.bench.touch.evening import Evening
from tests.bench.touch.figures import disagreements, print_figures
from tests.bench.touch.frames import Reading
from tests.bench.touch.truth import Tally


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--calls", type=int, default=10_000, help="for each kind of table, fed straight to touch")
    add("--through-chips", type=int, help="through the chips and the driver; by default a tenth")
    add("--seed", type=int, default=0, help="of the first table")
    add("--tables", nargs="+", choices=TABLES, default=list(TABLES))
    add("--jobs", type=int, default=1)
    add("--per-table", type=int, default=100, help="calls before a fresh table is drawn")
    add("--shares", choices=("capacitance", "counts"), default="capacitance")
    add("--hover-of", choices=("finger", "adult"), default="finger")
    flags = parser.parse_args()
    flags.reading = Reading(flags.shares, flags.hover_of)
    usual = flags.reading == Reading()
    if flags.through_chips is None:
        flags.through_chips = flags.calls // 10 if usual else 0
    if flags.through_chips and not usual:
        parser.error("the emulated chips know neither --shares counts nor --hover-of adult")
    if (
        min(flags.calls, flags.through_chips, flags.seed) < 0
        or min(flags.jobs, flags.per_table) < 1
    ):
        parser.error("a number is out of range")
    return flags


def play(pool, report, flags, table, through_chips):
    """Prints the figures, and gives our tally for each table drawn."""
    calls, each = flags.through_chips if through_chips else flags.calls, flags.per_table
    evenings = [
        Evening(table, seed, min(each, calls - done), through_chips, flags.reading)
        for seed, done in enumerate(range(0, calls, each), flags.seed)
    ]
    results = dict(zip(evenings, pool.map(Evening.play, evenings), strict=True))
    title = f"{table}, {'through the chips' if through_chips else 'straight to touch'}"
    for filters in (FILTERS, *zip(FILTERS, strict=True)):
        if chosen := [pair for evening, pair in results.items() if evening.filter in filters]:
            ours, rival = map(Tally, zip(*chosen, strict=True))
            print(f"{title}, filter: {' and '.join(filters)}")
            print_figures(report, ours, rival, table if filters == FILTERS else None)
            for complaint in ours.complaints if filters == FILTERS else ():
                print(f"  ! {complaint}")
    return [ours for ours, _rival in results.values()]


def main():
    flags, report = parse(), Report()
    with ProcessPoolExecutor(flags.jobs) as pool:
        for table in flags.tables:
            direct, chips = (play(pool, report, flags, table, way) for way in (False, True))
            if shared := min(len(direct), len(chips)):
                found = disagreements(Tally(direct[:shared]), Tally(chips[:shared]))
                print(f"{table}: the two paths {'differ' if found else 'agree'}", *found, sep="; ")
                report.missed |= bool(found)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())

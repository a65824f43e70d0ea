"""How fingers are judged: python -m tests.bench.touch PART

`recordings` and `failing` replay the traces of a folder beside their labels, and `calls` those of
modelled evenings. With `--beside`, the figures of another checkout on the same traces follow in
brackets. To see one evening again: calls --tables NAME --seed SEED --calls 100 --verbose

`games` and `mishaps` run the whole device on a virtual clock, through the emulated chips.
`pi` runs the real command, in real time.
"""

import argparse
import os
import sys
from pathlib import Path

from tests.bench.report import Report
from tests.bench.touch import calls, games, real_time, recordings
from tests.conftest import SHARED_DATA

PARTS = {
    "recordings": recordings.run,
    "failing": recordings.run_failing,
    "calls": calls.run,
    "games": games.run,
    "pi": real_time.run,
    "mishaps": games.run_mishaps,
}


def parse():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("parts", nargs="+", choices=PARTS)
    add("--beside", type=Path, metavar="CHECKOUT", help="such as a git worktree of a release")
    add("--data", type=Path, default=SHARED_DATA / "fingers", help="the folder of recordings")
    add("--tables", nargs="+", help="names or recordings; `physical` is each of that kind in turn")
    add("--calls", type=int, help="for each of those")
    add("--quick", action="store_true", help="a few short evenings")
    add("--seed", type=int, default=0, help="of the first evening")
    add("--jobs", type=int, default=os.cpu_count())
    add("--verbose", action="store_true", help="list the doubts too")
    flags = parser.parse_args()
    if flags.beside and not (flags.beside / "firmware/doigt").is_dir():
        parser.error(f"{flags.beside} is not a checkout of doigt")
    if {"recordings", "failing"} & set(flags.parts) and not any(flags.data.glob("*.csv")):
        parser.error(f"there are no recordings in {flags.data}: give their folder with --data")
    if flags.jobs < 1 or (flags.calls is not None and flags.calls < 1) or flags.seed < 0:
        parser.error("a number is out of range")
    flags.checkouts = [None, *([flags.beside.resolve()] if flags.beside else [])]
    return flags


def main():
    flags, report = parse(), Report()
    for part in flags.parts:
        PARTS[part](report, flags)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())

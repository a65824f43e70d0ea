"""Modelled families at the table: python -m tests.bench.families PART

`pace` plays calm games of four through the chips. `evenings` plays restless families of any size,
whose fingers come as exact edges. `menu` chooses a short game, and `drumming` lets children loose.
`transcript` prints the evening of one seed, as it was heard.
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor

from doigt.referee.timing import DEFAULT_TIMING
from tests.bench.families import figures
from tests.bench.families.drumming import drumming_figures
from tests.bench.families.menu import seconds_to_a_short_game
from tests.bench.families.transcript import Transcript
from tests.bench.families.umpire import Tally, Umpire
from tests.bench.report import Report
from tests.people.evening import Evening, Plan

LANGUAGES = ("en", "fr")
_SHORT_GAME_SECONDS = 15


def plan_of(seed, flags, start, kit):
    """The languages take turns."""
    plan = Plan(seed, LANGUAGES[seed % 2], kit, start, more_time=not flags.same_time)
    plan = plan._replace(tempo=flags.tempo)
    if flags.part == "evenings" or flags.restless:
        return plan._replace(table=flags.table)
    table = None if flags.edges else flags.table or "plastic"
    return plan._replace(calm=True, size=4, games=1, table=table)


def play(plan):
    evening = Evening(plan)
    umpire = Umpire(evening)
    evening.run()
    return umpire.finish()


def as_they_come(tallies, count):
    for done, tally in enumerate(tallies, 1):
        minutes = ", ".join(f"{seconds / 60:.1f} min" for seconds in tally.seconds["a game"])
        faults = "".join(f"; {kind} ×{len(cases)}" for kind, cases in tally.faults.items())
        print(f"family {done} of {count}: {minutes}{faults}", file=sys.stderr)
        yield tally


def families(report, flags, pool):
    calm = flags.part == "pace"
    for start in flags.start:
        for kit in flags.kit or (("base", "piezo") if calm else ("base", "full")):
            count = flags.families or (10 if kit == "piezo" else 50)
            plans = [plan_of(flags.seed + seed, flags, start, kit) for seed in range(count)]
            tally = Tally(as_they_come(pool.map(play, plans), count))
            counts = tally.counts
            print(f"start = {start}, {kit}: {counts['games']} games, {counts['calls']} calls")
            figures.pace(report, tally, start, kit, targets=calm)
            figures.where_the_time_goes(tally)
            figures.fairness(report, tally, start)
            figures.examples(tally, flags.examples)


def menu(report, flags, pool):
    for language in LANGUAGES:
        seconds = max(seconds_to_a_short_game(language, seed) for seed in range(20))
        report.figure(f"a short game, {language}, at worst", seconds, "s", most=_SHORT_GAME_SECONDS)


def drumming(report, flags, pool):
    drumming_figures(report, flags.hours, flags.start, flags.examples, pool)


def transcript(report, flags, pool):
    evening = Evening(plan_of(flags.seed, flags, flags.start[0], (flags.kit or ["base"])[0]))
    heard = Transcript(evening, flags.display)
    evening.run(*flags.span[1:])
    print(heard.text(*flags.span))


PARTS = {
    "pace": families,
    "evenings": families,
    "menu": menu,
    "drumming": drumming,
    "transcript": transcript,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("part", choices=PARTS)
    add("--start", nargs="+", choices=("beat", "caller"), default=("beat", "caller"))
    add("--kit", nargs="+", choices=("base", "full", "piezo"))
    add("--families", type=int, help="for each of those; by default 50, or 10 with a lone piezo")
    add("--table", help="the simulated fingers; for `pace`, by default plastic")
    add("--edges", action="store_true", help="exact edges in place of the chips: far quicker")
    add("--same-time", action="store_true", help="with no count-in, no more time for a child")
    add("--tempo", type=int, default=DEFAULT_TIMING.tempo, help="of the count-in, in ms")
    add("--hours", type=float, default=100, help="of drumming")
    add("--seed", type=int, default=0, help="of the first family; odd ones speak French")
    add("--jobs", type=int, help="processes; by default one a core")
    add("--examples", type=int, default=3, help="seeds to list for each fault")
    add("--restless", action="store_true", help="the transcript is of `evenings`, not of `pace`")
    add("--display", action="store_true", help="in the transcript too")
    add("--span", type=float, nargs=2, default=(), metavar="SECONDS", help="of the transcript")
    flags, report = parser.parse_args(), Report()
    with ProcessPoolExecutor(flags.jobs) as pool:
        PARTS[flags.part](report, flags, pool)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())

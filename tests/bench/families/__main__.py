"""Modelled families and drumming children. With --transcript, one evening to read."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from tests.bench.families.drumming import drumming_figures
from tests.bench.families.transcript import Transcript
from tests.bench.families.umpire import LONG_WAIT_SECONDS, Tally, Umpire
from tests.bench.report import Report
from tests.people.evening import Evening, Plan

CARDS_THROUGH_THE_CHIPS = 5  # in the draw pile
PACE_SECONDS = 4.6


def plan_of(seed, chips=False):
    """Both builds and both languages take turns."""
    plan = Plan(seed, language=("en", "fr")[seed // 2 % 2], display=seed % 2 == 0)
    return plan._replace(table="cardboard", cards=CARDS_THROUGH_THE_CHIPS) if chips else plan


def play(plan):
    evening = Evening(plan)
    umpire = Umpire(evening)
    evening.run()
    return umpire.finish()


def tell(report, title, tally, examples):
    counts, seconds, faults = tally.counts, tally.seconds, tally.faults
    print(f"{title}: {counts['games']} games, {counts['calls']} calls")

    def per_thousand(fault, among, most=None):
        name = f"{fault}: {len(faults[fault])} in {counts[among]} {among}, or"
        report.figure(name, 1000 * len(faults[fault]) / max(1, counts[among]), "‰", most=most)

    report.figure("games that did not end", counts["games"] - counts["games ended"], most=0)
    per_thousand("a lost fair claim", "fair claims", most=5)
    per_thousand("a lost tardy claim", "tardy claims")
    per_thousand("an invented claim", "calls with no claim", most=1)
    report.figure("of those, the caller's own drumming", counts["invented for a drummer"])
    report.figure("untold waits of 10 s or more", len(faults["a long wait"]), most=0)
    report.figure("longest untold wait", max(seconds["longest wait"]), "s")
    unclaimed = seconds["unclaimed"]
    report.figure("an unclaimed call, median", median(unclaimed), "s", most=PACE_SECONDS)
    report.figure("an unclaimed call, mean", sum(unclaimed) / len(unclaimed), "s")
    per_thousand("an objection that went unheard", "objections")
    if disputes := seconds["a dispute"]:
        report.figure("a dispute, median", median(disputes), "s")
        report.figure("a dispute, longest", max(disputes), "s", most=LONG_WAIT_SECONDS)
    twice = len(faults["a remark twice running"])
    report.figure(f"remarks twice running, of {counts['remarks']}", twice, most=0)
    report.figure("a game, median", median(seconds["a game"]) / 60, "min")
    for kind, cases in sorted(faults.items()) if examples else ():
        shown = [f"{plan.seed} at {at:.0f} {detail}".strip() for plan, at, detail in cases]
        if shown:
            print(f"    {kind} ×{len(cases)}: {'; '.join(shown[:examples])}")


def families(report, title, plans, examples, pool):
    tallies = {True: Tally(), False: Tally()}
    for plan, tally in zip(plans, pool.map(play, plans), strict=True):
        tallies[plan.display].add(tally)
    for display, build in ((True, "full build"), (False, "speech and seat lights")):
        if tallies[display].counts:
            tell(report, f"{title}, {build}", tallies[display], examples)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--families", type=int, default=318, help="as edges, three games each")
    parser.add_argument("--chips", type=int, default=18, help="families through the chips")
    parser.add_argument("--hours", type=float, default=100, help="of drumming")
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--jobs", type=int, help="processes; by default one a core")
    parser.add_argument("--examples", type=int, default=3, help="seeds to list for each fault")
    parser.add_argument("--transcript", type=int, metavar="SEED", help="0, 1: en; 2, 3: fr; …")
    parser.add_argument("--through-chips", action="store_true", help="for the transcript")
    parser.add_argument("--display", action="store_true", help="in the transcript too")
    parser.add_argument("--span", type=float, nargs=2, default=(), metavar="SECONDS")
    flags = parser.parse_args()
    if flags.transcript is not None:
        evening = Evening(plan_of(flags.transcript, flags.through_chips))
        transcript = Transcript(evening, flags.display)
        evening.run(*flags.span[1:])
        print(transcript.text(*flags.span))
        return 0
    report = Report()
    sizes = ("Edges", flags.families, False), ("Chips", flags.chips, True)
    with ProcessPoolExecutor(flags.jobs) as pool:
        for title, count, chips in sizes:
            plans = [plan_of(flags.first + seed, chips) for seed in range(count)]
            families(report, title, plans, flags.examples, pool)
        if flags.hours:
            drumming_figures(report, flags.hours, flags.examples, pool)
    return int(report.missed)


if __name__ == "__main__":
    raise SystemExit(main())

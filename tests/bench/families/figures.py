"""The families' figures, beside their targets."""

from math import nan
from statistics import mean, median

from tests.bench.families.umpire import KINDS_OF_CALL, LONG_WAIT_SECONDS, PARTS_OF_A_CALL

_MISS_SECONDS = {("beat", "base"): 3.5, ("beat", "piezo"): 4.6, ("caller", "base"): 2.8}
_GAME_MINUTES = {("beat", "base"): 4.5, ("caller", "base"): 3.5}
_TALK_PERCENT = 25


def pace(report, tally, start, kit, targets):
    seconds, counts, build = tally.seconds, tally.counts, (start, kit) if targets else None
    misses, games = seconds["a miss"] or [nan], seconds["a game"] or [nan]
    report.figure("games that did not end", counts["games"] - counts["games ended"], most=0)
    report.figure(
        "a miss, call to call, median", median(misses), "s", most=_MISS_SECONDS.get(build)
    )
    report.figure("a game, median", median(games) / 60, "min", most=_GAME_MINUTES.get(build))
    talk = 100 * sum(seconds["talk"]) / sum(games)
    report.figure("the table talks", talk, "%", most=_TALK_PERCENT if targets else None)
    report.figure("calls replayed", 100 * counts["replays"] / max(1, counts["calls"]), "%")
    report.figure("untold waits of 10 s or more", len(tally.faults["a long wait"]), most=0)


def where_the_time_goes(tally):
    """For each kind of call: how many a game has, and the seconds from it to the next call."""
    seconds, games = tally.seconds, max(1, tally.counts["games ended"])
    headings = "a game", "in all", *PARTS_OF_A_CALL
    print(f"    {'mean (median)':14}" + "".join(f"{heading:>13}" for heading in headings))
    for kind in filter(seconds.get, KINDS_OF_CALL):
        columns = seconds[kind], *(seconds[kind, part] for part in PARTS_OF_A_CALL)
        cells = "".join(f"{mean(each):6.2f} ({median(each):4.2f})" for each in columns)
        print(f"    {kind:14}{len(seconds[kind]) / games:13.1f}{cells}")


def fairness(report, tally, start):
    counts, faults = tally.counts, tally.faults

    def per_thousand(fault, among, most=None):
        name = f"{fault}: {len(faults[fault])} in {counts[among]} {among}, or"
        report.figure(name, 1000 * len(faults[fault]) / max(1, counts[among]), "‰", most=most)

    per_thousand("a lost fair claim", "fair claims", most=5)
    per_thousand("a lost tardy claim", "tardy claims")
    report.figure(
        "claims that came after the miss was announced", counts["claims after the verdict"]
    )
    per_thousand("an invented claim", "calls with no claim", most=1)
    report.figure("of those, the caller's own drumming or knocks", counts["invented for a drummer"])
    if start == "caller":
        per_thousand("a stray call", "calls")
        per_thousand("an unnoticed call", "calls")
        both = len(faults["a stray call"]) + len(faults["an unnoticed call"])
        report.figure("the two together", 1000 * both / max(1, counts["calls"]), "‰", most=10)
        report.figure(
            "stray calls that could not be taken back", len(faults["a stray that stood"]), most=0
        )
    per_thousand("an objection that went unheard", "objections")
    if argued := tally.seconds["calls in an argument"]:
        report.figure(f"calls counted in each of {len(argued)} arguments, mean", mean(argued))
    if disputes := tally.seconds["a dispute"]:
        report.figure("a dispute, median", median(disputes), "s")
        report.figure("a dispute, longest", max(disputes), "s", most=LONG_WAIT_SECONDS)
    twice = len(faults["a remark twice running"])
    report.figure(f"remarks twice running, of {counts['remarks']}", twice, most=0)


def examples(tally, most):
    for kind, cases in sorted(tally.faults.items()):
        shown = [f"{plan.seed} at {at:.0f} {detail}".strip() for plan, at, detail in cases[:most]]
        if shown:
            print(f"    {kind} ×{len(cases)}: {'; '.join(shown)}")

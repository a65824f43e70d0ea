"""Whole games through the chips: on every table and recording, and after any one mishap."""

from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

from doigt.referee.pads import pads_of
from doigt.table.options import Options
from doigt_sim.faults import KINDS, inject
from doigt_sim.rig import Rig
from doigt_sim.sampler import FILTERS
from doigt_sim.tables import TABLES
from tests.bench.soak_evening import FAULTS
from tests.bench.touch.party import Party
from tests.bench.touch.truth import Tally

# How long each lasts, in seconds. None is for good.
MISHAPS = {
    **{kind: min(longest, 6) for kind, (_shortest, longest) in FAULTS.items()},
    "lead_clipped": 3,
    "finger_at_start": 4,
    "deep_touch": 4,
    "earthed_hand": 6,
    "phone_put_down": 8,
    "damp_film": 8,
    "levels_jump": None,
}
PLAYABLE = [name for name in TABLES if name != "hard"]
RECOVERY_CALLS = 3
_WRONG = ("wrong", "claims lost", "claims invented")


def _table(table, seed, players):
    seats = tuple(range(1, players + 1))
    speeds = [Random(seed).uniform(0.8, 1.2)] * 2
    build = {"irq": seed % 4 < 2, "filter": FILTERS[seed % 2], "oscillators": speeds}
    return Rig(seed=seed, chips=1 + (players > 6), table=table, seats=seats, **build), seats


def game(table, seed):
    """To the winner, unless the players give up."""
    rig, seats = _table(table, seed, players=2 + (seed + 2) % 7)
    party = Party(rig, Options(calls="claim"), seats, seed)
    while not (party.tally.counts["games"] or party.tally.counts["never played"]):
        party.play(1)
        party.tally.counts["never played"] += party.tally.counts["calls"] > 400
    return party.tally


def after_a_mishap(kind, table, seed):
    """What is still wrong once the mishap is three calls old, and the wrong calls till then."""
    random = Random(f"mishap {seed}")
    rig, seats = _table(table, seed, players=random.randint(3, 4))
    pad, seconds = random.choice(pads_of(random.choice(seats))), MISHAPS[kind]
    strike = partial(inject, rig, kind, pad=pad, seconds=seconds)
    if KINDS[kind].at_start:
        strike()
    party = Party(rig, Options(calls="key"), seats, seed)
    begins = 0.0
    if not KINDS[kind].at_start:
        party.play(2)
        begins = rig.clock.now() + random.uniform(0, 4)
        rig.clock.at(begins, strike)
    while rig.clock.now() < begins + (seconds or 0):
        party.play(1)
    party.play(RECOVERY_CALLS)
    meanwhile, party.tally = party.tally.counts["wrong"], Tally()
    problems = [f"{kind}: {details}" for kind, details in party.play(2).complaints]
    problems += ["both calls were replayed"] * (party.tally.counts["replayed"] == 2)
    return problems + [f"{pad} does not work" for pad in party.deaf_pads()], meanwhile


def every_table(data):
    return [*TABLES, *(str(path) for path in sorted(data.glob("*.csv")) if "-4ms" not in path.stem)]


def run(report, flags):
    seeds = range(flags.seed, flags.seed + (1 if flags.quick else 2))
    with ProcessPoolExecutor(flags.jobs) as pool:
        for table in flags.tables or every_table(flags.data):
            tally = Tally(pool.map(partial(game, table), seeds))
            counts = tally.counts
            print(f"{table}: {counts['calls']} calls, {counts['claims']} claims")
            report.figure("games played to the end", counts["games"], least=len(seeds))
            report.figure("wrong", sum(counts[kind] for kind in _WRONG), "calls", most=0)
            report.figure("replayed", 100 * counts["replayed"] / max(1, counts["calls"]), "%")
            report.figure("waits of 10 s", counts["stalls"])
            for kind, details in tally.complaints:
                print(f"  ! {kind}: {details}")


def run_mishaps(report, flags):
    tables = flags.tables or PLAYABLE
    tries = 1 if flags.quick else len(tables)
    with ProcessPoolExecutor(flags.jobs) as pool:
        for number, kind in enumerate(MISHAPS):
            seeds = [flags.seed + number + each for each in range(tries)]
            names = [tables[seed % len(tables)] for seed in seeds]
            results, wrong = zip(
                *pool.map(partial(after_a_mishap, kind), names, seeds), strict=True
            )
            report.figure(f"{kind}: left a mark, of {tries}", sum(map(bool, results)), most=0)
            report.figure("  wrong calls meanwhile", sum(wrong))
            for table, seed, problems in zip(names, seeds, results, strict=True):
                if problems:
                    print(f"  ! {table}, seed {seed}: {'; '.join(problems)}")

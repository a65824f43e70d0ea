"""Short games of `doigt play --board pi`, in real time, on every table and recording."""

import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from doigt.referee.timing import DEFAULT_TIMING
from doigt_sim.stand_in.control import StandIn
from tests.bench.report import cpu_seconds
from tests.bench.touch.games import every_table
from tests.bench.touch.truth import Tally
from tests.cli.playing import double_tap, playing, rest_fingers

_DECK = ["red 8", "thief 8", "red 8", "red 8", "double 8", "red 8", "thief 8", "red 8", "red 8"]
_CLAIM_ODDS = 0.7
_LONGEST_SECONDS = 480  # a game takes about one minute, unless most calls are replayed


def game(table, seed=0):
    """Three players lift at random, and the caller claims most calls."""
    tally = Tally()
    with TemporaryDirectory() as home, StandIn(chips=1, table=table, seed=seed) as board:
        (deck := Path(home, "deck.toml")).write_text(f"deck = {_DECK}")
        flags = ("--board", "pi", "--players", 3, "--deck", deck, "--once")
        environment = {**board.environment, "DOIGT_HOME": home}
        with playing(*flags, env=environment, seconds=_LONGEST_SECONDS) as play:
            try:
                _play(play, board, Random(seed), tally)
            except AssertionError as error:
                tally.complain("unfinished", str(error))
    return tally


def _play(play, board, random, tally):
    play.next("ready")
    pads = []
    began, spent = time.monotonic(), cpu_seconds(play.process.pid)
    while True:
        event = play.next("waiting", "awaited", "count_in", "count", "verdict", "game_over")
        match event["event"]:
            case "waiting":
                pads, announcer, claimed = event["pads"], event["announcer"], False
                _put_down_afresh(board, pads)
                share = (cpu_seconds(play.process.pid) - spent) / (time.monotonic() - began)
            case "awaited":  # after a stopped count-in, say
                _put_down_afresh(board, pads)
            case "count_in":
                beat = event["beat"]
                lifted = {pad for pad in pads if random.random() < 0.5} or {pads[0]}
                board.count_in(DEFAULT_TIMING.ticks(beat), beat)
                board.move([(pad, False, beat + random.uniform(-0.15, 0.1)) for pad in lifted])
            case "count":
                if set(event["lifts"]) != lifted or event["faults"]:
                    tally.complain("wrong", f"{sorted(lifted)} lifted, and it saw {event}")
                if claimed := random.random() < _CLAIM_ODDS:
                    double_tap(board, f"{announcer}R", after=0.4)
            case "verdict":
                tally.counts["calls"] += 1
                if event["outcome"] == "replay":
                    tally.counts["replayed"] += 1
                elif (event["outcome"] == "hit") != claimed:
                    tally.complain("wrong", f"a {event['outcome']}, when claimed was {claimed}")
            case "game_over":
                tally.counts["games"] += 1
                tally.samples["core"].append(share)
                return


def _put_down_afresh(board, pads):
    rest_fingers(board, [])
    board.move([(pad, True, time.monotonic() + 0.6) for pad in pads])


def run(report, flags):
    tables = flags.tables or every_table(flags.data)
    with ThreadPoolExecutor(flags.jobs) as pool:
        for table, tally in zip(tables, pool.map(game, tables), strict=True):
            counts = tally.counts
            print(f"{table}: {counts['calls']} calls, of which {counts['replayed']} replayed")
            report.figure("games played to the end", counts["games"], least=1)
            report.figure("wrong", counts["wrong"], "calls", most=0)
            for share in tally.samples["core"]:
                report.figure("share of a core", 100 * share, "%", most=15)
            for kind, details in tally.complaints:
                print(f"  ! {kind}: {details}")

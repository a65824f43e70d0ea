"""Saving in a long game, memory over 1,000 games, and starting and resuming with 10,000 stored."""

import os
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from doigt.store.history import read_game
from doigt.store.journal import Journal
from doigt.store.location import journal_path
from doigt.table.match import Match
from tests.bench.report import Report, megabytes, seconds_taken
from tests.cli.playing import playing
from tests.store.party import Party


def memory(report, home):
    party, sizes = Party(), []
    party.loop.keeper = Journal(home, party.loop.post)
    for game in range(1, 1001):
        party.start()
        party.finish()
        if game in (100, 1000):
            sizes.append(megabytes(os.getpid()))
    party.loop.keeper.close()
    report.figure("memory gained from game 100 to game 1,000", sizes[1] - sizes[0], "MB", most=1)
    return party.match


def fill(home, games, match):
    """With copies of one game, the last of them a call short of its end."""
    journal = Journal(home, print)
    for _game in range(games):
        journal.keep(copy := Match.of(replace(match.setup), match.entries))
    journal.keep(copy.previous)
    journal.close()


def saving(report, folder):
    """Two games take turns, so that both meet the same disk and the same load."""
    party = Party()
    party.start(3)
    for _ in range(3):
        party.call(hit=False)
    misses, games, spans = party.match.entries, {}, {100: [], 10_000: []}
    for calls in spans:
        journal = Journal(Path(folder, str(calls)), print)
        match = Match.of(party.match.setup, (misses[n % 3] for n in range(calls)))
        journal.keep(match)
        games[calls] = journal, match
    for _ in range(99):
        for calls, (journal, match) in games.items():
            games[calls] = journal, (match := match.then(misses[match.length % 3]))
            spans[calls].append(seconds_taken(partial(journal.keep, match), tries=1))
    for calls, (journal, match) in games.items():
        journal.close()
        assert read_game(journal_path(Path(folder, str(calls)))).match.length == match.length
        report.figure(f"saving a verdict at {calls:,} calls", 1000 * median(spans[calls]), "ms")
    report.figure(
        "saving, 10,000 calls to 100", median(spans[10_000]) / median(spans[100]), most=1.5
    )


def seconds_to(event, home, *flags):
    began = time.monotonic()
    with playing("--board", "sim", *flags, env={**os.environ, "DOIGT_HOME": str(home)}) as play:
        play.next(event)
        return time.monotonic() - began


def main():
    report = Report()
    with TemporaryDirectory() as folder:
        saving(report, folder)
        match = memory(report, Path(folder, "played"))
        few, many = Path(folder, "few"), Path(folder, "many")
        fill(few, 10, match)
        fill(many, 10_000, match)
        for name, event, *flags in (("starting", "ready"), ("resuming", "waiting", "--resume")):
            pairs = [[seconds_to(event, home, *flags) for home in (few, many)] for _ in range(9)]
            quick, slow = map(median, zip(*pairs, strict=True))
            report.figure(f"{name}, 10,000 games to 10", slow / quick, most=1.5)
    return report.missed


if __name__ == "__main__":
    sys.exit(main())

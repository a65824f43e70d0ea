"""Children drum for ten minutes at a time, wherever the table has something to lose."""

import sys
from collections import Counter
from itertools import cycle, product
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from doigt.game import default_deck
from doigt.referee.pads import ALL_PADS, pads_of
from doigt.referee.reading import read
from doigt.runtime.ports import Output
from doigt.store.choices import Choices
from doigt.table import events
from doigt.table.inputs import Restore
from doigt.table.match import Call, Departure, Match, Setup
from doigt.table.options import Options, Player
from tests.people.appliance import Appliance
from tests.people.drummer import STYLES, drumming
from tests.people.hands import Hands

RUN_SECONDS = 600
_REPORT_SECONDS = 5 * 3600
HARMS = ("switch-offs", "games lost", "settings saved")
UNDOABLE = ("games dropped", "scores cleared", "players put out")
PLAYERS = (1, 2, 3, 4)
MOMENTS = ("a game", "a game, the others resting", "a saved game", "the scores", "the lobby")
DRUMMERS = ((1,), (2,), (6,), (3,), (1, 2), (2, 3, 6))  # seat 6 is empty
RUNS = list(product(STYLES, MOMENTS, DRUMMERS))


def _game(over):
    timing = Options().timing
    match = Match.of(Setup(tuple(map(Player, PLAYERS)), default_deck(4), 1, timing))
    while match.length < 3 or (over and not match.game.over):
        reading = read((("1R", "2R", "3R", "4R"),), {}, timing)
        match = match.then(Call(match.game.announcer, 4, "claim", timing, reading))
    return match


class _HarmCounter(Output):
    def __init__(self, table, match):
        self.seen = Counter()
        self.dropped = None
        self._table, self._match = table, match

    def handle(self, event, view):
        before, match = self._match, self._table.loop.table.match
        self.seen[type(event).__name__] += 1
        if not self.seen["Started"]:
            return
        if before and (match is None or match.setup is not before.setup):
            self.seen["scores cleared" if before.game.over else "games dropped"] += 1
            self.dropped, self._match = None if before.game.over else before, None
        elif before and match is not before:
            self.seen["players put out"] += isinstance(match.entry, Departure)
            self._match = match


def drum(style, moment, seats, seed, seconds=RUN_SECONDS, start="beat"):
    """Plays one run, and counts its harms and its events by name."""
    random = Random(seed)
    match = None if moment == "the lobby" else _game(over=moment == "the scores")
    table = Appliance(Options(start=start), default_deck, kit="base", looked_at=False)
    counter = _HarmCounter(table, match)
    with TemporaryDirectory() as home:
        table.watchers += [counter, Choices(Path(home), lambda told: None)]
        if moment == "a saved game":
            table.keep(match)
        table.switch_on()
        if match and moment != "a saved game":
            table.loop.post(Restore(match))
        table.run(1)
        drummers = [Hands(seat, table.clock, table.move, random) for seat in seats]
        for hands in drummers:
            hands.do(drumming(hands, style, random))
        for seat in set(PLAYERS) - set(seats) if "resting" in moment else ():
            table.move(f"{seat}R", True)
        table.run(1 + seconds, lambda: not table.loop.running)
        table.loop.announce(events.Changed())  # for a last look at the view
        counter.seen["switch-offs"] += not table.loop.running
        counter.seen["settings saved"] += any(Path(home).iterdir())
        seen = counter.seen.copy()
        if counter.dropped:
            for hands in drummers:
                hands.do()
            seen["games lost"] += not _comes_back(table, counter.dropped)
    return seen


def _comes_back(table, match):
    """Whether an adult, with the pads alone, gets the game back with all its calls."""

    def wait(seconds, done=lambda: False):
        table.run(table.clock.now() + seconds, done)

    def tap(pad):
        for down in (True, False):
            table.move(pad, down)
            wait(0.15)

    def is_back():
        now = table.loop.table.match
        same_game = now is not None and now.setup is match.setup
        return same_game and now.entries[: match.length] == match.entries

    for pad in ALL_PADS:
        table.move(pad, False)
    wait(30)
    if is_back():  # the children found their own way back
        return True
    seat = min(table.loop.table.seats, default=1)
    left, right = pads_of(seat)
    table.move(left, True)
    wait(0.2)
    for _tap in range(5):
        tap(right)
    table.move(left, False)
    wait(1)
    names = [item.name for item in getattr(table.loop.view.stage, "items", ())]
    if "go_back" not in names:
        return False
    for pad in (*[left] * names.index("go_back"), right):
        tap(pad)
    if table.loop.view.phase == "confirming":
        wait(1)
        for down in (True, False):
            for pad in (left, right):
                table.move(pad, down)
            wait(30, lambda: getattr(table.loop.view.stage, "let_go", True))
    wait(1)
    return is_back()


def _run(seed, start):
    style, moment, seats = RUNS[seed * 37 % len(RUNS)]  # so that even a few runs are varied
    return drum(
        style, moment, seats, seed, start=start
    ), f"{seed}: {start}, {style.__name__}, {moment}, seats {seats}"


def drumming_figures(report, hours, starts, examples, pool):
    total, cases = Counter(), {harm: [] for harm in (*HARMS, *UNDOABLE)}
    runs = round(hours * 3600 / RUN_SECONDS)
    for done, (seen, run) in enumerate(pool.map(_run, range(runs), cycle(starts)), 1):
        total += seen
        for harm in cases:
            cases[harm] += [run] * bool(seen[harm])
        if done * RUN_SECONDS % _REPORT_SECONDS == 0:
            harms = sum(len(cases[harm]) for harm in HARMS)
            print(f"{done * RUN_SECONDS // 3600} hours: {harms} harms", file=sys.stderr)
    print(f"Drumming: {runs} runs of {RUN_SECONDS // 60} minutes")
    for harm, found in cases.items():
        report.figure(f"runs with {harm}", len(found), most=0 if harm in HARMS else None)
        for run in found[:examples]:
            print(f"    {run}")
    report.figure("steps in a menu", total["MenuMoved"], least=1)
    report.figure("holds asked for", total["HoldAsked"])

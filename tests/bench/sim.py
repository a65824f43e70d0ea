"""The speed of `sim run` and `sim games`, the memory of `play`, and how the bots fare."""

import os
import sys
from random import Random
from tempfile import TemporaryDirectory

from doigt_sim.bots import BOTS
from doigt_sim.games import play_games
from doigt_sim.script_player import ScriptPlayer
from doigt_sim.scripted_table import ScriptedTable
from tests.bench.report import Report, megabytes, seconds_taken
from tests.cli.playing import doigt, playing
from tests.files.scripts import script_in


def eight_player_script(times):
    """Each finger is a coin, and everyone calls 4."""
    random, kinds = Random(1), ["red 4"] * 2 + ["thief 3"] * 2 + ["double 1"]
    table = ScriptedTable(8, deck=kinds * 6 * times)
    while not table.result.finished:
        hands = "LR" if len(table.result.in_play) == 2 else "R"
        pads = [f"{seat}{hand}" for seat in range(1, 9) for hand in hands]
        table.call(4, lift={p: round(random.gauss(-40, 44)) for p in pads if random.random() < 0.5})
    return script_in(table.export().replace("measured = true", ""))


def scripts(report):
    print("sim run, eight players")
    speeds = []
    for times in (1, 4):
        script, players = eight_player_script(times), []

        def play(script=script, players=players):
            players.append(ScriptPlayer(script))
            players[-1].play()

        speeds.append(1 / seconds_taken(play) * players[0].simulation.clock.now())
        report.figure(f"{len(script.calls)} calls", speeds[-1], "times real time", least=60)
    report.figure("cost of a call, long game to short", speeds[0] / speeds[1], most=1.25)


def games(report):
    print("sim games, four players, as a command")
    spans = [
        seconds_taken(lambda n=count: doigt("sim", "games", "--players", 4, "--games", n))
        for count in (1000, 4000)
    ]
    report.figure("1,000 games", spans[0], "s", most=2)
    report.figure("4,000 games to 1,000", spans[1] / spans[0], most=4.4)


def memory(report):
    with playing("--board", "sim", "--players", 8, "--bots", 8) as play:
        for _call in range(3):
            play.next("verdict")
        print("play --board sim, eight bots")
        report.figure("memory", megabytes(play.process.pid), "MB", most=80)


def bots(report):
    for players in (2, 4, 8):
        fair, games = 100 / players, 4000 // players
        by_chance = 3 * (fair * (100 - fair) / games) ** 0.5
        print(f"Games won by one bot among {players}, over {games} games; a fair share is {fair}%")

        def wins(bot, others, players=players, games=games):
            return 100 * play_games([bot] + [others] * (players - 1), games, 1).seats[0].win_rate

        report.figure("learner, against habits", wins("learner", "habit"), "%", fair + by_chance)
        for bot in BOTS:
            report.figure(f"{bot}, against mixes", wins(bot, "mix"), "%", most=fair + by_chance)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["DOIGT_HOME"]:
        report = Report()
        for part in (scripts, games, memory, bots):
            part(report)
    sys.exit(report.missed)

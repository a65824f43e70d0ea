"""`--board pi` in real time, with only the I2C device and the GPIO module replaced."""

import json
import signal
import subprocess
import sys
import time
from itertools import pairwise
from urllib.request import ProxyHandler, Request, build_opener

import psutil
import pytest

from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import doigt, double_tap, playing, rest_fingers
from tests.web.flooding import wait_until


def may_have_real_time_priority():
    attempt = "import os; os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(1))"
    return subprocess.run([sys.executable, "-c", attempt], capture_output=True).returncode == 0


@pytest.mark.slow
def test_a_game_to_the_winner_with_double_tap_claims(tmp_path):
    if not may_have_real_time_priority():
        pytest.skip("without real-time priority, a busy machine would have calls replayed")
    deck = tmp_path / "deck.toml"
    deck.write_text(f"deck = {['red 8'] * 6}")  # two rounds, and never an extra card
    flags = ("--board", "pi", "--players", 3, "--deck", deck, "--once")
    with StandIn(chips=1) as board, playing(*flags, env=board.environment) as play:
        assert play.next("ready", "waiting")["event"] == "ready"
        verdicts = []
        while True:
            event = play.next("waiting", "count_in", "count", "verdict", "game_over")
            match event["event"]:
                case "waiting":
                    announcer = event["announcer"]
                    rest_fingers(board, event["pads"])
                case "count_in":
                    beat = event["beat"]
                    board.move([("1R", False, beat - 0.04), ("3R", False, beat + 0.02)])
                case "count":
                    assert event["counts"] == [1] and not event["faults"]
                    # Loosely: how finely is for the benchmark, on a quiet machine.
                    assert event["lifts"] == pytest.approx({"1R": -40, "3R": 20}, abs=30)
                    double_tap(board, f"{announcer}R")
                case "verdict":
                    verdicts.append((event["outcome"], event["cards"]))
                case "game_over":
                    break
        assert verdicts == [("hit", [2, 1, 1]), ("hit", [2, 2, 1])]
        assert (event["winners"], event["cards"]) == ([1, 2], [2, 2, 1])
        assert play.process.wait() == 0
        ticks = [at for at, hertz in board.tones() if hertz and beat - 1.9 < at < beat + 0.07]
        gaps = [later - earlier for earlier, later in pairwise(ticks[-4:])]
        assert gaps == pytest.approx([0.6] * 3, abs=0.1)


@pytest.mark.slow
def test_a_stopped_or_killed_sensing_process_blames_nobody():
    flags = ("--board", "pi", "--players", 2)
    with StandIn(irq=False) as board, playing(*flags, env=board.environment) as play:
        rest_fingers(board, play.next("waiting")["pads"])
        table = psutil.Process(play.process.pid)
        [sensing] = [  # a fork, on Linux
            child
            for child in table.children()
            if child.cmdline() == table.cmdline()
            or "doigt.board.sensors.process" in child.cmdline()
        ]
        beat = play.next("count_in")["beat"]
        board.move([("1L", False, beat + 0.2)])
        sensing.send_signal(signal.SIGSTOP)
        time.sleep(max(0, beat + 0.6 - time.monotonic()))
        sensing.send_signal(signal.SIGCONT)
        assert play.next("count", "verdict")["outcome"] == "replay"
        assert play.next("waiting")["announcer"] == 1

        sensing.kill()
        assert play.next("paused")["reason"] == "sensor"
        assert play.next("waiting")["announcer"] == 1


@pytest.mark.parametrize(
    ("chips", "players", "said"), [(0, 2, "0x5A"), (1, 7, "Seat 7 cannot play. No touch chip")]
)
def test_a_missing_chip_gives_one_message(chips, players, said):
    with StandIn(chips=chips) as board:
        flags = ("--board", "pi", "--players", players, "--port", 0, "--json")
        result = doigt("play", *flags, env=board.environment)
    assert (result.returncode, result.stdout) == (1, "")
    assert said in result.stderr and len(result.stderr.splitlines()) == 1


def test_the_service_page_gets_its_levels_from_the_sensing_process():
    with StandIn(chips=1) as board, playing("--board", "pi", env=board.environment) as play:
        url = play.next("ready")["url"] + "service/test"
        rest_fingers(board, ["2L"])

        def touched():
            with build_opener(ProxyHandler({})).open(Request(url, method="POST")) as response:
                return [level for level in json.load(response)["readings"] if level["touched"]]

        wait_until(touched)
        [level] = touched()
    assert level["pad"] == "2L" and level["baseline"] - level["level"] > level["touch"]


def test_a_second_process_on_the_board_is_refused():
    flags = ("--board", "pi", "--port", 0)
    with StandIn() as board, playing(*flags, env=board.environment) as first:
        first.next("ready")
        second = doigt("play", *flags, env=board.environment)
    assert second.returncode == 1 and "Another doigt is using this board" in second.stderr

"""`doigt play` on the simulator, as a process."""

import signal
import subprocess
import time

import pytest

from tests.cli.playing import DOIGT, doigt, playing


@pytest.fixture
def one_round(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text("tempo = 300")
    deck = tmp_path / "deck.toml"
    deck.write_text(f"deck = {['double 1'] * 4}")
    return deck


def test_bots_play_to_the_winner_and_the_events_keep_their_contract(one_round):
    flags = ("--board", "sim", "--players", 2, "--bots", 2, "--deck", one_round, "--seed", 1)
    with playing(*flags, "--timing", "strict", "--once") as play:
        assert play.next("ready")["url"].startswith("http://127.0.0.1:")
        waiting = play.next("waiting")
        assert (waiting["announcer"], waiting["pads"]) == (1, ["1L", "1R", "2L", "2R"])
        count_in = play.next("count_in")
        assert count_in["tempo_ms"] == 300
        count = play.next("count")
        assert time.monotonic() >= count_in["beat"] + 0.35
        assert sum(count["counts"]) + len(count["lifts"]) == 4 + len(count["faults"])
        over = play.next("game_over")
        assert play.process.wait() == 0
    assert play.events[0]["event"] == "ready"
    assert sorted(over["cards"]) == [1, 3] and over["cards"][over["winners"][0] - 1] == 3
    verdict = [event for event in play.events if event["event"] == "verdict"][-1]
    assert (verdict["outcome"], verdict["cards"]) == ("hit", over["cards"])


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_ends_it_quietly(stop, capfd):
    with playing("--board", "sim") as play:
        play.next("ready")
        play.process.send_signal(stop)
        assert play.process.wait() == 0
    assert capfd.readouterr().err == ""


def test_it_ends_when_nobody_reads_any_more():
    flags = "play --board sim --players 3 --bots 3 --json --no-browser --port 0"
    with subprocess.Popen(
        [*DOIGT, *flags.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as play:
        play.stdout.readline()
        play.stdout.close()
        assert (play.wait(60), play.stderr.read()) == (0, b"")


@pytest.mark.parametrize(
    ("flags", "said"),
    [
        ("--players 9", "--players: 9 is out of range. Expected 2 to 8."),
        ("--players 3 --bots 4", "Expected 0 to 3."),
        ("--timing fast", "family, strict, expert"),
        ("--lang fr --calls shout", "Attendu"),
        ("--deck nowhere.toml", "nowhere.toml"),
        ("--players many", "--players"),
    ],
)
def test_a_wrong_flag_exits_2_and_says_what_was_expected(flags, said):
    result = doigt("play", "--board", "sim", *flags.split())
    assert (result.returncode, result.stdout) == (2, "")
    assert said in result.stderr and "Traceback" not in result.stderr


def test_a_deck_too_short_for_the_players_says_how_many_it_needs(one_round):
    result = doigt("play", "--board", "sim", "--players", 5, "--deck", one_round)
    assert result.returncode == 2 and "7 cards" in result.stderr

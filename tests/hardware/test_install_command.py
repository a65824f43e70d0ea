"""The `doigt` command that the installer puts on the Pi."""

import os
import re
import signal
import subprocess

import pytest

from tests.hardware.stand_in_pi import INSTALL, Pi, linux_only

pytestmark = linux_only

PROGRAM = """#!/bin/bash
echo "doigt $* in ${DOIGT_HOME:-no home}" >>"$STAND_IN/calls"
[[ $2 != --deck && $2 != --bot-level ]] || cat "$3"
[[ -z $WRITE ]] || echo written >"$WRITE"
if [[ -n $WAIT ]]; then
    trap '/bin/sleep 0.1; echo "doigt let go" >>"$STAND_IN/calls"; exit 1' INT HUP
    echo waiting
    # In short waits: bash handles a signal that comes as `read` begins only when `read` ends.
    while read -rt 0.05; (($? > 128)); do :; done
fi
exit "${CODE:-0}"
"""
PAUSE, RESUME = "systemctl stop doigt.service", "systemctl --no-block start doigt.service"


@pytest.fixture
def pi(tmp_path):
    pi = Pi(tmp_path)
    pi.write("opt/doigt/current/bin/doigt", PROGRAM)
    (pi.root / "opt/doigt/current/bin/doigt").chmod(0o755)
    pi.write("etc/doigt/environment", (INSTALL / "files/environment").read_text())
    command = (INSTALL / "files/doigt").read_text()
    pi.write("doigt", re.sub(r"/(opt|etc|run)/", rf"{pi.root}/\1/", command))
    pi.installer = pi.root / "doigt"
    return pi


def steps(pi):
    return re.findall(r"^(?:doigt|sudo|systemctl (?!show)).*", pi.calls, re.M)


@pytest.mark.parametrize("command", ["doctor", "calibrate", "play"])
@pytest.mark.parametrize("state", ["active", "activating"])
def test_the_service_steps_aside_and_comes_back_even_after_a_failure(pi, command, state):
    pi.run(command, code=1, CODE="1", SERVICE_STATE=state)
    assert steps(pi) == [PAUSE, f"doigt {command} in /var/lib/doigt", RESUME]
    assert "setpriv --reuid _doigt" in pi.calls


def test_a_service_stopped_on_purpose_stays_stopped(pi):
    pi.run("doctor", SERVICE_STATE="inactive")
    assert steps(pi) == ["doigt doctor in /var/lib/doigt"]


@pytest.mark.parametrize("line", ["history", "languages", "export 3", "doctor --board sim"])
def test_what_needs_no_board_leaves_the_game_running(pi, line):
    assert pi.run(*line.split()) == ""
    assert steps(pi) == [f"doigt {line} in /var/lib/doigt"]


@pytest.mark.parametrize("line", ["sim run doctor", "doctor --help", "--version"])
def test_the_rest_runs_as_the_builder(pi, line):
    pi.run(*line.split(), USER_ID="1000")
    assert steps(pi) == [f"doigt {line} in no home"]


def test_anyone_may_watch_the_service_which_plays_on(pi):
    pi.run("watch", "--json", USER_ID="1000")
    assert steps(pi) == ["doigt watch --json in /var/lib/doigt"]


def test_a_builder_goes_through_sudo(pi):
    pi.run("history", "--json", USER_ID="1000")
    assert steps(pi) == [f"sudo -- {pi.installer} history --json"]


@pytest.mark.parametrize("words", [["--deck", "decks/my deck.toml"], ["--deck=decks/my deck.toml"]])
def test_a_deck_in_the_builders_folder_reaches_the_game(pi, words):
    pi.write("decks/my deck.toml", 'deck = ["red 1"]')
    assert 'deck = ["red 1"]' in pi.run("play", *words)


def test_so_does_a_bot(pi):
    pi.write("bots/mine.py", "def call(): ...")
    assert "def call()" in pi.run("play", "--bot-level", "bots/mine.py")


@pytest.mark.parametrize(
    "line", ["record mine/a.csv", "record --seconds 5 mine/a.csv", "doctor --report=mine/a.csv"]
)
def test_what_is_written_reaches_the_builders_folder(pi, line):
    pi.write("mine/a.csv", "")
    pi.run(*line.split(), WRITE="a.csv")
    assert (pi.root / "mine/a.csv").read_text() == "written\n"
    assert steps(pi)[0] == PAUSE and " a.csv in " in steps(pi)[1]


def test_a_recording_is_not_written_over(pi):
    pi.write("a.csv", "precious")
    pi.run("record", "a.csv", code=2, WRITE="a.csv")
    assert (pi.root / "a.csv").read_text() == "precious"


@pytest.mark.parametrize("name", ["SIGINT", "SIGHUP"])
def test_the_service_returns_after_ctrl_c_or_a_lost_connection(pi, name):
    interruption = signal.Signals[name]
    with subprocess.Popen(
        ["env", "--default-signal", "bash", pi.installer, "calibrate"],
        env=pi.environment(WAIT="1"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
    ) as process:
        process.stdout.readline()
        os.killpg(process.pid, interruption)
        assert process.wait(timeout=60) == 128 + interruption
    assert steps(pi)[-2:] == ["doigt let go", RESUME]

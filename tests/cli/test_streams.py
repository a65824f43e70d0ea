"""Output never ends in a traceback, whatever it is written to."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from doigt.board.remedies import install_voice
from tests.cli.playing import DOIGT

ROOT = Path(__file__).parents[2]
ONE_GAME = "play --board sim --no-browser --port 0 --players 2 --bots 2 --seed 1 --once"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it takes /dev/full")


def shell(line, **variables):
    command = f"exec {shlex.join(DOIGT)} {line}"
    return subprocess.run(
        command, shell=True, capture_output=True, timeout=120, env=os.environ | variables
    )


def test_what_an_encoding_lacks_is_written_as_near_as_can_be():
    done = shell("play --help", PYTHONIOENCODING="latin-1", LANGUAGE="fr")
    assert (done.returncode, done.stderr) == (0, b"")
    assert "l'annonce" in " ".join(done.stdout.decode("latin-1").split())


@pytest.mark.slow
def test_the_doctors_arrow():
    done = shell("doctor --board sim --inject pad_shorted:2L", PYTHONIOENCODING="cp1252")
    assert (done.returncode, done.stderr) == (1, b"") and b"-> " in done.stdout


@pytest.mark.slow
def test_a_name_with_an_emoji(tmp_path):
    script = tmp_path / "game.toml"
    script.write_text(f"players = ['Zoé 🎲', 'Bo']\ndeck = {['red 1'] * 9}", encoding="utf-8")
    assert "Zoé ?" in shell(f"sim run {script}", PYTHONIOENCODING="cp1252").stdout.decode("cp1252")


@pytest.mark.slow
def test_json_is_utf_8_whatever_the_terminal():
    done = shell("doctor --board sim --json --lang fr", PYTHONIOENCODING="latin-1")
    assert "’" in str(json.loads(done.stdout.decode()))


@pytest.mark.parametrize(
    "line", ["history --json", pytest.param(f"{ONE_GAME} --json", marks=pytest.mark.slow)]
)
def test_a_full_disk_gives_one_message(line, home):
    home.mkdir()
    (home / "settings.toml").write_text("tempo = 300\ndeck = 'deck.toml'")
    (home / "deck.toml").write_text(f"deck = {['double 7'] * 4}")
    done = shell(f"{line} >/dev/full")
    assert done.returncode == 1
    [said] = [line for line in done.stderr.splitlines() if not line.startswith(b"The deck has")]
    assert said.startswith(b"The output cannot be written (No space left on device).")


@pytest.mark.parametrize(
    ("line", "code"), [("history --json <&- >&-", 0), ("history --journal none 2>/dev/full", 2)]
)
def test_a_stream_that_takes_nothing_changes_no_exit_code(line, code):
    done = shell(line)
    assert (done.returncode, done.stdout, done.stderr) == (code, b"", b"")


def test_a_hint_installs_into_the_python_that_runs(monkeypatch):
    command = shlex.split(install_voice().split("`")[1])
    assert command[:4] == [sys.executable, "-m", "pip", "install"]
    assert command[4:] in (["-e", f"{ROOT}[voice]"], ["doigt[voice]"])
    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    assert "install.sh --voice" in install_voice()

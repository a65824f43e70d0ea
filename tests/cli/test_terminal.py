"""`doigt play` in a terminal and in a pipe."""

import os
import pty
import re
import select
import subprocess

import pytest

from tests.cli.playing import DOIGT, doigt

BOTS = ["play", "--board", "sim", "--no-browser", "--port", "0", "--seed", "1", "--players", "2"]


@pytest.fixture
def one_round(tmp_path, home):
    home.mkdir()
    (home / "settings.toml").write_text("tempo = 300\n[parts]\nspeaker = false")
    (tmp_path / "deck.toml").write_text(f"deck = {['double 7'] * 4}")
    return ["--deck", str(tmp_path / "deck.toml")]


def test_a_pipe_gets_the_game_in_plain_french_lines(one_round):
    result = doigt(*BOTS, *one_round, "--bots", 2, "--once", "--lang", "fr")
    (deck,) = result.stderr.splitlines()
    assert result.returncode == 0 and deck.endswith("Au poil × 4.")
    assert "Au poil" in result.stdout and "Joueur 1 [7]" in result.stdout
    assert len(re.findall(r"Joueur \d gagne\s!", result.stdout)) == 1


def test_the_live_view_shows_the_cards_and_takes_keys(one_round):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        ["setsid", "--ctty", *DOIGT, *BOTS, *one_round],
        stdin=theirs,
        stdout=theirs,
        env={**os.environ, "TERM": "xterm", "COLUMNS": "100", "LINES": "40"},
    ) as play:

        def shows(text, shown=b""):
            while text.encode() not in shown and select.select([ours], [], [], 20)[0]:
                shown += os.read(ours, 65536)
            return text.encode() in shown

        try:
            assert shows("Double")
            os.write(ours, b"p")
            assert shows("Paused")
            os.write(ours, b"q")
            assert play.wait(20) == 0
        finally:
            play.kill()

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from msgspec import Raw

from doigt.app.flags import PlayFlags
from doigt.app.page import page
from doigt.cli import watch as command
from doigt.cli.watch import Line, follow
from doigt.errors import DeviceError
from doigt.table import events
from doigt.table.inputs import Tell
from doigt.web.address import MOST_WATCHERS
from doigt_sim.simulation import Simulation
from tests.cli.playing import DOIGT, Play, doigt, playing
from tests.runtime.test_loop import THREE, play_a_call
from tests.web.flooding import flood, needs_other_addresses, request, statuses
from tests.web.talking import ask, cookie

EXAMPLE = Path(__file__).parents[2] / "docs/examples/on_a_win.py"


@pytest.fixture
def table(home):
    home.mkdir()
    table = Simulation()
    table.session.flags = PlayFlags(port=0, browser=False, lan=True)
    table.session.load([page(table.session)])
    table.loop.announce(events.Changed())
    yield table
    table.session.close()


def joined(home):
    lines = follow(home)
    ready = json.loads(bytes(next(lines).event))
    port = (home / "watch-address").read_text().split()[0]
    assert ready["event"] == "ready" and ready["url"].endswith(f":{port}/")
    return lines


def test_a_watcher_gets_the_standing_alerts_then_the_game_until_it_ends(table, home):
    table.post(Tell("The disk is full."))
    lines = joined(home)
    table.post(THREE)
    play_a_call(table)
    table.session.close()
    words = [sentence for line in lines for sentence in line.words]
    assert words[0] == "The disk is full." and "Player 1 misses." in words
    assert not (home / "watch-address").exists()


def test_one_that_does_not_read_is_cut_off_and_told(table, home):
    stuck, lively = joined(home), joined(home)
    for _ in range(3000):
        table.loop.announce(events.Ready("x" * 4000))
        next(lively)
    table.post(THREE)
    assert play_a_call(table).outcome == "miss"
    assert b"started" in bytes(next(lively).event)
    with pytest.raises(DeviceError, match="not read in time"):
        list(stuck)


def test_those_that_have_gone_free_their_places(table, home):
    watchers = [joined(home) for _ in range(MOST_WATCHERS)]
    with pytest.raises(DeviceError, match="16 watchers"):
        joined(home)
    watchers.pop().close()
    joined(home)


@needs_other_addresses
def test_another_address_takes_no_watchers_place(table, home):
    port, path = (home / "watch-address").read_text().split()
    with flood(int(port), request(path), MOST_WATCHERS) as others:
        assert statuses(others) == [403] * MOST_WATCHERS
        joined(home)


def test_a_wrong_secret_is_refused_even_with_the_code(table, home):
    port = int((home / "watch-address").read_text().split()[0])
    assert ask(port, "/watch/guess", Cookie=cookie(port, table.session.code)).status == 403


def test_a_stale_or_damaged_address_is_no_table(table, home):
    port = (home / "watch-address").read_text().split()[0]
    for left in (f"{port} /watch/0123456789abcdef", "", "99999999 x", "\0\0 \0"):
        (home / "watch-address").write_text(left)
        with pytest.raises(DeviceError, match="No table answers"):
            joined(home)


def test_with_no_table_the_command_says_so():
    result = doigt("watch", "--json")
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("No table answers")


def test_with_no_table_the_example_ends_quietly():
    result = subprocess.run(
        [sys.executable, EXAMPLE], capture_output=True, text=True, env=with_doigt()
    )
    assert (result.returncode, result.stdout) == (0, "")
    assert result.stderr.startswith("No table answers")


def with_doigt():
    return {**os.environ, "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}


def test_waiting_it_follows_a_table_that_starts_later_dies_and_starts_again(monkeypatch, capsys):
    def no_table():
        raise DeviceError("No table answers")
        yield

    def played(words, dies=False):
        yield Line(Raw(b"{}"), [words])
        if dies:
            raise DeviceError("The table has gone")

    tables = [no_table(), played("first", dies=True), no_table(), played("second"), played("third")]
    monkeypatch.setattr(command, "follow", lambda home: tables.pop(0))
    monkeypatch.setattr(command, "_RETRY_SECONDS", 0)
    with pytest.raises(IndexError):
        command.watch(wait=True)
    assert capsys.readouterr().out.split() == ["first", "second", "third"]


@pytest.mark.slow
def test_the_command_prints_the_events_of_play_and_the_example_greets_the_winner(tmp_path):
    deck = tmp_path / "deck.toml"
    deck.write_text(f"deck = {['red 8'] * 5}")
    flags = ("--board", "sim", "--players", 3, "--bots", 3, "--seed", 1, "--deck", deck, "--once")
    start = partial(subprocess.Popen, stdout=subprocess.PIPE, text=True, env=with_doigt())
    with ExitStack() as started:
        waiting = started.enter_context(start([*DOIGT, "watch", "--json", "--wait"]))
        started.callback(waiting.terminate)
        play = started.enter_context(playing(*flags, seconds=200))
        play.next("ready")
        words, example = start([*DOIGT, "watch"]), start([sys.executable, EXAMPLE])
        winners = play.next("game_over")["winners"]
        watched = Play(waiting)
        watched.next("game_over")
        assert f"Player {winners[0]}" in words.communicate(timeout=20)[0].splitlines()[-1]
        assert words.returncode == 0 and waiting.poll() is None
    ready, *seen = watched.events
    assert ready == play.events[0]
    assert len(seen) > 3 and seen == play.events[-len(seen) :]
    assert example.communicate(timeout=20)[0] == "".join(f"Bravo, seat {s}!\n" for s in winners)

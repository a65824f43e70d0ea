"""The loader of parts, and the log."""

import errno
import json
import os
import subprocess
import sys
from contextlib import closing

import pytest

from doigt.app.flags import PlayFlags
from doigt.app.mistakes import IN_SETTINGS
from doigt.app.page_address import PageAddress
from doigt.app.parts import BOTS
from doigt.app.running import prepare
from doigt.app.session import Part
from doigt.errors import DeviceError
from doigt.files.settings import Parts, Settings
from doigt.runtime.ports import Output
from doigt.show.trouble import notice
from doigt.store.journal import Journal
from doigt.table import events
from doigt.table.inputs import Do, Start, Tell
from doigt.table.options import Options, Player
from doigt_sim.bots.playing import PlayingBots
from doigt_sim.simulation import Simulation
from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import DOIGT
from tests.show.device import Device
from tests.store.party import Party
from tests.web.running import Recorder

FAILING = """
from doigt.app.log import start_log
from doigt.runtime.failures import part_failed
start_log(False)
part_failed("the lights", OSError("unplugged"))
try:
    {}["thief"]
except KeyError as error:
    part_failed("the speaker", error)
"""

# Prints what is loaded when the chips are told to start, and when the pads are live.
STARTING = """
import json, sys
from doigt.board.sensors.link import SensorLink
from doigt.cli import main
start, wait = SensorLink.__init__, SensorLink.wait_until_live
def tell():
    print(json.dumps([*sys.modules]), file=sys.stderr)
def starting(*arguments):
    tell()
    start(*arguments)
def waiting(link):
    wait(link)
    tell()
    sys.exit()
SensorLink.__init__, SensorLink.wait_until_live = starting, waiting
main()
"""
THE_GAME = {"doigt.table.machine", "doigt.runtime.loop", "doigt.store.journal", "doigt.app.parts"}
HEAVY = {"aiohttp", "asyncio", "charset_normalizer", "numpy", "PIL", "polib", "sqlite3", "tomlkit"}


def test_the_game_loads_while_the_chips_start_and_heavy_libraries_after(home):
    command = [sys.executable, "-c", STARTING, "play", "--board", "pi", "--json", "--port", "0"]
    with StandIn() as board:
        env = board.environment | {"DOIGT_HOME": str(home)}
        result = subprocess.run(command, env=env, capture_output=True, text=True, check=True)
    at_the_start, once_live = (set(json.loads(line)) for line in result.stderr.splitlines())
    assert not THE_GAME & at_the_start
    assert once_live >= THE_GAME
    assert not HEAVY & once_live


def raising(error):
    def open_part(session):
        raise error

    return open_part


def test_a_part_that_is_missing_or_off_costs_no_other():
    table = Simulation()
    table.session.settings = Settings(parts=Parts(leds=False))
    table.session.load(
        [
            Part("the lights", raising(AssertionError), key="leds"),
            Part("the display", raising(DeviceError("Nothing answers.")), key="display"),
            Part("the rest", lambda session: Output()),
        ]
    )
    told = table.next(events.Notice).values
    assert told == {"part": "the display", "error": "Nothing answers.", "key": "display"}
    assert table.session.loaded == {"the rest"}


def test_a_bug_in_loading_fails_a_simulation(caplog):
    with pytest.raises(KeyError):
        Simulation().session.load([Part("the speaker", raising(KeyError("thief")))])
    assert "KeyError: 'thief'" in caplog.text


def test_the_speaker_says_what_went_wrong_before_it_was_loaded():
    device = Device(without=["leds"])
    device.run(5)
    assert "Play goes on without the lights." in device.said()


def test_by_hand_a_bug_goes_to_a_file_and_not_to_the_terminal(home):
    home.mkdir()
    result = subprocess.run([sys.executable, "-c", FAILING], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
    log = (home / "doigt.log").read_text()
    (home / "doigt.log").unlink()
    assert "the speaker failed\nTraceback" in log and "unplugged" not in log


def test_under_systemd_every_line_goes_to_the_journal_with_its_priority(tmp_path, home):
    with (tmp_path / "journal").open("w+") as journal:
        stream = os.fstat(journal.fileno())
        env = {**os.environ, "JOURNAL_STREAM": f"{stream.st_dev}:{stream.st_ino}"}
        subprocess.run([sys.executable, "-c", FAILING], stderr=journal, env=env, check=True)
    lines = (tmp_path / "journal").read_text().splitlines()
    assert lines[0] == "<4>doigt.runtime.failures: the lights failed"
    assert lines[-1] == "<3>KeyError: 'thief'" and not home.exists()


@pytest.mark.slow
@pytest.mark.parametrize("words", [("--verbose", "sim", "run"), ("sim", "run", "--verbose")])
def test_verbose_logs_the_events_on_standard_error(words):
    command = [*DOIGT, *words, "docs/examples/first-game.toml", "--json"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "Verdict(" in result.stderr and result.stdout.startswith("{")


def short_of_files(*arguments, **keywords):
    raise OSError(errno.EMFILE, os.strerror(errno.EMFILE))


def told(table):
    return [notice(event, "en") for event in table.events if isinstance(event, events.Notice)]


def test_a_part_that_could_not_be_opened_for_a_shortage_comes_back(caplog):
    table, short, part = Simulation(), [True], Recorder()
    table.session.load([Part("the page", lambda session: short_of_files() if short else part)])
    table.run(100)
    short.clear()
    table.run(20)
    assert part.events[0] == events.Changed()
    assert told(table) == [
        "Play goes on without the page for the moment (Too many open files). "
        "The table keeps trying.",
        "Play goes on with the page again.",
    ]
    assert caplog.text.count("Traceback") == 1


def test_bots_that_failed_with_their_fingers_down_play_on(monkeypatch):
    table = Simulation(Options(calls="key"))
    table.session.load([BOTS])
    table.post(Start(tuple(Player(seat, bot="mix") for seat in (1, 2, 3))))
    table.next(events.CountIn)
    with monkeypatch.context() as shortage:
        shortage.setattr(PlayingBots, "tick", short_of_files)
        table.run(20)
    table.skip_events()
    assert [table.next(events.Verdict).outcome for _call in range(3)] != ["replay"] * 3
    table.run(10)
    assert told(table)[-1] == "Play goes on with the bots again."


def test_a_mistake_in_a_file_is_beeped_and_said():
    device = Device()
    device.run(3)
    quiet = len(device.rig.gpio.tones)
    device.post(Tell(IN_SETTINGS, {"mistake": "settings.toml, line 1: found 9."}))
    device.run(15)
    assert len(device.rig.gpio.tones) > quiet
    said = " ".join(device.said())
    assert "The settings have a mistake" in said and "settings.toml, line 1" in said


def test_a_game_that_was_left_before_the_switch_off_is_in_the_menu(home):
    journal = Journal(home, print)
    party = Party(keeper=journal)
    party.start(3, cards=8)
    party.call(hit=True)
    left = party.table.match
    party.post(Do("new_game"))
    journal.close()
    table = Simulation()
    with closing(table.session), closing(PageAddress()) as address:
        table.session.flags = PlayFlags(port=0)
        prepare(table.session, address)
        table.run(1)
        assert table.view.phase == "lobby"
        table.post(Do("go_back"))
        table.run(1)
        assert (table.table.match.setup, table.table.match.entries) == (left.setup, left.entries)

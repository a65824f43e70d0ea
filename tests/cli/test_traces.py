"""`doigt record` and `doigt sim replay`."""

import json
import signal
import subprocess
import sys
from pathlib import Path
from threading import Event
from xml.etree import ElementTree

import pytest
from PIL import Image

from doigt.app.boards import lock_board
from doigt.app.recording import record_into
from doigt.board.sensors.sensing import Sensing
from doigt.board.wiring import Wiring
from doigt.cli.replay import show_replay
from doigt.errors import BadInput, DeviceError
from doigt.files.trace_reader import TraceReader
from doigt.referee.pads import ALL_PADS
from doigt.show.trace_plot import Mark, TracePlot
from doigt.store import trace_recorder
from doigt_sim.replay import replay
from doigt_sim.rig import Rig
from doigt_sim.stand_in.control import StandIn
from tests.web.flooding import wait_until

EXAMPLE = Path(__file__).parents[2] / "docs/examples/one-call.csv"
DOIGT = [sys.executable, "-m", "doigt"]


def doigt(*words, **options):
    return subprocess.run([*DOIGT, *map(str, words)], capture_output=True, text=True, **options)


def recorded(path, seconds, plan=lambda rig, start: None):
    rig = Rig(oscillators=(1.0, 1.1))
    sensing = Sensing(rig, rig.wiring)
    plan(rig, rig.clock.now())
    record_into(path, sensing, rig.clock.now, seconds, Event(), "")
    return path


def test_a_recording_replays_as_it_was_played(tmp_path):
    moves = [("1L", True, 600), ("8R", True, 900), ("8R", False, 1500), ("1L", False, 1800)]

    def plan(rig, start):
        for pad, down, ms in moves:
            rig.move(pad, down, start + ms / 1000)

    edges = replay(recorded(tmp_path / "trace.csv", 2.5, plan))
    assert [(edge.pad, edge.down) for edge in edges] == [move[:2] for move in moves]
    assert [edge.ms for edge in edges[2:]] == pytest.approx([1500, 1800], abs=6)
    assert TraceReader(tmp_path / "trace.csv").heading.pads == ALL_PADS


@pytest.mark.parametrize(("address", "pad", "other"), [(0x5A, "1L", "8R"), (0x5B, "8R", "1L")])
def test_a_chip_that_is_lost_does_not_lose_the_file(tmp_path, capsys, address, pad, other):
    def plan(rig, start):
        rig.clock.at(start + 1.2, lambda: rig.bus.devices.pop(address))
        rig.move(other, True, start + 2)

    path = recorded(tmp_path / "trace.csv", 3, plan)
    assert "has stopped answering" in capsys.readouterr().err and "# lost at " in path.read_text()
    assert [(edge.pad, edge.down) for edge in replay(path)] == [(other, True)]
    show_replay(path, json=False, picture=None)
    assert any(pad in line and "no reading" in line for line in capsys.readouterr().out.split("\n"))


@pytest.mark.parametrize(("chips", "told"), [(1, "not read for"), (2, "can be read again")])
def test_a_chip_that_comes_back_is_recorded_again(tmp_path, capsys, chips, told):
    rig = Rig(chips=chips)
    sensing, start = Sensing(rig, rig.wiring), rig.clock.now()
    rig.clock.at(start + 1.2, lambda: rig.bus.devices.pop(0x5A))
    rig.clock.at(start + 2, lambda: rig.bus.devices.update({0x5A: rig.chips[0x5A]}))
    rig.move("1L", True, start + 5)
    record_into(tmp_path / "trace.csv", sensing, rig.clock.now, 5.5, Event(), "")
    assert [(edge.pad, edge.down) for edge in replay(tmp_path / "trace.csv")] == [("1L", True)]
    show_replay(tmp_path / "trace.csv", json=False, picture=None)
    assert told in capsys.readouterr().out


def test_a_recording_stops_before_it_is_too_large_to_read(tmp_path, monkeypatch):
    monkeypatch.setattr(trace_recorder, "LARGEST_TRACE", 1_030_000)
    assert 30_000 < recorded(tmp_path / "trace.csv", 600).stat().st_size < 60_000


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named():
    with pytest.raises(DeviceError, match=r"stops short \(No space left"):
        recorded(Path("/dev/full"), 2)


@pytest.mark.slow
def test_ctrl_c_leaves_a_whole_file(tmp_path):
    path = tmp_path / "trace.csv"
    command = [*DOIGT, "record", path, "--board", "sim"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "Ctrl-C" in process.stderr.readline()
        try:
            wait_until(lambda: path.read_text().count("\n") > 500)  # two seconds of levels
        finally:
            process.send_signal(signal.SIGINT)
        assert process.wait(20) == 0
    assert path.read_text().endswith("\n")
    assert [(edge.pad, edge.down) for edge in replay(path)[:2]] == [("1L", True), ("1L", False)]


@pytest.mark.slow
def test_the_real_board_is_recorded_once_it_is_free(tmp_path, home):
    words = "record", tmp_path / "trace.csv", "--board", "pi", "--seconds", 1
    with StandIn(chips=1) as board:
        with lock_board(Wiring()):
            refused = doigt(*words, env=board.environment)
        assert refused.returncode == 1 and "Another doigt" in refused.stderr
        assert doigt(*words, env=board.environment).returncode == 0
    trace = TraceReader(tmp_path / "trace.csv")
    assert trace.heading.pads == tuple(sorted(Wiring().pads_on(0x5A).values()))
    assert 800 < list(trace)[-1][0] <= 1000


def test_a_recording_is_never_written_over(tmp_path):
    (tmp_path / "trace.csv").write_text("precious")
    result = doigt("record", tmp_path / "trace.csv", "--board", "sim", "--seconds", 1)
    assert result.returncode == 2 and "exists already" in result.stderr
    assert (tmp_path / "trace.csv").read_text() == "precious"


def test_json_gives_a_line_for_each_edge_on_the_traces_clock():
    edges = list(map(json.loads, doigt("sim", "replay", EXAMPLE, "--json").stdout.splitlines()))
    lift = {"pad": "1R", "down": False, "ms": pytest.approx(-40, abs=5), "doubtful": False}
    assert [edge for edge in edges if not edge["down"]] == [lift]


def test_a_bad_last_line_is_refused_before_anything_is_printed(tmp_path):
    (tmp_path / "bad.csv").write_text(EXAMPLE.read_text() + "5000,700,700\n0,700,700\n")
    result = doigt("sim", "replay", tmp_path / "bad.csv", "--json")
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 283: time runs backwards" in result.stderr


def test_the_plot_takes_its_format_from_its_name(tmp_path):
    for name in ("plot.PNG", "plot.svg"):
        show_replay(EXAMPLE, json=False, picture=tmp_path / name)
    with Image.open(tmp_path / "plot.PNG") as image:
        assert image.format == "PNG" and len(image.getcolors(100_000)) > 5
    assert {"1R", "2R", "lift"} <= set(
        ElementTree.parse(tmp_path / "plot.svg").getroot().itertext()
    )
    with pytest.raises(BadInput, match=r"\.png or \.svg"):
        show_replay(EXAMPLE, json=False, picture=tmp_path / "plot.csv")


def test_a_long_plot_is_no_larger_and_keeps_a_single_spike(tmp_path):
    plot = TracePlot(("1L",))
    for ms, _levels in plot.following((4.0 * n, [333 if n == 7 else 700]) for n in range(50_000)):
        plot.mark("1L", ms, Mark.LIFT)
    plot.save(tmp_path / "plot.svg")
    picture = (tmp_path / "plot.svg").read_text()
    assert ">333<" in picture and len(picture) < 300_000

import json
import re
import subprocess
import sys

import pytest

from doigt.errors import BadInput
from doigt.files.trace_reader import TraceReader
from doigt.referee.signals import Gap
from doigt.store import tracer
from doigt.store.traces import MOST_OF_A_KIND, store_trace, stored_traces
from doigt.table import events
from doigt.table.inputs import Do, Key, Start
from doigt.table.options import Options, Player
from doigt_sim.replay import replay
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation

PLAYERS = tuple(Player(seat, name) for seat, name in enumerate(("Zoé", "Max", "Lou", "Tom"), 1))


def seated(home, cards="device", rig=None):
    table = Simulation(Options(calls="key", cards=cards), rig=rig)
    table.loop.attach(tracer.Tracer(home, table.loop.post))
    table.post(Start(PLAYERS))
    return table


def call(table, lift_ms=0, spoilt=False):
    table.skip_events()
    for pad in ("1R", "2R", "3R", "4R"):
        table.put(pad)
        table.run(0.1)
    table.post(Key(table.view.announcer, 0))
    beat = table.next(events.CountIn).beat
    table.lift("2R", at=beat + lift_ms / 1000)
    if spoilt:
        table.post(Gap(("1R",), beat, beat + 0.1))
    table.next(events.Count, events.Stopped)


def test_a_plain_call_is_not_stored(home):
    table = seated(home)
    call(table)
    table.run(5)
    assert not home.exists()


@pytest.mark.parametrize("cards", ["device", "box"])
def test_a_doubted_call_is_stored_with_its_levels_and_no_name(home, cards):
    table = seated(home, cards)
    call(table, lift_ms=100, spoilt=True)
    table.run(5)
    ((name, text),) = stored_traces(home).items()
    assert name == "doubted-0001.csv" and not any(player.name in text for player in PLAYERS)
    trace = TraceReader(home / "traces" / name)
    column = trace.heading.pads.index("2R")
    assert trace.heading.seats == (1, 2, 3, 4)
    rests = [ms for ms, levels in trace if trace.heading.bare[column] - levels[column] > 45]
    assert rests[0] < -1500 and rests[-1] == pytest.approx(100, abs=12)


def test_rulings_and_undos_store_the_calls_that_they_are_about(home):
    table = seated(home)
    for ms in (-200, 0, 200):
        call(table, ms)
    table.post(Do("void"))
    table.post(Do("leave", 4))
    table.post(Do("undo"), Do("undo"), Do("undo"))
    table.loop.close()
    lifts = {
        round(int(text.partition("lifts: 2R=")[2].split()[0]), -2): text
        for text in stored_traces(home).values()
    }
    assert sorted(lifts) == [0, 200]
    assert "# ruling: void\n# undone\n" in lifts[200] and "# ruling" not in lifts[0]


@pytest.mark.parametrize(("kind", "seed"), [("cardboard", 1), ("plastic", 2), ("tape-battery", 3)])
def test_a_disputed_call_replays_as_the_table_judged_it(home, kind, seed):
    table = seated(home, rig=Rig(table=kind, seed=seed))
    table.run(0.5)
    call(table)
    table.run(1)
    call(table, -80)
    lifts = table.view.last.reading.lifts
    table.post(Do("void"))
    table.loop.close()
    moves = replay(home / "traces" / list(stored_traces(home))[-1])
    assert {move.pad for move in moves if move.down} == {"1R", "2R", "3R", "4R"}
    assert not any(move.doubtful for move in moves)
    assert {move.pad: move.ms for move in moves if not move.down} == pytest.approx(lifts, abs=1.5)


def test_a_doubt_that_comes_of_what_the_table_had_learnt_is_replayed_too(home):
    """These lifts leave nothing, so a fall to a fifth is not sure. Elsewhere it could be a lift."""
    table = seated(home)
    for _call in range(10):
        call(table)
    table.put("2R")
    table.post(Key(table.view.announcer, 0))
    beat = table.next(events.CountIn).beat
    table.clock.at(beat, lambda: table.rig.pads["3R"].shift(-0.8 * table.rig.pads["3R"].finger_pf))
    assert table.next(events.Verdict, events.Count).doubtful
    table.loop.close()
    path = home / "traces" / "doubted-0001.csv"
    assert [(move.pad, move.doubtful) for move in replay(path) if not move.down] == [("3R", True)]
    text = path.read_text()
    path.write_text(re.sub("# learnt: .*\n", "", text))
    assert [(move.pad, move.doubtful) for move in replay(path) if not move.down] == [("3R", False)]
    path.write_text(re.sub("(# learnt: .{50}).", r"\1", text))
    with pytest.raises(BadInput, match="damaged"):
        replay(path)


def test_only_the_last_calls_are_kept(home, monkeypatch):
    monkeypatch.setattr(tracer, "MOST_CALLS", 2)
    table = seated(home)
    for _call in range(3):
        call(table)
    table.run(5)
    table.post(Do("undo"), Do("undo"), Do("undo"))
    assert len(stored_traces(home)) == 2


def test_a_folder_that_cannot_be_written_is_told_once(home):
    home.mkdir()
    (home / "traces").touch()
    table = seated(home)
    for _call in range(2):
        call(table, spoilt=True)
    table.run(5)
    (notice,) = (event for event in table.events if isinstance(event, events.Notice))
    assert "cannot be stored" in notice.message


def test_the_disk_keeps_the_latest_of_each_kind_and_the_users_own(home):
    dispute = store_trace(home, "disputed", "kept")
    own = dispute.with_name("doubted-mine.csv")
    own.touch()
    for number in range(MOST_OF_A_KIND + 5):
        store_trace(home, "doubted", str(number))
    assert list(stored_traces(home).values()) == ["kept", *map(str, range(5, MOST_OF_A_KIND + 5))]
    assert own.exists()


def test_the_doctors_report_holds_them(home, tmp_path):
    store_trace(home, "doubted", "ms,1L\n0,700\n")
    report = tmp_path / "report.json"
    command = [sys.executable, "-m", "doigt", "doctor", "--board", "sim", "--report", report]
    subprocess.run(command, capture_output=True)
    assert json.loads(report.read_text())["traces"] == {"doubted-0001.csv": "ms,1L\n0,700\n"}

"""Whatever is missing, the table is told once and plays on with claims."""

import sys
from types import SimpleNamespace

import pytest

from doigt.board.parts.microphone import Microphone
from doigt.table import events, inputs
from doigt.table.options import Options, Player
from doigt.voice.output import Hearing
from doigt.voice.profiles import ProfileStore
from doigt_sim.simulation import Simulation


def play(home, open_microphone=Microphone, model_folder=None, calls="voice"):
    table = Simulation(Options(calls=calls))
    table.loop.attach(Hearing(open_microphone, ProfileStore(home), table.loop.post, model_folder))
    table.post(inputs.Start((Player(1), Player(2), Player(3))))
    table.put("1R", "2R", "3R")
    table.next(events.Count)
    table.tap("1R", 2)
    assert table.next(events.Verdict).outcome == "hit"
    assert table.view.options.calls == "claim"
    return [e.message.format(**e.values) for e in table.events if isinstance(e, events.Notice)]


def test_other_modes_never_open_the_microphone(home):
    assert play(home, open_microphone=pytest.fail, calls="claim") == []


def test_without_the_extra(home, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    [notice] = play(home)
    assert "onnxruntime" in notice
    assert "-m pip install" in notice and "[voice]" in notice


def test_without_the_model(home, tmp_path):
    pytest.importorskip("onnxruntime")
    [notice] = play(home, model_folder=tmp_path)
    assert f"not at {tmp_path / 'embedding_model.onnx'}" in notice


def test_with_a_damaged_model(home, tmp_path):
    pytest.importorskip("onnxruntime")
    (tmp_path / "embedding_model.onnx").write_text("not a model")
    closed = []
    [notice] = play(home, lambda: SimpleNamespace(close=lambda: closed.append(True)), tmp_path)
    assert "damaged" in notice
    assert closed == [True]


def test_without_a_microphone(home, monkeypatch):
    pytest.importorskip("onnxruntime")
    monkeypatch.setitem(sys.modules, "sounddevice", SimpleNamespace(query_devices=list))
    [notice] = play(home)
    assert notice.startswith("No microphone was found")

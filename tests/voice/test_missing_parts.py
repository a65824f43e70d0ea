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
    monkeypatch.setitem(sys.modules, "safetensors", None)
    [notice] = play(home)
    assert "safetensors" in notice
    assert "-m pip install" in notice and "[voice]" in notice


def test_without_the_model(home):
    [notice] = play(home)
    assert f"not at {home / 'model/model.safetensors'}. Run `doigt listen --fetch`." in notice


def test_with_a_folder_that_holds_the_first_releases_model(home, tmp_path):
    (tmp_path / "embedding_model.onnx").write_text("another model")
    [notice] = play(home, model_folder=tmp_path)
    assert "Put model.safetensors of openai/whisper-tiny in that folder" in notice
    assert "remove model_folder" in notice


@pytest.mark.parametrize(
    "spoil",
    [
        pytest.param(lambda model: b"", id="empty"),
        pytest.param(lambda model: b"<html>Sign in to this network</html>", id="a page"),
        pytest.param(lambda model: model[:1_000_000], id="cut short"),
        pytest.param(lambda model: model[:-9] + bytes([model[-9] ^ 1]) + model[-8:], id="one bit"),
    ],
)
def test_with_a_damaged_model(home, speech_model, spoil):
    (home / "model").mkdir(parents=True)
    whole = (speech_model / "model.safetensors").read_bytes()
    (home / "model/model.safetensors").write_bytes(spoil(whole))
    closed = []
    [notice] = play(home, lambda: SimpleNamespace(close=lambda: closed.append(True)))
    assert "is damaged or is not the speech model. Run `doigt listen --fetch`." in notice
    assert closed == [True]


def test_without_a_microphone(home_with_model, monkeypatch):
    monkeypatch.setitem(sys.modules, "sounddevice", SimpleNamespace(query_devices=list))
    [notice] = play(home_with_model)
    assert notice.startswith("No microphone was found")

"""`doigt listen --fetch`, against a local hub that misbehaves, and against the real one."""

import json
import os
import shutil
import subprocess
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread

import pytest

from doigt.voice.model import REVISION
from tests.cli.playing import doigt


class Hub(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.asked.add(self.path)
        self.send_response(self.server.status)
        self.send_header("X-Repo-Commit", REVISION)
        self.send_header("ETag", '"model"')
        self.send_header("Content-Length", str(len(self.server.model)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        with suppress(ConnectionError):
            self.wfile.write(self.server.model[: self.server.cut_at])

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(speech_model):
    with HTTPServer(("127.0.0.1", 0), Hub) as server:
        server.model = (speech_model / "model.safetensors").read_bytes()
        server.status, server.cut_at, server.asked = 200, None, set()
        address = {"HF_ENDPOINT": f"http://127.0.0.1:{server.server_port}", "no_proxy": "127.0.0.1"}
        server.fetch = lambda: doigt("listen", "--fetch", env=os.environ | address)
        Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def test_a_damaged_model_is_replaced_by_the_pinned_revision_and_a_whole_one_is_kept(hub, home):
    (home / "model/.download").mkdir(parents=True)
    (home / "model/.download/left by a power cut").touch()
    (home / "model/model.safetensors").write_text("damaged")
    assert hub.fetch().stdout == f"The speech model is at {home / 'model/model.safetensors'}.\n"
    assert f"/openai/whisper-tiny/resolve/{REVISION}/model.safetensors" in hub.asked
    assert [path.read_bytes() == hub.model for path in home.glob("model/*")] == [True]
    hub.asked.clear()
    assert (hub.fetch().returncode, hub.asked) == (0, set())


@pytest.mark.parametrize(
    "fault",
    [
        pytest.param({"status": 403}, id="refused"),
        pytest.param({"model": b"<html>Sign in to this network</html>"}, id="another file"),
        pytest.param({"cut_at": 100_000}, id="cut short", marks=pytest.mark.slow),
    ],
)
def test_a_failed_download_gives_one_message_and_leaves_nothing(hub, home, fault):
    vars(hub).update(fault)
    result = hub.fetch()
    [message] = result.stderr.strip().splitlines()
    assert (result.returncode, "etch it again" in message) == (1, True)
    assert [*home.glob("model/*")] == []


def test_a_model_folder_that_would_hide_the_fetched_model_is_pointed_out(
    home_with_model, speech_model, synthetic
):
    (own := home_with_model / "own").mkdir()
    (home_with_model / "settings.toml").write_text("voice.model_folder = 'own'")
    result = doigt("listen", "--fetch")
    assert (result.returncode, "remove model_folder" in result.stderr) == (1, True)
    shutil.copy(speech_model / "model.safetensors", own)
    (home_with_model / "model").unlink()
    assert json.loads(doigt("listen", "--json", synthetic(3)).stdout)["number"] == 3


@pytest.mark.slow
def test_the_real_model_is_downloaded_and_hears_a_call(home, tmp_path):
    """It uses no fixture that could skip it, so CI cannot pass without the model."""
    subprocess.run(["espeak-ng", "-v", "fr", "-w", tmp_path / "call.wav", "4"], check=True)
    fetched = doigt("listen", "--fetch")
    assert fetched.returncode == 0, fetched.stderr
    heard = doigt("listen", "--lang", "fr", "--json", tmp_path / "call.wav")
    assert json.loads(heard.stdout)["number"] == 4

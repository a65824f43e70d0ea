"""One command leaves nothing of anyone who has played."""

import json
import shutil
from pathlib import Path
from urllib.request import Request, urlopen

import pytest

from doigt.board.parts.speech import cache_folders
from doigt.files.settings_edit import set_options
from doigt.files.settings_loader import load_settings
from doigt.store.journal import Journal
from doigt.store.traces import store_trace
from tests.cli.playing import doigt, playing

OWN = ["traces/mine.csv", "piper/voice.onnx", "decks/box.toml"]


def files_in(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.stat().st_size)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture(autouse=True)
def used(home, tmp_path, monkeypatch):
    for variable in ("HOME", "XDG_CACHE_HOME"):
        monkeypatch.setenv(variable, str(tmp_path / "user"))
    shutil.copytree(Path(__file__).parents[1] / "fixtures/format_1", home)
    set_options(home, {"names": ("Zoé",), "more_time": (2,)})
    store_trace(home, "disputed", "levels")
    spoken = [folder / name for folder in cache_folders(home) for name in ("a.wav", "making/b.wav")]
    left_over = ["games-damaged-1.sqlite3-wal", ".settings.toml.0a.part", "voices/.a.json.0a.part"]
    for path in (*spoken, *(home / name for name in (*left_over, "doigt.log", "doigt.log.1"))):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("Zoé")
    for name in OWN:
        (home / name).parent.mkdir(exist_ok=True)
        (home / name).write_text("mine")


def test_the_players_go_and_the_table_stays(home, tmp_path):
    before = load_settings(home)
    done = doigt("forget", "--yes")
    assert (done.returncode, done.stdout) == (0, "La table a oublié tout le monde.\n")
    kept = ["calibration.toml", "settings.toml", "deck.toml", "script.toml", "export.toml", *OWN]
    assert sorted(files_in(tmp_path)) == sorted(f"home/{name}" for name in kept)
    after = load_settings(home)
    assert after.choices == before.choices | {"names": (), "wide": ()}
    assert after.wiring == before.wiring


def test_nothing_goes_unasked_or_while_a_table_plays(home, tmp_path):
    before = files_in(tmp_path)
    unasked = doigt("forget", "--lang", "en")
    journal = Journal(home, print)
    playing = doigt("forget", "--yes", "--lang", "en")
    journal.close()
    assert (unasked.returncode, playing.returncode) == (2, 1)
    assert "add --yes" in unasked.stderr and "in its page" in playing.stderr
    assert files_in(tmp_path) == before


def test_names_that_are_left_are_reported(home):
    (home / "settings.toml").write_text("names = ['Zoé']\nvolume = loud")
    done = doigt("forget", "--yes")
    assert done.returncode == 1 and "settings.toml, line 2" in done.stderr
    assert not (home / "games.sqlite3").exists()


def test_a_running_table_forgets_when_its_page_asks_and_then_starts_afresh(home):
    with playing("--board", "sim", "--calls", "claim") as play:
        url = play.next("ready")["url"]
        urlopen(Request(f"{url}history/forget", b"", {"Origin": url.rstrip("/")})).close()
        assert play.next("ready")["url"] == url
        assert play.next("notice")["message"] == "Everyone has been forgotten."
        assert json.load(urlopen(f"{url}history.json"))["games"]["rows"] == []
    named = [name for name, content in files_in(home).items() if "Zoé".encode() in content]
    assert named == ["script.toml"]  # the user's own

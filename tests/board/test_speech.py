import os
import shutil
import sys
import threading

import pytest

from doigt.board.parts.speech import Speech
from doigt.errors import DeviceError
from doigt.language import catalogue
from doigt.show.words import RULES

pytestmark = pytest.mark.skipif(not shutil.which("espeak-ng"), reason="espeak-ng is not installed")


@pytest.fixture
def speech(home, tmp_path):
    return Speech(home, tmp_path / "cache")


def finish():
    for thread in threading.enumerate():
        if thread.name == "speech":
            thread.join()


def test_a_sentence_that_was_not_foreseen_is_made_when_it_is_wanted(speech, tmp_path):
    assert speech.clip("en", "Surprise!") is None
    finish()
    assert speech.clip("en", "Surprise!") and len(list((tmp_path / "cache").iterdir())) == 1


def test_once_closed_it_makes_nothing_and_leaves_no_scratch_folder(speech, tmp_path):
    speech.prepare("en", [f"Léa has {n} cards." for n in range(500)])
    speech.close()
    finish()
    left = list((tmp_path / "cache").iterdir())
    assert len(left) < 500 and all(path.suffix == ".wav" for path in left)


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_rules_take_about_thirty_seconds(speech, language):
    sentences = map(catalogue(language).gettext, RULES)
    assert 20 < sum(speech.clip_now(language, text).seconds for text in sentences) < 35


def test_a_sentence_is_made_once_unless_its_file_is_damaged(speech, tmp_path):
    clip = speech.clip_now("fr", "--version; $(trois)")
    [file] = (tmp_path / "cache").iterdir()
    made = file.stat().st_ino
    assert speech.clip("fr", "--version; $(trois)") == clip and file.stat().st_ino == made
    file.write_bytes(file.read_bytes()[:99])
    assert speech.clip_now("fr", "--version; $(trois)") == clip


def test_the_cache_keeps_to_its_room_and_drops_the_oldest(home, tmp_path):
    cache = tmp_path / "cache"
    cache.mkdir()
    for age in range(10):
        (old := cache / f"{age}.wav").write_bytes(bytes(1000))
        os.utime(old, (1000 - age, 1000 - age))
    speech = Speech(home, cache, room=3500)
    speech.prepare("en", [])
    finish()
    assert sorted(path.name for path in cache.glob("?.wav")) == ["0.wav", "1.wav", "2.wav"]


def test_sentences_that_are_no_longer_wanted_are_not_made(speech, tmp_path):
    for letters in range(1, 10):
        speech.prepare("en", [f"{'Maximilian'[:letters]} has {n} cards." for n in range(100)])
    speech.prepare("en", ["Maximilian wins."])
    finish()
    assert speech.clip("en", "Maximilian wins.")
    assert len(list((tmp_path / "cache").iterdir())) < 100


def test_with_no_synthesiser_it_says_what_to_install(speech, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(DeviceError, match="apt install espeak-ng"):
        speech.prepare("en", ["One"])


# As Piper does it: a file for each line, named by the nanoseconds since boot. Here those pass
# 100 seconds, and each letter lasts one frame.
PIPER = """
import sys, wave
for time, line in enumerate(sys.stdin, 99_999_999_999):
    folder = sys.argv[sys.argv.index("--output_dir") + 1]
    with wave.open(f"{folder}/{time}.wav", "wb") as file:
        file.setparams((1, 2, 16000, 0, "NONE", ""))
        file.writeframes(bytes(2 * len(line.strip())))
"""


@pytest.fixture
def install_piper(home, tmp_path, monkeypatch):
    def install(program):
        (home / "piper").mkdir(parents=True)
        (home / "piper/fr_FR-any.onnx").touch()
        (tmp_path / "piper").write_text(f"#!{sys.executable}\n{program}")
        (tmp_path / "piper").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


def test_piper_takes_over_in_the_languages_that_it_has(speech, install_piper):
    install_piper(PIPER)
    sentences = ["un", "trois", "deux\nlignes"]
    speech.prepare("fr", sentences)
    finish()
    assert [len(speech.clip_now("fr", text).samples) for text in sentences] == [2, 5, 11]
    assert speech.clip_now("en", "one").seconds > 0.1
    speech.close()


def test_espeak_speaks_for_a_broken_piper(speech, install_piper):
    install_piper("raise SystemExit(1)")
    speech.prepare("fr", ["un"])
    assert speech.clip_now("fr", "un").seconds > 0.1
    speech.close()

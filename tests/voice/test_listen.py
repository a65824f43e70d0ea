"""`doigt listen`, through the command line."""

import json
import shutil
import subprocess
import sys

import numpy as np
import pytest
import soundfile

from doigt.cli import main
from doigt.voice.embedding import Embedder
from doigt.voice.files import word_in
from doigt.voice.model import find_model
from doigt.voice.profiles import Profile, ProfileStore
from doigt.voice.prototypes import read_prototypes
from tools.fit_prototypes.clips import resample


@pytest.fixture
def listen(monkeypatch, capsys, home_with_model):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["doigt", "listen", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        lines = out.splitlines()
        return stop.value.code, [*map(json.loads, lines)] if "--json" in arguments else lines, err

    return run


@pytest.fixture(scope="module")
def takes(tmp_path_factory, synthetic):
    folder = tmp_path_factory.mktemp("takes")
    for number in range(10):
        shutil.copy(synthetic(number), folder / f"{number}_a.{'WAV' if number % 2 else 'wav'}")
    (folder / "._3_a.wav").write_text("what macOS leaves beside a file")
    (folder / "notes.txt").write_text("not a take")
    return folder


@pytest.mark.parametrize("lang", ["en", "fr"])
def test_numbers_are_heard_with_no_enrolment(listen, synthetic, lang):
    paths = [synthetic(word, voice=lang) for word in (0, 3, 4, 5, 7, "banana")]
    code, lines, err = listen("--lang", lang, "--json", *paths)
    assert (code, err) == (0, "")
    assert [line["number"] for line in lines] == [0, 3, 4, 5, 7, None]


def test_the_language_is_the_tables_unless_one_is_given(listen, home, synthetic):
    (home / "settings.toml").write_text('language = "fr"')
    quatre = synthetic(4, voice="fr")
    assert listen("--json", quatre)[1][0]["number"] == 4
    assert listen("--json", "--lang", "en", quatre)[1][0]["number"] is None


def test_another_language_needs_takes(listen, home, synthetic, tmp_path):
    (home / "languages/pl").mkdir(parents=True)
    code, _, err = listen("--lang", "pl", synthetic(5, 1, "pl"))
    assert (code, "--enrol" in err, "en, fr" in err) == (2, True, True)
    for number in range(10):
        shutil.copy(synthetic(number, 0, "pl"), tmp_path)
    lines = listen("--enrol", tmp_path, "--json", *(synthetic(n, 1, "pl") for n in (1, 5, 8)))[1]
    assert [line["number"] for line in lines] == [1, 5, 8]


def test_every_usual_format_gives_the_same_answer(listen, synthetic, tmp_path):
    word, rate = soundfile.read(synthetic(2, 1))
    word = np.pad(word[np.argmax(abs(word) > 0.01) :], (rate // 2, rate))
    forms = [
        ("wav", 8000, "PCM_16", [1]),
        ("wav", 11025, "PCM_U8", [1]),
        ("flac", 16000, "PCM_16", [0.02]),
        ("wav", 22050, "FLOAT", [1, -1]),
        ("wav", 44100, "PCM_16", [0, 1]),
        ("flac", 48000, "PCM_24", [1, 1]),
        ("wav", 96000, "PCM_32", [1]),
    ]
    paths = [tmp_path / f"é {to}.{suffix}" for suffix, to, *_ in forms]
    for path, (_, to, subtype, gains) in zip(paths, forms, strict=True):
        soundfile.write(path, np.outer(resample(word, rate, to), gains) + 0.05, to, subtype)
    code, lines, err = listen("--json", *paths)
    assert (code, err) == (0, "")
    onset = pytest.approx(500, abs=30)
    assert lines == [{"file": str(path), "number": 2, "onset_ms": onset} for path in paths]


def test_a_file_cut_close_to_its_word_is_heard_like_one_with_silence_around(
    speech_model, synthetic, tmp_path
):
    word, rate = soundfile.read(synthetic(2))
    word = word[np.argmax(abs(word) > 0.01) :]
    soundfile.write(tmp_path / "close.wav", word, rate)
    soundfile.write(tmp_path / "loose.wav", np.pad(word, rate), rate)
    embed, direction = Embedder(find_model(speech_model)).embed, read_prototypes().direction
    close, loose = (direction(embed(word_in(path))) for path in tmp_path.glob("*.wav"))
    assert close @ loose > 0.98


def test_other_words_and_numbers_above_the_maximum_are_not_sure(listen, takes, synthetic):
    _, lines, _ = listen("--enrol", takes, "--max", 4, *(synthetic(w, 1) for w in (4, 5, "banana")))
    assert [line.split(": ")[1].split(" (")[0] for line in lines] == ["4", "not sure", "not sure"]


def test_sound_with_no_word_is_not_sure(listen, tmp_path):
    noise = np.random.default_rng(0).normal(0, 0.1, 32000)
    sounds = [[], [0.5], np.zeros(16000), noise, noise[:4000], np.sin(np.arange(16000) * np.pi / 4)]
    sounds += [np.full(16000, np.nan), np.full(16000, np.inf)]
    paths = [tmp_path / f"{place}.wav" for place in range(len(sounds))]
    for path, sound in zip(paths, sounds, strict=True):
        soundfile.write(path, np.array(sound), 16000, "FLOAT")
    code, lines, _ = listen("--json", *paths)
    assert (code, [line["number"] for line in lines]) == (0, [None] * len(paths))


def test_each_bad_file_is_named_and_the_rest_are_heard(listen, synthetic, tmp_path):
    whole = synthetic(3, 1).read_bytes()
    soundfile.write(tmp_path / "whole.flac", *soundfile.read(synthetic(3, 1)))
    soundfile.write(tmp_path / "long.wav", np.zeros(30 * 8000 + 1), 8000)
    soundfile.write(tmp_path / "slow.wav", np.zeros(100), 100)
    (tmp_path / "empty.wav").touch()
    (tmp_path / "text.wav").write_text("three")
    (tmp_path / "text.raw").write_text("three")
    (tmp_path / "half.wav").write_bytes(whole[: len(whole) // 2])
    (tmp_path / "half.flac").write_bytes((tmp_path / "whole.flac").read_bytes()[:4000])
    causes = {
        "long.wav": "more than 30 s",
        "slow.wav": "100 Hz",
        "empty.wav": "is empty",
        "text.wav": "not a recording",
        "text.raw": "not a recording",
        "half.wav": "cut short",
        "half.flac": "damaged",
        "absent.wav": "no such file",
        ".": "is a folder",
    }
    paths = [tmp_path / name for name in (*causes, "whole.flac")]
    code, lines, err = listen("--json", *paths)
    assert code == 2
    assert [line["number"] for line in lines] == [None] * len(causes) + [3]
    for (name, cause), message in zip(causes.items(), err.splitlines(), strict=True):
        assert str(tmp_path / name) in message
        assert cause in message


def test_a_poor_enrolment_folder_is_explained(listen, synthetic, tmp_path):
    def complaint(folder):
        code, _, err = listen("--enrol", folder, synthetic(1))
        return code, err

    assert complaint(tmp_path / "absent")[0] == 2
    shutil.copy(synthetic(0, voice="fi"), tmp_path)
    assert "at least two numbers" in complaint(tmp_path)[1]
    shutil.copy(synthetic(1, voice="fi"), tmp_path)
    code, err = complaint(tmp_path)
    assert (code, "no take of 2, 3, 4, 5, 6, 7, 8, 9" in err) == (0, True)
    soundfile.write(tmp_path / "2_silent.wav", np.zeros(8000), 8000)
    code, err = complaint(tmp_path)
    assert (code, "2_silent.wav" in err) == (2, True)


def test_voices_are_listed_and_forgotten(listen, home):
    for name in ("Zoé", "../Ana", "Bo"):
        ProfileStore(home).save(Profile(name=name))
    assert listen("--known")[1] == ["../Ana", "Bo", "Zoé"]
    assert listen("--forget", "ZOE\u0301")[:2] == (0, ["1 voice forgotten."])
    assert listen("--forget", "Zoé")[0] == 2
    assert listen("--forget-all", "--json")[1] == [{"forgotten": 2}]
    assert [*home.glob("voices/*")] == []


def test_a_damaged_voice_is_named_and_can_be_forgotten(listen, home):
    ProfileStore(home).save(Profile(name="Zoé"))
    [path] = home.glob("voices/*")
    path.write_bytes(path.read_bytes()[:-5])
    [line] = listen("--known")[1]
    assert line.startswith("The stored voice of Zoé is damaged")
    assert listen("--known", "--json")[1] == [{"known": [], "damaged": [line]}]
    path.write_bytes(bytes(100))
    assert listen("--known")[1] == [f"The stored voice {path} is damaged. Delete that file."]
    assert listen("--forget", "Zoé")[0] == 0
    assert listen("--known")[1] == ["No voice is remembered."]


def test_hearing_loads_nothing_that_could_reach_the_hub(home_with_model, synthetic):
    program = ["-X", "importtime", "-c", "import doigt.cli; doigt.cli.main()"]
    command = [sys.executable, *program, "listen", synthetic(1)]
    imports = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    assert "safetensors" in imports
    assert not any(name in imports for name in ("huggingface_hub", "httpx", "scipy"))


@pytest.mark.slow
def test_real_voices_in_files_cut_close_to_the_word(listen, shared_data, tmp_path):
    english = shared_data("speech") / "en"
    results = []
    for speaker in ("jackson", "nicolas", "yweweler"):
        (folder := tmp_path / speaker).mkdir()
        for take in english.glob(f"*_{speaker}_[01].flac"):
            shutil.copy(take, folder)
        calls = sorted(english.glob(f"[0-8]_{speaker}_[2-9].flac"))
        _, lines, _ = listen("--enrol", folder, "--max", 8, "--json", *calls)
        results += [(int(c.name[0]), line["number"]) for c, line in zip(calls, lines, strict=True)]
    assert np.mean([heard == said for said, heard in results]) >= 0.88
    assert np.mean([heard not in (said, None) for said, heard in results]) <= 0.01

"""The command that makes the prototypes."""

import shutil
import sys

import pytest

from doigt.voice.embedding import Embedder
from doigt.voice.files import word_in
from doigt.voice.model import find_model
from doigt.voice.prototypes import read_prototypes
from doigt.voice.recogniser import STRANGER, Recogniser
from tools.fit_prototypes.__main__ import main


@pytest.fixture
def german(tmp_path, synthetic):
    (folder := tmp_path / "de-few").mkdir()
    for word in (*range(10), "Banane", "Tisch", "Karte"):
        shutil.copy(synthetic(word, 0, "de"), folder)
    return folder


@pytest.fixture
def fit(home_with_model, tmp_path, german, monkeypatch):
    monkeypatch.setattr("tools.fit_prototypes.fit._CALLS_A_NUMBER", 8)
    monkeypatch.setattr(sys, "argv", ["fitting", str(german), "--output", str(tmp_path / "out")])
    return main


@pytest.mark.slow
def test_prototypes_fitted_on_a_folder_hear_its_language(fit, tmp_path, synthetic):
    assert fit() == 0
    recogniser = Recogniser(read_prototypes(tmp_path / "out"), STRANGER, "de")
    embedder = Embedder(find_model())
    words = [word_in(synthetic(word, 2, "de")) for word in (1, 5, 8, "Banane")]
    heard = [recogniser.guess(embedder.embed(each)).number(9) for each in words]
    assert heard == [1, 5, 8, None]


@pytest.mark.parametrize(
    ("name", "new_name", "complaint"),
    [("7_de_0.wav", "7_de_0.txt", "no recording of 7 in de"), ("7_de_0.wav", "7.wav", "be named")],
)
def test_a_poor_folder_is_explained(fit, german, capsys, name, new_name, complaint):
    (german / name).rename(german / new_name)
    assert fit() == 2
    assert complaint in capsys.readouterr().err

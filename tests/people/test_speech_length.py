"""The modelled players hear sentences at about the length that espeak-ng gives them."""

import shutil
from random import Random

import pytest

from doigt.board.parts.speech import Speech
from doigt.show.repertoire import repertoire
from doigt.table.options import Options
from tests.people.speech_length import seconds_to_say
from tests.table.hands import BareHands


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_fit_is_close_to_espeak(language, tmp_path):
    view = BareHands(Options(lang=language)).view
    shapes = {"".join(c for c in line if not c.isdigit()): line for line in repertoire(view)}
    speech = Speech(tmp_path, tmp_path)
    sentences = Random(0).sample(sorted(shapes.values()), 16)
    real = [speech.clip_now(language, sentence).seconds for sentence in sentences]
    fitted = [seconds_to_say(language, sentence) for sentence in sentences]
    assert fitted == pytest.approx(real, rel=0.2, abs=0.3)
    assert sum(fitted) == pytest.approx(sum(real), rel=0.08)

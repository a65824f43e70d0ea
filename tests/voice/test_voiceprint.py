"""Learning a voice, with the prototypes themselves standing for a speaker's words."""

import numpy as np
import pytest

from doigt.voice.prototypes import read_prototypes
from doigt.voice.voiceprint import Voice, Voiceprint

PROTOTYPES = read_prototypes()


@pytest.fixture(scope="module")
def said():
    """`said("fr")[3]` is an embedding that sounds just like that prototype."""
    inverse = np.linalg.pinv(PROTOTYPES.projection)
    return lambda language: list(PROTOTYPES.numbers[language] @ inverse + PROTOTYPES.mean)


def test_a_false_claim_teaches_nothing(said):
    assert Voiceprint(PROTOTYPES, Voice(), "en").taught(1, said("en")[3]) is None


def test_the_first_two_examples_stay_with_the_latest_six(said):
    examples, voice = [said("en")[3] for _ in range(10)], Voice()
    for example in examples:
        voice = Voiceprint(PROTOTYPES, voice, "en").taught(3, example)
    assert [*map(id, voice.takes["en"][3])] == [*map(id, examples[:2] + examples[4:])]


def test_what_is_learnt_in_play_is_kept_apart_for_each_language(said):
    voice = Voice()
    for language in ("en", "fr"):
        voice = Voiceprint(PROTOTYPES, voice, language).taught(4, said(language)[4])
    for language in ("en", "fr"):
        match = Voiceprint(PROTOTYPES, voice, language).match(said(language)[4])
        assert (len(voice.takes[language][4]), match.likeness[4]) == (1, pytest.approx(1, abs=0.01))

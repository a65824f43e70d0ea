"""Learning a voice, with the prototypes themselves standing for a speaker's words."""

import numpy as np
import pytest

from doigt.voice.prototypes import read_prototypes
from doigt.voice.recogniser import STRANGER, Recogniser, unpack

PROTOTYPES = read_prototypes()


@pytest.fixture(scope="module")
def said():
    """`said("fr")[3]` is an embedding that sounds just like that prototype."""
    inverse = np.linalg.pinv(PROTOTYPES.projection)
    return lambda language: list(PROTOTYPES.numbers[language] @ inverse + PROTOTYPES.mean)


def test_a_false_claim_teaches_nothing(said):
    assert Recogniser(PROTOTYPES, STRANGER, "en").taught(1, said("en")[3]) is None


def test_the_first_two_examples_stay_with_the_latest_six(said):
    examples, voice = [said("en")[3] + take / 100 for take in range(10)], STRANGER
    for example in examples:
        voice = Recogniser(PROTOTYPES, voice, "en").taught(3, example)
    kept = [unpack(take) for take in voice.takes["en"][3]]
    np.testing.assert_allclose(kept, examples[:2] + examples[4:], rtol=1e-3, atol=1e-3)


def test_what_is_learnt_in_play_is_kept_apart_for_each_language(said):
    voice = STRANGER
    for language in ("en", "fr"):
        voice = Recogniser(PROTOTYPES, voice, language).taught(4, said(language)[4])
    for language in ("en", "fr"):
        guess = Recogniser(PROTOTYPES, voice, language).guess(said(language)[4])
        assert (len(voice.takes[language][4]), guess.likeness[4]) == (1, pytest.approx(1, abs=0.01))

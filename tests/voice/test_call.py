"""One call, from the sound around the beat to a word and its onset."""

import numpy as np
import pytest

from doigt.voice.call import WordFinder
from doigt.voice.count_in import Loopback
from doigt.voice.embedding import Embedder
from doigt.voice.model import find_model
from doigt.voice.prototypes import read_prototypes
from doigt.voice.recogniser import STRANGER, Recogniser
from tests.voice.scenes import (
    BEAT_S,
    CLIPPED,
    QUIET,
    RATE,
    TEMPO_S,
    TICKS_S,
    Room,
    add,
    blocks,
    extent,
    follow,
    scene,
)
from tools.fit_prototypes.clips import read_samples as clip
from tools.fit_prototypes.clips import resample

LOUD_PIEZO = Room("loud", tone_db=12, piezo=True)
FLAT_PIEZO = Room("flat", tone_db=12, piezo=True, tone_hz=1750)
NO_TONE = Room("none", tone_db=None)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def heard(speech_model):
    embedder = Embedder(find_model(speech_model))
    stranger = Recogniser(read_prototypes(), STRANGER, "en")
    return lambda call: stranger.guess(embedder.embed(call.word))


def onset(call):
    return call.onset_ms(call.word)


@pytest.mark.parametrize("room", [NO_TONE, QUIET, LOUD_PIEZO, FLAT_PIEZO], ids=lambda r: r.name)
def test_the_devices_tones_mask_no_number_and_move_no_onset(room, synthetic, heard, rng):
    for number, onset_ms in [(0, -200), (1, 0), (2, 60), (7, 300)]:
        sound = scene(clip(synthetic(number, 1)), room, rng, onset_s=onset_ms / 1000)
        call, _ = follow(sound)
        assert heard(call).number(highest=8) == number
        assert onset(call) == pytest.approx(onset_ms, abs=40)


@pytest.mark.parametrize("room", [NO_TONE, QUIET, LOUD_PIEZO, FLAT_PIEZO], ids=lambda r: r.name)
def test_the_devices_tones_are_never_taken_for_a_word(room, rng):
    call, decided_s = follow(scene(None, room, rng))
    assert call.word is None
    assert decided_s < 1.2


@pytest.mark.parametrize("delay_ms", [0, 35, 120, 250])
def test_the_count_in_gives_away_the_delay_of_the_sound(delay_ms, synthetic, rng):
    sound = scene(clip(synthetic(1)), QUIET, rng, onset_s=0.1, delay_s=delay_ms / 1000)
    call = WordFinder(BEAT_S, TICKS_S, RATE, Loopback(delay=0.07))
    for at, pcm in blocks(sound):
        call.hear(at + rng.normal(0, 0.004), pcm)
    assert call.loopback.delay * 1000 == pytest.approx(delay_ms, abs=4)
    assert onset(call) == pytest.approx(100, abs=20)


def test_with_no_tick_heard_the_last_delay_stands(synthetic, rng):
    sound = scene(clip(synthetic(1)), NO_TONE, rng, delay_s=0.2)
    call = WordFinder(BEAT_S, TICKS_S, RATE, Loopback(delay=0.2))
    for at, pcm in blocks(sound):
        call.hear(at, pcm)
    assert onset(call) == pytest.approx(0, abs=20)


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_microphones_own_rate_changes_nothing(rate, synthetic, heard, rng):
    sound = scene(clip(synthetic(4)), QUIET, rng)
    (plain, _), (fast, _) = follow(sound), follow(resample(sound, RATE, rate), rate)
    assert onset(fast) == pytest.approx(onset(plain), abs=10)
    assert heard(fast).likeness == pytest.approx(heard(plain).likeness, abs=0.03)


@pytest.mark.parametrize("onset_s", [-0.3, 0, 0.6, 0.9])
def test_the_answer_follows_the_end_of_the_word_or_the_count(onset_s, synthetic, rng):
    word = clip(synthetic(5))
    first, last = extent(word)
    call, decided_s = follow(scene(word, QUIET, rng, onset_s=onset_s))
    assert onset(call) == pytest.approx(onset_s * 1000, abs=60)
    assert 0.44 < decided_s < max(onset_s + (last - first) / RATE, 0.45) + 0.2


def test_someone_counting_along_is_not_the_call(synthetic, rng):
    sound = scene(clip(synthetic(1)), QUIET, rng, onset_s=0.15)
    add(sound, 3 * clip(synthetic(2)), round((BEAT_S - TEMPO_S) * RATE))
    assert onset(follow(sound)[0]) == pytest.approx(150, abs=20)


def test_a_call_with_sound_missing_is_not_judged(synthetic, rng):
    sound = scene(clip(synthetic(1)), QUIET, rng)
    call = WordFinder(BEAT_S, TICKS_S, RATE, Loopback())
    for at, pcm in blocks(sound):
        if not 1.6 < at < 1.8:
            call.hear(at, pcm)
    assert call.over
    assert call.word is None


def test_an_illegal_number_does_not_become_the_nearest_legal_one(synthetic, heard, rng):
    guess = heard(follow(scene(clip(synthetic(7)), QUIET, rng))[0])
    assert (guess.number(highest=7), guess.number(highest=4)) == (7, None)


def test_most_shouts_that_clip_are_heard_and_none_wrongly(synthetic, heard, rng):
    sounds = [scene(clip(synthetic(number)), CLIPPED, rng) for number in range(9)]
    assert all(np.mean(np.abs(sound) == 1) > 0.002 for sound in sounds)
    answers = [heard(follow(sound)[0]).number(highest=8) for sound in sounds]
    assert all(answer in (said, None) for said, answer in enumerate(answers))
    assert answers.count(None) <= 3


@pytest.mark.parametrize("onset_ms", [-450, -100, 250])
def test_with_no_count_in_the_word_is_found_around_the_lift(onset_ms, synthetic, rng):
    sound = scene(clip(synthetic(1)), NO_TONE, rng, onset_s=onset_ms / 1000)
    assert onset(follow(sound, ticks=())[0]) == pytest.approx(onset_ms, abs=30)


@pytest.mark.parametrize("onset_ms", [-900, -600, 360])
def test_a_word_far_from_the_lift_is_not_the_call(onset_ms, synthetic, rng):
    sound = scene(clip(synthetic(1)), NO_TONE, rng, onset_s=onset_ms / 1000)
    call, decided_s = follow(sound, ticks=())
    assert call.word is None
    assert decided_s < 0.7


def test_a_louder_lead_in_is_not_the_call(synthetic, heard, rng):
    sound = scene(clip(synthetic(4)), NO_TONE, rng, onset_s=0.1)
    for number, onset_s in ((1, -1), (2, -0.45)):
        sound += 1.5 * scene(clip(synthetic(number)), NO_TONE, rng, onset_s=onset_s)
    call, _ = follow(sound, ticks=())
    assert (heard(call).number(8), onset(call)) == (4, pytest.approx(100, abs=40))


def test_a_louder_cry_at_the_result_is_not_the_call(synthetic, heard, rng):
    sound = scene(clip(synthetic(1)), NO_TONE, rng, onset_s=-0.2)
    sound += 4 * scene(clip(synthetic("oh")), NO_TONE, rng, onset_s=0.34)
    assert heard(follow(sound, ticks=())[0]).number(8) == 1

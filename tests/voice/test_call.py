"""One call, from the sound around the beat to a word and its onset."""

import numpy as np
import onnxruntime
import pytest

from doigt.voice.call import Call
from doigt.voice.count_in import Echo
from doigt.voice.embedding import Embedder
from doigt.voice.install import find_model
from doigt.voice.voiceprint import NUMBERS, Voiceprint, with_example
from doigt_sim.microphone import resample
from tests.bench.voice_trials import clip, follow
from tests.voice.scenes import BEAT_S, QUIET, RATE, TEMPO_S, TICKS_S, Room, add, extent, scene

LOUD_PIEZO = Room("loud", tone_db=12, piezo=True)
FLAT_PIEZO = Room("flat", tone_db=12, piezo=True, tone_hz=1750)
NO_TONE = Room("none", tone_db=None)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


@pytest.fixture(scope="module")
def embedder():
    return Embedder(find_model())


@pytest.fixture(scope="module")
def take(synthetic, embedder):
    def take(word, nth=0):
        spoken, _ = follow(scene(clip(synthetic(word, nth)), QUIET, np.random.default_rng(nth)))
        return embedder.embed_in_rooms(spoken.power, spoken.word)

    return take


@pytest.fixture(scope="module")
def takes(take):
    return {number: [take(number)] * 2 for number in NUMBERS}


@pytest.mark.parametrize("room", [NO_TONE, QUIET, LOUD_PIEZO, FLAT_PIEZO], ids=lambda r: r.name)
def test_the_devices_tones_mask_no_number_and_move_no_onset(room, synthetic, embedder, takes, rng):
    for number, onset_ms in [(0, -200), (1, 0), (2, 60), (7, 300)]:
        sound = scene(clip(synthetic(number, 1)), room, rng, onset_s=onset_ms / 1000)
        spoken, _ = follow(sound)
        match = Voiceprint(takes).match(embedder.embed(spoken.power, spoken.word))
        assert match.number(highest=8) == number
        assert spoken.onset_ms == pytest.approx(onset_ms, abs=40)


@pytest.mark.parametrize("room", [NO_TONE, QUIET, LOUD_PIEZO, FLAT_PIEZO], ids=lambda r: r.name)
def test_the_devices_tones_are_never_taken_for_a_word(room, rng):
    spoken, decided_s = follow(scene(None, room, rng))
    assert spoken is None
    assert decided_s < 1.2


@pytest.mark.parametrize("delay_ms", [0, 35, 120, 250])
def test_the_count_in_gives_away_the_delay_of_the_sound(delay_ms, synthetic, rng):
    sound = scene(clip(synthetic(1)), QUIET, rng, onset_s=0.1, delay_s=delay_ms / 1000)
    call = Call(BEAT_S, TICKS_S, RATE, Echo(delay=0.07))
    for at in range(0, len(sound), 160):
        call.hear(sound[at : at + 160], at / RATE + rng.normal(0, 0.004))
    assert call.echo.delay * 1000 == pytest.approx(delay_ms, abs=4)
    assert call.spoken.onset_ms == pytest.approx(100, abs=20)


def test_with_no_tick_heard_the_last_delay_stands(synthetic, rng):
    sound = scene(clip(synthetic(1)), NO_TONE, rng, delay_s=0.2)
    call = Call(BEAT_S, TICKS_S, RATE, Echo(delay=0.2))
    for at in range(0, len(sound), 160):
        call.hear(sound[at : at + 160], at / RATE)
    assert call.spoken.onset_ms == pytest.approx(0, abs=20)


@pytest.mark.parametrize("rate", [44_100, 48_000])
def test_a_microphones_own_rate_changes_nothing(rate, synthetic, embedder, rng):
    sound = scene(clip(synthetic(4)), QUIET, rng)
    (plain, _), (fast, _) = follow(sound), follow(resample(sound, RATE, rate), rate)
    assert fast.onset_ms == pytest.approx(plain.onset_ms, abs=10)
    expected = embedder.embed(plain.power, plain.word)
    difference = embedder.embed(fast.power, fast.word) - expected
    assert np.linalg.norm(difference) < 0.05 * np.linalg.norm(expected)


@pytest.mark.parametrize("onset_s", [-0.3, 0, 0.6, 0.9])
def test_the_answer_follows_the_end_of_the_word_or_the_count(onset_s, synthetic, rng):
    word = clip(synthetic(5))
    first, last = extent(word)
    spoken, decided_s = follow(scene(word, QUIET, rng, onset_s=onset_s))
    assert spoken.onset_ms == pytest.approx(onset_s * 1000, abs=60)
    assert 0.44 < decided_s < max(onset_s + (last - first) / RATE, 0.45) + 0.2


def test_someone_counting_along_is_not_the_call(synthetic, rng):
    sound = scene(clip(synthetic(1)), QUIET, rng, onset_s=0.15)
    add(sound, 3 * clip(synthetic(2)), round((BEAT_S - TEMPO_S) * RATE))
    assert follow(sound)[0].onset_ms == pytest.approx(150, abs=20)


def test_a_call_with_sound_missing_is_not_judged(synthetic, rng):
    sound = scene(clip(synthetic(1)), QUIET, rng)
    call = Call(BEAT_S, TICKS_S, RATE, Echo())
    for at in range(0, len(sound), 160):
        if not 1.6 < at / RATE < 1.8:
            call.hear(sound[at : at + 160], at / RATE)
    assert call.over
    assert call.spoken is None


def test_an_illegal_number_does_not_become_the_nearest_legal_one(take, takes):
    match = Voiceprint(takes).match(take(7, 1)[0])
    assert (match.number(highest=7), match.number(highest=4)) == (7, None)


def test_examples_are_capped_and_a_false_claim_teaches_nothing(take, takes):
    example = take(3, 2)
    assert with_example(takes, 1, example) is takes
    improved = takes
    for _ in range(10):
        improved = with_example(improved, 3, example)
    assert [t is example for t in improved[3]] == [False] * 2 + [True] * 6


def test_the_mel_bands_are_those_the_model_was_trained_on(rng):
    from doigt.voice.embedding import _MEL_FILTERS
    from doigt.voice.spectrum import decibels, frames

    noise = rng.normal(0, 1000, RATE).astype(np.float32)
    reference = onnxruntime.InferenceSession(find_model().with_name("melspectrogram.onnx"))
    theirs = reference.run(None, {"input": noise[None]})[0].squeeze()
    ours = decibels(frames(noise[56:], RATE) @ _MEL_FILTERS)[: len(theirs)]
    assert np.ptp(theirs - ours) < 0.05

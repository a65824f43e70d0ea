"""A word as a list of numbers from a pretrained speech model. Like words give like numbers.

Stored voices and the files in `fitted` hold these numbers. A change to how they are made needs a
new `model` in `Profile`, a new fit and a migration.
"""

from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from doigt.voice.model import read_weights
from doigt.voice.spectrum import HZ, Floats, at_pace
from doigt.voice.whisper import MEL_FILTERS, STRIDE, WIDTH, Encoder
from doigt.voice.word import PAUSE, Word, find_word

# Lengths are in frames. Whisper was trained on 30 s, but one second serves for a word.
_BEFORE = 20
_SPAN = 100
_LONGEST = 130
_LEAST_PADDING = 4
# The start, middle and end of the word: where each lies from its centre, and its spread.
_PARTS = np.array([(-16, 8), (0, 6), (16, 8)], np.float32)
_LAYERS = 2  # the last ones

_RANGE = 8  # of the model's input, in powers of ten
_LOUDEST = 1.3  # what the model is given for the word's peak, as in ordinary speech

_SILENCE = 60  # frames around a take
_PACES = (0.85, 1.18)
_CHATTER_DB = (20, 10)  # below the word

SIZE = _LAYERS * len(_PARTS) * WIDTH


class Embedder:
    def __init__(self, model: Path) -> None:
        self._encoder = Encoder(read_weights(model))
        threadpool_limits(1, "blas")  # so that the sensing loop always has a core

    def embed(self, word: Word) -> Floats:
        # What follows the word's closing pause is left out, so a verdict need not wait for it.
        first = word.start - _BEFORE
        power = word.power[max(0, first) : min(word.end + PAUSE + 1, first + _LONGEST)]
        mels = np.log10(power @ MEL_FILTERS + 1e-20)
        mels = np.maximum(mels - mels.max(), -_RANGE)
        # Silence pads a recording that is cut close, so that every word starts at the same place.
        before = max(0, -first)
        after = max(_SPAN - before - len(mels), _LEAST_PADDING)
        mels = np.pad(mels, ((before, after), (0, 0)), constant_values=-_RANGE)
        layers = np.stack(self._encoder((mels / 4 + _LOUDEST).astype(np.float32))[-_LAYERS:])

        frames = np.arange(layers.shape[1], dtype=np.float32) * STRIDE + first - word.centre
        weights = np.exp(-0.5 * ((frames - _PARTS[:, :1]) / _PARTS[:, 1:]) ** 2)
        return np.ravel(weights / weights.sum(axis=1, keepdims=True) @ layers)

    def embed_take(self, word: Word) -> Floats:
        """The embedding of a word to be learnt, averaged over other paces and added chatter."""
        said = word.power[max(0, word.start - _BEFORE) : word.end + _BEFORE]
        alone = np.pad(said, ((_SILENCE, _SILENCE), (0, 0)))
        chatter = _chatter(word.power[word.start : word.end + 1], len(alone))
        sounds = [at_pace(alone, pace) for pace in _PACES]
        sounds += [alone + chatter * 10 ** (-db / 10) for db in _CHATTER_DB]
        return np.asarray(np.mean([self.embed(find_word(each) or word) for each in sounds], axis=0))


def _chatter(word: Floats, length: int) -> Floats:
    """Made-up talk as loud as the word: six copies of it, backwards and at other pitches."""
    # Each take gets its own crowd, or all the numbers would share one made-up sound.
    rng = np.random.default_rng(len(word) + int(word.argmax()))
    phrase = np.concatenate([word[::-1], np.zeros_like(word[: len(word) // 2])])
    crowd = np.zeros((length, len(HZ)), np.float32)
    for pitch in np.geomspace(0.6, 1.6, 6):
        times = (np.arange(length) * pitch + rng.integers(len(phrase))).astype(int) % len(phrase)
        bins = (np.arange(len(HZ)) * pitch).astype(int).clip(max=len(HZ) - 1)
        crowd += phrase[times][:, bins]
    return np.asarray(crowd * (word.mean() / crowd.mean()), np.float32)

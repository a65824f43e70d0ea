"""A word as a list of numbers from a pretrained speech model. Like words give like numbers.

Stored voices and the files in `fitted` hold these numbers. A change to how they are made needs a
new `NAME`, a new fit and a migration.
"""

from pathlib import Path

import numpy as np
from threadpoolctl import threadpool_limits

from doigt.voice.model import read_weights
from doigt.voice.spectrum import FRAME_S, HZ, Floats
from doigt.voice.whisper import MEL_FILTERS, STRIDE, WIDTH, Encoder
from doigt.voice.word import PAUSE, Word, find_word

NAME = "whisper-tiny/1"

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
_ECHO_S = 0.4
_CHATTER_DB = (20, 10)

SIZE = _LAYERS * len(_PARTS) * WIDTH


class Embedder:
    def __init__(self, model: Path) -> None:
        self._encoder = Encoder(read_weights(model))
        threadpool_limits(1, "blas")  # so that the sensing loop always has a core

    def embed(self, power: Floats, word: Word) -> Floats:
        # What follows the word's closing pause is left out, so a verdict need not wait for it.
        first = max(0, word.start - _BEFORE)
        mels = np.log10(power[first : word.end + PAUSE + 1][:_LONGEST] @ MEL_FILTERS + 1e-20)
        mels = np.maximum(mels - mels.max(), -_RANGE)
        padding = max(_SPAN - len(mels), _LEAST_PADDING)
        mels = np.pad(mels, ((0, padding), (0, 0)), constant_values=-_RANGE)
        layers = np.stack(self._encoder((mels / 4 + _LOUDEST).astype(np.float32))[-_LAYERS:])

        frames = np.arange(layers.shape[1], dtype=np.float32) * STRIDE + first - word.centre
        weights = np.exp(-0.5 * ((frames - _PARTS[:, :1]) / _PARTS[:, 1:]) ** 2)
        return np.ravel(weights / weights.sum(axis=1, keepdims=True) @ layers)

    def embed_take(self, power: Floats, word: Word) -> Floats:
        """A word to remember: its mean as it was said, with echo, and with people talking."""
        echoed = _with_echo(power)
        chatter = _chatter(power[word.start : word.end + 1], len(power))
        rooms = [echoed, *(echoed + chatter * 10 ** (-db / 10) for db in _CHATTER_DB)]
        heard = [self.embed(room, find_word(room, word.start) or word) for room in rooms]
        return np.asarray(np.mean([self.embed(power, word), *heard], axis=0))


def _with_echo(power: Floats) -> Floats:
    decay = 10 ** (-6 * FRAME_S / _ECHO_S)
    echoed, tail = power.copy(), np.zeros_like(power[0])
    for frame in echoed:
        tail = decay * tail + (1 - decay) * frame
        frame += tail / 4
    return echoed


def _chatter(word: Floats, length: int) -> Floats:
    """Six talkers as loud together as the word: itself, backwards and at other pitches."""
    # Each take gets its own crowd, or all the numbers would share one made-up sound.
    rng = np.random.default_rng(len(word) + int(word.argmax()))
    phrase = np.concatenate([word[::-1], np.zeros_like(word[: len(word) // 2])])
    crowd = np.zeros((length, len(HZ)), np.float32)
    for pitch in np.geomspace(0.6, 1.6, 6):
        times = (np.arange(length) * pitch + rng.integers(len(phrase))).astype(int) % len(phrase)
        bins = (np.arange(len(HZ)) * pitch).astype(int).clip(max=len(HZ) - 1)
        crowd += phrase[times][:, bins]
    return np.asarray(crowd * (word.mean() / crowd.mean()), np.float32)

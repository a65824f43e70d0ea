"""A word as 384 numbers from a pretrained speech model. Like words give like numbers."""

from collections.abc import Iterator
from hashlib import sha256
from pathlib import Path

import numpy as np
import onnxruntime

from doigt.errors import DeviceError
from doigt.language import _
from doigt.voice.spectrum import FRAME_S, HZ, Floats, decibels
from doigt.voice.word import PAUSE, Word, find_word

_WINDOW = 76
_OFFSETS = (0, 11, 22, 33)
_SPAN = _WINDOW + _OFFSETS[-1]
_MIDDLE = slice(_SPAN // 2 - 15, _SPAN // 2 + 15)
_MELS = 32
_FLOOR = 10 ** (-55 / 10)
_LEVEL_DB = 62  # Ordinary speech, in the 16-bit units that the model was trained on.
_ECHO_S = 0.4
_CHATTER_DB = (20, 10)
_LENGTHS = (0.85, 1.15)
_ROOMS_BLUR = 0.3

SIZE = 96 * len(_OFFSETS)
ROOMS = 2 + len(_CHATTER_DB)


def _mel_filters() -> Floats:
    """The model's input scale: Slaney's mels from 60 to 3800 Hz, each of unit area."""
    step = np.log(6.4) / 27
    mels = np.linspace(60 * 3 / 200, 15 + np.log(3.8) / step, _MELS + 2)
    hz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    corners = (hz[band : band + 3] for band in range(_MELS))
    filters = [np.interp(HZ, corner, (0, 2 / (corner[2] - corner[0]), 0)) for corner in corners]
    return np.array(filters, np.float32).T


_MEL_FILTERS = _mel_filters()


class Embedder:
    def __init__(self, model: Path) -> None:
        options = onnxruntime.SessionOptions()
        # One thread, so that the sensing loop always has a core.
        options.intra_op_num_threads = options.inter_op_num_threads = 1
        options.log_severity_level = 4
        try:
            weights = model.read_bytes()
            self._session = onnxruntime.InferenceSession(weights, options, ["CPUExecutionProvider"])
            self._input = self._session.get_inputs()[0].name
            self._run(np.zeros((_SPAN, _MELS), np.float32))
        except Exception as error:  # onnxruntime's errors share no narrower base.
            raise DeviceError(
                _(
                    "{path} is damaged or is not the speech model. Reinstall openwakeword 0.4.0, "
                    "or correct model_folder under [voice] in the settings."
                ).format(path=model)
            ) from error
        self.fingerprint = sha256(weights).hexdigest()[:16]
        self.noises = [self.embed(*noise) for noise in _noises()]

    def embed(self, power: Floats, word: Word) -> Floats:
        # What follows the word's closing pause is left out, so a verdict need not wait for it.
        places = np.arange(_SPAN) + word.centre - _SPAN // 2
        known = (places >= 0) & (places < min(len(power), word.end + PAUSE + 1))
        mels = np.zeros((_SPAN, _MELS), np.float32)
        mels[known] = power[places[known]] @ _MEL_FILTERS
        mels /= mels[_MIDDLE].mean() + 1e-20
        return self._run((decibels(mels + _FLOOR) + _LEVEL_DB) / 10 + 2)

    def embed_in_rooms(self, power: Floats, word: Word) -> Floats:
        """The word as it was said, then as it would sound with echo and with people talking."""
        margin = _SPAN // 2
        padded = np.pad(power, ((margin, margin), (0, 0)))
        power = padded[max(0, word.centre - margin) : word.centre + 3 * margin]
        shift = margin - max(0, word.centre - margin)
        word = Word(word.start + shift, word.centre + shift, word.end + shift)

        echoed = _with_echo(power)
        chatter = _chatter(power[max(0, word.start) : word.end + 1], len(power))
        rooms = [echoed, *(echoed + chatter * 10 ** (-db / 10) for db in _CHATTER_DB)]
        found = (find_word(room, max(0, word.start)) or word for room in rooms)
        return np.stack([self.embed(power, word), *map(self.embed, rooms, found)])

    def embed_only_take(self, power: Floats, word: Word) -> Floats:
        """As `embed_in_rooms`, but blurred over paces and rooms, for want of a second take."""
        takes = [self.embed_in_rooms(*_stretched(power, word, length)) for length in _LENGTHS]
        rooms = np.mean(takes, axis=0)
        return np.asarray((1 - _ROOMS_BLUR) * rooms + _ROOMS_BLUR * rooms.mean(axis=0))

    def _run(self, mels: Floats) -> Floats:
        windows = np.stack([mels[offset : offset + _WINDOW, :, None] for offset in _OFFSETS])
        output = self._session.run(None, {self._input: windows})[0]
        return np.asarray(output, np.float32).reshape(SIZE)


def _noises() -> Iterator[tuple[Floats, Word]]:
    """Hiss, rustle, rumble, knock and beeps: a sound nearer to one of these is no number."""
    rng = np.random.default_rng(0)
    for slope, decay, length in ((0, 1, 30), (1, 1, 20), (2, 1, 30), (1, 0.7, 14)):
        shape = np.outer(decay ** np.arange(length), (HZ + 60) ** -slope)
        centre = length // 2 if decay == 1 else length // 4
        yield shape * rng.exponential(size=shape.shape), Word(0, centre, length - 1)
    for hz in (300, 800):
        yield np.tile(np.exp(-(((HZ - hz) / 40) ** 2)), (30, 1)), Word(0, 15, 29)


def _stretched(power: Floats, word: Word, length: float) -> tuple[Floats, Word]:
    frames = (np.arange(int(len(power) * length)) / length).astype(int)
    start, centre, end = (round(frame * length) for frame in (word.start, word.centre, word.end))
    return power[frames], Word(start, centre, end)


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

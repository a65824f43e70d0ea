"""The encoder of Whisper tiny, in numpy: two convolutions, then four transformer layers.

See Radford and others, "Robust Speech Recognition via Large-Scale Weak Supervision", 2022.
"""

from collections.abc import Mapping

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from doigt.voice.spectrum import HZ, Floats

MELS = 80
WIDTH = 384
STRIDE = 2  # input frames for each output frame

_LAYERS = 4
_HEADS = 6


def _mel_filters() -> Floats:
    """The model's input scale: Slaney's mels from 0 to 8 kHz, each of unit area."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(8) / step, MELS + 2)
    hz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * step))
    corners = (hz[band : band + 3] for band in range(MELS))
    filters = [np.interp(HZ, corner, (0, 2 / (corner[2] - corner[0]), 0)) for corner in corners]
    return np.array(filters, np.float32).T


MEL_FILTERS = _mel_filters()


class Encoder:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._weights = weights

    def __call__(self, log_mels: Floats) -> list[Floats]:
        """What each layer makes of the sound, as a normalised row for every 20 ms."""
        x = _gelu(self._convolve(log_mels, "conv1", 1))
        x = _gelu(self._convolve(x, "conv2", STRIDE))
        x += self._weights["embed_positions.weight"][: len(x)]
        outputs = []
        for layer in (f"layers.{index}" for index in range(_LAYERS)):
            x += self._attend(self._norm(x, f"{layer}.self_attn_layer_norm"), f"{layer}.self_attn")
            hidden = self._linear(self._norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
            x += self._linear(_gelu(hidden), f"{layer}.fc2")
            outputs.append(_standardise(x))
        return outputs

    def _linear(self, x: Floats, name: str) -> Floats:
        weight = self._weights[f"{name}.weight"]
        y = x @ weight.reshape(len(weight), -1).T
        return np.asarray(y + self._weights.get(f"{name}.bias", 0))

    def _convolve(self, x: Floats, name: str, stride: int) -> Floats:
        windows = sliding_window_view(np.pad(x, ((1, 1), (0, 0))), 3, axis=0)[::stride]
        return self._linear(windows.reshape(len(windows), -1), name)

    def _norm(self, x: Floats, name: str) -> Floats:
        return _standardise(x) * self._weights[f"{name}.weight"] + self._weights[f"{name}.bias"]

    def _attend(self, x: Floats, name: str) -> Floats:
        query, key, value = (
            self._linear(x, f"{name}.{part}_proj").reshape(len(x), _HEADS, -1).swapaxes(0, 1)
            for part in "qkv"
        )
        scores = query @ key.swapaxes(1, 2) / (WIDTH // _HEADS) ** 0.5
        attention = np.exp(scores - scores.max(axis=-1, keepdims=True))
        attention /= attention.sum(axis=-1, keepdims=True)
        return self._linear((attention @ value).swapaxes(0, 1).reshape(x.shape), f"{name}.out_proj")


def _standardise(x: Floats) -> Floats:
    centred = x - x.mean(axis=-1, keepdims=True)
    return np.asarray(centred / np.sqrt((centred * centred).mean(axis=-1, keepdims=True) + 1e-5))


def _gelu(x: Floats) -> Floats:
    """The usual approximation, since numpy has no error function."""
    return np.asarray(0.5 * x * (1 + np.tanh(x * (0.7978846 + 0.0356774 * x * x))))

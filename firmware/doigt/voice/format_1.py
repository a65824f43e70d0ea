"""Reads the voices of format 1, whose takes are another model's embeddings, and hold no sound.

A linear map turns each into the embedding that today's model would most likely have given.
`tests/bench/voice/format_1_map.py` fits it.
"""

from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from doigt.voice.prototypes import FITTED
from doigt.voice.spectrum import Floats

MODEL = "ba754db3cd768a52"  # as format 1 names the embedding model of openwakeword 0.4.0
MAP_FILE = FITTED / "format_1_map.safetensors"

_ROOMS, _SIZE = 4, 384


@dataclass(frozen=True)
class LinearMap:
    weights: Floats
    bias: Floats

    def migrate(self, take: Floats) -> Floats:
        """A take of format 1 is its word in each of four rooms, and today's is their mean."""
        return np.asarray(take.reshape(_ROOMS, _SIZE).mean(axis=0) @ self.weights + self.bias)


@cache
def read_map() -> LinearMap:
    return LinearMap(**{name: t.astype(np.float32) for name, t in load_file(MAP_FILE).items()})

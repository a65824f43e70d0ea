"""Reads the voices of format 1, whose takes are another model's embeddings, and hold no sound.

A linear map turns each into the embedding that today's model would most likely have given.
`tests/bench/voice/format_1_map.py` fits it.
"""

from functools import cache

import numpy as np
from safetensors.numpy import load_file

from doigt.voice.profiles import Format1Profile, Profile, damaged_voice
from doigt.voice.prototypes import FITTED, NUMBERS, Prototypes
from doigt.voice.recogniser import profile_from_count, unpack
from doigt.voice.spectrum import Floats

MAP_FILE = FITTED / "format_1_map.safetensors"

_ROOMS, _SIZE = 4, 384  # Each take holds its word as heard in four rooms.


def migrate(prototypes: Prototypes, old: Format1Profile) -> Profile:
    if len(old.takes) != len(NUMBERS) or len(old.takes[0][0]) != 2 * _ROOMS * _SIZE:
        raise damaged_voice(old.name)
    weights, bias = _read_map()

    def mapped(take: bytes) -> Floats:
        return np.asarray(unpack(take).reshape(_ROOMS, _SIZE).mean(axis=0) @ weights + bias)

    takes = {number: [*map(mapped, each)] for number, each in old.takes.items()}
    return profile_from_count(prototypes, takes)


@cache
def _read_map() -> tuple[Floats, Floats]:
    tensors = load_file(MAP_FILE)
    return tensors["weights"].astype(np.float32), tensors["bias"]

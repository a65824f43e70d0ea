"""What each number sounds like in each language, as fitted by `tools.fit_prototypes`."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from doigt.voice.spectrum import Floats

FITTED = Path(__file__).with_name("fitted")
NUMBERS = range(10)

NUMBERS_IN = "numbers."


@dataclass(frozen=True)
class Prototypes:
    """A unit vector for each word, in a space that keeps only what tells words apart."""

    mean: Floats
    projection: Floats
    numbers: dict[str, Floats]  # by language, a row for each number
    others: Floats  # a row for each word or noise that is no number

    def direction(self, embeddings: Floats) -> Floats:
        """Unit vectors, whose dot product is the likeness of two words."""
        return unit((embeddings - self.mean) @ self.projection)

    def language_for(self, code: str) -> str:
        """A regional language, such as fr-ca, has the numbers of its parent."""
        parent = code.partition("-")[0]
        return parent if parent in self.numbers else code


@cache
def read_prototypes(path: Path = FITTED / "prototypes.safetensors") -> Prototypes:
    tensors = {name: tensor.astype(np.float32) for name, tensor in load_file(path).items()}
    numbers = {
        name.removeprefix(NUMBERS_IN): rows
        for name, rows in sorted(tensors.items())
        if name.startswith(NUMBERS_IN)
    }
    return Prototypes(tensors["mean"], tensors["projection"], numbers, tensors["others"])


def unit(vectors: Floats) -> Floats:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))

"""Fits the map from the first release's embeddings to today's, and writes it into the package.

Both models hear the calls that the prototypes are fitted on, numbers and other words alike, so
that the map serves a count in any language. It is a ridge regression. The three named men are left
out, since stored voices are measured on them.
"""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from doigt.voice.embedding import Embedder
from doigt.voice.format_1 import MAP_FILE
from tests.bench.voice.corpus import NAMED, clips_to_fit, embedded_calls
from tests.bench.voice.first_release import first_release
from tests.voice.fixtures import cached_model
from tools.fit_prototypes.calls import CallMaker

RIDGE = 0.01  # of the mean variance
MOST_CALLS_A_CLIP = 8


def pairs(ask, cache):
    maker = CallMaker(clips_to_fit())
    for clip, rows in embedded_calls(Embedder(cached_model()), cache).items():
        if clip.speaker not in NAMED:
            calls = maker.calls(clip, min(len(rows), MOST_CALLS_A_CLIP))
            for word, row in zip(calls, rows, strict=False):
                yield ask("embed", word.power, word.start, word.centre, word.end), row


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="of commit 3d3476d, with its voice extra")
    parser.add_argument("--cache", type=Path, help="as for tests.bench.voice")
    arguments = parser.parse_args()
    with first_release(arguments.python) as ask:
        old, new = map(np.array, zip(*pairs(ask, arguments.cache), strict=True))
    centred = old - old.mean(axis=0)
    scatter = centred.T @ centred
    scatter += RIDGE * scatter.diagonal().mean() * np.eye(len(scatter))
    weights = np.linalg.solve(scatter, centred.T @ new).astype(np.float16, order="C")
    bias = new.mean(axis=0) - old.mean(axis=0) @ weights.astype(np.float32)
    MAP_FILE.write_bytes(save({"weights": weights, "bias": bias}))
    print(f"{MAP_FILE}: from {len(old)} calls.")


if __name__ == "__main__":
    main()

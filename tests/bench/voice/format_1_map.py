"""Fits the map from the first release's embeddings to today's, and writes it into the package.

Both models hear the calls that the prototypes are fitted on, numbers and other words alike, so
that the map serves a count in any language. It is a ridge regression. The three named men are left
out, since stored voices are measured on them.
"""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save_file

from doigt.voice.embedding import Embedder
from doigt.voice.fitting.calls import CallMaker
from doigt.voice.fitting.clips import calls_from
from doigt.voice.fitting.fit import embed_calls
from doigt.voice.format_1 import MAP_FILE
from tests.bench.voice.corpus import NAMED, clips_to_fit
from tests.bench.voice.first_release import first_release
from tests.voice.fixtures import cached_model

RIDGE = 0.01  # of the mean variance
MOST_CALLS_A_CLIP = 8


def pairs(ask, cache):
    clips = clips_to_fit()
    maker, embedded = CallMaker(clips), embed_calls(clips, Embedder(cached_model()), cache)
    for (clip, rows), count in zip(embedded, calls_from(clips), strict=True):
        if clip.speaker not in NAMED:
            calls = maker.calls(clip, min(count, MOST_CALLS_A_CLIP))
            yield from ((ask("embed", *call), row) for call, row in zip(calls, rows, strict=False))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("python", type=Path, help="of commit 3d3476d, with its voice extra")
    parser.add_argument("--cache", type=Path, help="as for doigt.voice.fitting")
    arguments = parser.parse_args()
    with first_release(arguments.python) as ask:
        old, new = map(np.array, zip(*pairs(ask, arguments.cache), strict=True))
    centred = old - old.mean(axis=0)
    scatter = centred.T @ centred
    scatter += RIDGE * scatter.diagonal().mean() * np.eye(len(scatter))
    weights = np.linalg.solve(scatter, centred.T @ new).astype(np.float16, order="C")
    bias = new.mean(axis=0) - old.mean(axis=0) @ weights.astype(np.float32)
    save_file({"weights": weights, "bias": bias}, MAP_FILE)
    print(f"{MAP_FILE}: from {len(old)} calls.")


if __name__ == "__main__":
    main()

"""Linear discriminant analysis over every word, then the mean of each."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from hashlib import sha256
from pathlib import Path

import numpy as np

from doigt.errors import BadInput
from doigt.voice.embedding import NAME, SIZE, Embedder
from doigt.voice.fitting.calls import CallMaker
from doigt.voice.fitting.clips import Clip, calls_from
from doigt.voice.prototypes import NUMBERS, Prototypes, unit
from doigt.voice.spectrum import Floats

_DIMENSIONS = 96
_SHRINKAGE = 0.3  # of the mean variance, added in every direction since the voices are few


def check_enough(clips: Sequence[Clip]) -> None:
    for language in sorted({clip.language for clip in clips if clip.number is not None}):
        said = {clip.number for clip in clips if clip.language == language}
        if missing := [str(number) for number in NUMBERS if number not in said]:
            raise BadInput(f"There is no recording of {', '.join(missing)} in {language}.")
    if {clip.number is None for clip in clips} != {True, False}:
        raise BadInput("Give recordings of the numbers, and of words that are not numbers.")


def embed_calls(
    clips: Sequence[Clip], embedder: Embedder, cache: Path | None = None
) -> Iterator[tuple[Clip, Floats]]:
    """Each clip, with a row for each of the calls that are simulated from it."""
    maker = CallMaker(clips)
    for clip, count in zip(clips, calls_from(clips), strict=True):
        key = sha256(f"{NAME} {count}".encode() + clip.samples.tobytes()).hexdigest()
        kept = cache / f"{key}.npy" if cache else None
        if kept and kept.exists():
            yield clip, np.load(kept)
            continue
        calls = [embedder.embed(*call) for call in maker.calls(clip, count)]
        rows = np.array(calls, np.float32).reshape(-1, SIZE)
        if kept:
            kept.parent.mkdir(parents=True, exist_ok=True)
            np.save(kept, rows)
        yield clip, rows


def fit(embedded: Mapping[Clip, Floats]) -> Prototypes:
    grouped = defaultdict(list)
    for clip, rows in embedded.items():
        if len(rows):
            grouped[clip.language, clip.word].append(rows)
    words = {word: np.concatenate(rows) for word, rows in grouped.items()}
    others = [word for word in words if word[1] not in map(str, NUMBERS)]
    languages = sorted({language for language, _word in words.keys() - others})

    mean = np.concatenate([words[word] for word in others]).mean(axis=0)
    projection = _discriminants([rows - mean for rows in words.values()])
    centres = {
        word: unit(unit((rows - mean) @ projection).mean(axis=0)) for word, rows in words.items()
    }
    numbers = {code: np.array([centres[code, str(n)] for n in NUMBERS]) for code in languages}
    return Prototypes(mean, projection, numbers, np.array([centres[word] for word in others]))


def _discriminants(words: Sequence[Floats]) -> Floats:
    """The directions in which words differ most, against how much each varies within itself."""
    deviations = np.concatenate([rows - rows.mean(axis=0) for rows in words])
    within = deviations.T @ deviations / len(deviations)
    within[np.diag_indices(SIZE)] += _SHRINKAGE * within.diagonal().mean()
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    between = np.array([rows.mean(axis=0) * len(rows) ** 0.5 for rows in words]) @ whitening
    axes = np.linalg.svd(between, full_matrices=False).Vh[:_DIMENSIONS]
    return np.asarray(whitening @ axes.T, np.float32)

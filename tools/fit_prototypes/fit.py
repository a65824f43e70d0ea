"""Linear discriminant analysis over every word, then the mean of each."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

import numpy as np
from safetensors.numpy import save

from doigt.errors import BadInput
from doigt.voice.embedding import SIZE, Embedder
from doigt.voice.prototypes import NUMBERS_IN, Prototypes, unit
from doigt.voice.spectrum import Floats
from tools.fit_prototypes.calls import CallMaker
from tools.fit_prototypes.clips import DIGITS, Clip

_CALLS_A_NUMBER = 300  # simulated in each language, from all its recordings together
_CALLS_AN_OTHER_WORD = 4
_CALLS_A_SYNTHETIC_NUMBER = 2

_SHRINKAGE = 0.5  # of the mean variance, added in every direction since the voices are few


def embed_calls(clips: Sequence[Clip], embedder: Embedder) -> Iterator[tuple[Clip, Floats]]:
    """Each clip, with a row for each of the calls that are simulated from it."""
    maker = CallMaker(clips)
    for clip, count in zip(clips, _calls_from(clips), strict=True):
        rows = [embedder.embed(word) for word in maker.calls(clip, count)]
        yield clip, np.array(rows, np.float32).reshape(-1, SIZE)


def _calls_from(clips: Sequence[Clip]) -> Iterator[int]:
    """How many calls to simulate from each. A speaker's further takes count for less."""
    takes = Counter((clip.language, clip.word, clip.speaker) for clip in clips)
    shares = {clip: takes[clip.language, clip.word, clip.speaker] ** -0.5 for clip in clips}
    totals: dict[tuple[str, str], float] = defaultdict(float)
    for clip in clips:
        totals[clip.language, clip.word] += 0 if clip.synthetic else shares[clip]
    for clip in clips:
        if clip.number is None:
            yield _CALLS_AN_OTHER_WORD
        elif clip.synthetic:
            yield _CALLS_A_SYNTHETIC_NUMBER
        else:
            yield max(1, round(_CALLS_A_NUMBER * shares[clip] / totals[clip.language, clip.word]))


def fit(embedded: Mapping[Clip, Floats]) -> Prototypes:
    grouped = defaultdict(list)
    for clip, rows in embedded.items():
        if len(rows):
            grouped[clip.language, clip.word].append(rows)
    words = {word: np.concatenate(rows) for word, rows in grouped.items()}
    others = [word for word in words if word[1] not in DIGITS]
    languages = sorted({language for language, word in words if word in DIGITS})
    if unheard := [(code, d) for code in languages for d in DIGITS if (code, d) not in words]:
        raise BadInput(f"No word can be heard in the recordings of {unheard}.")

    mean = np.concatenate([words[word] for word in others]).mean(axis=0)
    projection = _discriminants([rows - mean for rows in words.values()])
    centres = {
        word: unit(unit((rows - mean) @ projection).mean(axis=0)) for word, rows in words.items()
    }
    numbers = {code: np.array([centres[code, digit] for digit in DIGITS]) for code in languages}
    return Prototypes(mean, projection, numbers, np.array([centres[word] for word in others]))


def to_bytes(fitted: Prototypes) -> bytes:
    """The file that `read_prototypes` reads."""
    tensors = {"mean": fitted.mean, "projection": fitted.projection, "others": fitted.others}
    tensors |= {NUMBERS_IN + code: rows for code, rows in fitted.numbers.items()}
    return save({name: np.ascontiguousarray(t, np.float16) for name, t in tensors.items()})


def _discriminants(words: Sequence[Floats]) -> Floats:
    """The directions in which words differ, scaled by how much each word varies along them."""
    deviations = np.concatenate([rows - rows.mean(axis=0) for rows in words])
    within = deviations.T @ deviations / len(deviations)
    within[np.diag_indices(SIZE)] += _SHRINKAGE * within.diagonal().mean()
    whitening = np.linalg.inv(np.linalg.cholesky(within)).T
    between = np.array([rows.mean(axis=0) * len(rows) ** 0.5 for rows in words]) @ whitening
    axes = np.linalg.svd(between, full_matrices=False).Vh
    return np.asarray(whitening @ axes.T, np.float32)

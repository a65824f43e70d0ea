"""Recognition on recordings, as `doigt listen` does it."""

import re
from pathlib import Path

import numpy as np

from doigt.errors import BadInput
from doigt.language import _
from doigt.voice.audio_file import read_audio
from doigt.voice.embedding import Embedder
from doigt.voice.prototypes import read_prototypes
from doigt.voice.recogniser import STRANGER, Embeddings, Recogniser, profile_from_takes
from doigt.voice.spectrum import Floats, frame_time, frames, without_tone
from doigt.voice.word import Word, find_word

_TAKE = re.compile(r"([0-9])_.*\.(wav|flac)", re.IGNORECASE)
_MARGIN_S = 0.03  # of silence, so that a word at the very edge of its file gets whole frames


def word_in(path: Path) -> Word | None:
    """The loudest word in a recording."""
    samples, rate = read_audio(path)
    return find_word(without_tone(frames(np.pad(samples, round(_MARGIN_S * rate)), rate)))


def onset_ms(word: Word) -> int:
    """When the word begins, from the start of its file."""
    return max(0, round((frame_time(word.start) - _MARGIN_S) * 1000))


def recogniser_for(language: str, folder: Path | None, embedder: Embedder) -> Recogniser:
    """`folder` holds takes of the speaker's numbers."""
    prototypes = read_prototypes()
    profile = profile_from_takes(prototypes, _takes_in(folder, embedder)) if folder else STRANGER
    recogniser = Recogniser(prototypes, profile, language)
    if not recogniser.can_hear:
        raise BadInput(
            _(
                "The numbers of the language {code} are not known. "
                "Give takes of them with --enrol DIR, or choose --lang among: {codes}."
            ).format(code=language, codes=", ".join(prototypes.numbers))
        )
    return recogniser


def _takes_in(folder: Path, embedder: Embedder) -> Embeddings:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        problem = _("Cannot read {path}: {cause}. Check the name.")
        raise BadInput(problem.format(path=folder, cause=error.strerror)) from error
    takes: dict[int, list[Floats]] = {}
    for path in paths:
        if named := _TAKE.fullmatch(path.name.strip()):
            if (word := word_in(path)) is None:
                problem = _("No word can be heard in {path}. Record it again or remove it.")
                raise BadInput(problem.format(path=path))
            takes.setdefault(int(named[1]), []).append(embedder.embed_take(word))
    if len(takes) < 2:
        raise BadInput(
            _(
                "{path} must hold takes of at least two numbers, and preferably of 0 to 9: "
                "WAV or FLAC files whose names start with the digit and _, such as 3_first.wav."
            ).format(path=folder)
        )
    return takes

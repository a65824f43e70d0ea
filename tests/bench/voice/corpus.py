"""The recordings, and fits that leave out the voices that they are measured on."""

import os
import pickle
import sys
from dataclasses import replace
from functools import cache
from pathlib import Path
from zlib import crc32

from tools.fit_prototypes.clips import gather_clips, read_clips
from tools.fit_prototypes.fit import embed_calls, fit

SPEECH = Path(os.environ.get("DOIGT_SPEECH", Path(__file__).parents[4] / "shared/data/speech"))
NAMED = ("jackson", "nicolas", "yweweler")
FOLDS = range(5)

# Sets that are, or may be, one speaker share a fold. Each fold has one French voice for numbers.
_TOGETHER = (
    ("armelle", "klettres", "jackson"),
    ("june", "nicolas"),
    ("sipx", "ktuberling", "yweweler"),
    ("tux1", "tux2", "tuxpaint"),
    ("zohra", "gcompris", "gcompris2013"),
)


@cache
def clips_in(folder):
    if not (SPEECH / folder).is_dir():
        sys.exit(f"No recordings in {SPEECH / folder}: set DOIGT_SPEECH. See docs/voice.md.")
    language = folder.removeprefix("chatter-").partition("-")[0]
    return [replace(clip, language=language) for clip in read_clips(SPEECH / folder)]


@cache
def clips_to_fit():
    """Those of the shipped prototypes."""
    clips_in("en")  # which says so if the recordings are missing
    folders = ("en", "en-other", "en-other-more", "fr", "fr-other")
    return gather_clips([SPEECH / folder for folder in folders], espeak=True)


def embedded_calls(embedder, cache):
    """They take minutes, so they are kept in the file `cache`, if one is given."""
    if cache and cache.exists():
        return pickle.loads(cache.read_bytes())
    embedded = dict(embed_calls(clips_to_fit(), embedder))
    if cache:
        cache.write_bytes(pickle.dumps(embedded))
    return embedded


def fold_of(clip):
    if clip.synthetic:
        return None
    listed = (fold for fold, speakers in enumerate(_TOGETHER) if clip.speaker in speakers)
    return next(listed, crc32(clip.speaker.encode()) % len(FOLDS))


class Fits:
    def __init__(self, embedder, cache):
        self.embedded = embedded_calls(embedder, cache)
        self._folds = [self.without(lambda clip, f=fold: fold_of(clip) == f) for fold in FOLDS]

    def without(self, left_out):
        return fit({clip: rows for clip, rows in self.embedded.items() if not left_out(clip)})

    def strangers_to(self, clip):
        """Prototypes that never heard this clip's speaker."""
        return self._folds[fold_of(clip)]

"""Recognition on recordings, as `doigt listen` does it."""

import re
from pathlib import Path

from doigt.errors import BadInput
from doigt.language import _
from doigt.voice.call import Spoken
from doigt.voice.embedding import Embedder
from doigt.voice.prototypes import NUMBERS, read_prototypes
from doigt.voice.recording import read_recording
from doigt.voice.spectrum import frame_time, frames, without_tone
from doigt.voice.voiceprint import Takes, Voice, Voiceprint, voice_from_takes
from doigt.voice.word import find_word

_TAKE = re.compile(r"([0-9])_.*\.(wav|flac)", re.IGNORECASE)
_MARGIN_S = 0.03  # of silence, so that a word at the very edge of its file gets whole frames


def word_in(path: Path) -> Spoken | None:
    """The loudest word, with its onset counted from the start of the file."""
    recording = read_recording(path, _MARGIN_S)
    power = without_tone(frames(recording.samples, recording.rate))
    word = find_word(power)
    if word is None:
        return None
    return Spoken(power, word, max(0, round((frame_time(word.start) - _MARGIN_S) * 1000)))


class FileListener:
    def __init__(self, model: Path, language: str, takes_folder: Path | None) -> None:
        self._embedder = Embedder(model)
        prototypes, voice = read_prototypes(), Voice()
        if takes_folder:
            voice = voice_from_takes(prototypes, _takes_in(takes_folder, self._embedder))
        self._voiceprint = Voiceprint(prototypes, voice, language)
        if not self._voiceprint.numbers:
            raise BadInput(
                _(
                    "The numbers of the language {code} are not known. "
                    "Give takes of them with --enrol DIR, or choose --lang among: {codes}."
                ).format(code=language, codes=", ".join(prototypes.numbers))
            )
        self.missing = [number for number in NUMBERS if number not in self._voiceprint.numbers]

    def number(self, spoken: Spoken, highest: int) -> int | None:
        embedding = self._embedder.embed(spoken.power, spoken.word)
        return self._voiceprint.match(embedding).number(highest)


def _takes_in(folder: Path, embedder: Embedder) -> Takes:
    try:
        paths = sorted(folder.iterdir())
    except OSError as error:
        raise BadInput(
            _("Cannot read {path}: {cause}. Check the name.").format(
                path=folder, cause=error.strerror
            )
        ) from error
    takes: Takes = {}
    for path in paths:
        if named := _TAKE.fullmatch(path.name.strip()):
            spoken = word_in(path)
            if spoken is None:
                raise BadInput(
                    _("No word can be heard in {path}. Record it again or remove it.").format(
                        path=path
                    )
                )
            take = embedder.embed_take(spoken.power, spoken.word)
            takes.setdefault(int(named[1]), []).append(take)
    if len(takes) < 2:
        raise BadInput(
            _(
                "{path} must hold takes of at least two numbers, and preferably of 0 to 9: "
                "WAV or FLAC files whose names start with the digit and _, such as 3_first.wav."
            ).format(path=folder)
        )
    return takes

"""Reads a WAV or FLAC file."""

from pathlib import Path

import numpy as np
import soundfile

from doigt.errors import BadInput
from doigt.files.refusals import unreadable
from doigt.language import _
from doigt.voice.spectrum import Floats

_LONGEST_S = 30
_RATES = range(8_000, 192_001)
_MOST_CHANNELS = 8
# Recorders that write to a pipe put a size at least this large in the header.
_STREAMED_SIZE = 0x7FFF_0000
_UNKNOWN_LENGTH = 2**63 - 1


def read_audio(path: Path) -> tuple[Floats, int]:
    """The samples of its loudest channel, with full scale at 1, and their rate."""
    try:
        if problem := _problem_with(path):
            raise BadInput(problem)
        channels, rate = soundfile.read(path, dtype="float32", always_2d=True)
    except OSError as error:
        raise unreadable(path, error) from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a name ending in .raw
        problem = _("{path} is damaged or is not a recording. Save it again as WAV or FLAC.")
        raise BadInput(problem.format(path=path)) from error
    if not len(channels):
        return channels.ravel(), rate
    # A file of floats can hold anything. Averaging would cancel two channels wired out of phase.
    for channel in channels.T:
        np.nan_to_num(channel, copy=False).clip(-32768, 32768, out=channel)
    samples = max(channels.T, key=np.var)
    return samples - samples.mean(), rate


def _problem_with(path: Path) -> str | None:
    """Why the file is refused, going by its header alone so that a huge one is not read."""
    with path.open("rb") as file:
        header = file.read(8)
    if not header:
        return _("{path} is empty. Record it again.").format(path=path)
    info = soundfile.info(path)
    if info.samplerate not in _RATES or info.channels > _MOST_CHANNELS:
        return _(
            "{path} has {channels} channels at {rate} Hz. "
            "Save it as mono or stereo, at 8000 to 192000 Hz."
        ).format(path=path, channels=info.channels, rate=info.samplerate)
    if info.frames == _UNKNOWN_LENGTH:
        problem = _("{path} does not state its length. Save it again as WAV or FLAC.")
        return problem.format(path=path)
    if info.duration > _LONGEST_S:
        problem = _("{path} lasts more than {limit} s. Cut it down to the one word.")
        return problem.format(path=path, limit=_LONGEST_S)
    # The start of one number can sound like another, so half a file is never judged.
    promised = int.from_bytes(header[4:], "little")
    if header.startswith(b"RIFF") and path.stat().st_size < promised < _STREAMED_SIZE:
        return _("{path} is cut short. Copy or record it again.").format(path=path)
    return None

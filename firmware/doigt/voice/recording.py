"""Reads a WAV or FLAC file."""

from dataclasses import dataclass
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
_UNKNOWN_LENGTH = 2**63 - 1
# Recorders that write to a pipe put a size at least this large in the header.
_STREAMED_SIZE = 0x7FFF_0000


@dataclass(frozen=True)
class Recording:
    """One channel, with full scale at 1."""

    samples: Floats
    rate: int


def read_recording(path: Path) -> Recording:
    try:
        with path.open("rb") as file:
            header = file.read(8)
        if not header:
            raise BadInput(_("{path} is empty. Record it again.").format(path=path))
        with soundfile.SoundFile(path) as sound:
            _check_limits(path, sound)
            rate = sound.samplerate
            channels = sound.read(dtype="float32", always_2d=True)
    except OSError as error:
        raise unreadable(path, error) from error
    except (soundfile.SoundFileError, TypeError) as error:  # TypeError: a name ending in .raw.
        raise BadInput(
            _("{path} is damaged or is not a recording. Save it again as WAV or FLAC.").format(
                path=path
            )
        ) from error
    # The start of one number can sound like another, so half a file is never judged.
    promised = int.from_bytes(header[4:], "little")
    if header.startswith(b"RIFF") and path.stat().st_size < promised < _STREAMED_SIZE:
        raise BadInput(_("{path} is cut short. Copy or record it again.").format(path=path))
    return Recording(_one_channel(channels), rate)


def _check_limits(path: Path, sound: soundfile.SoundFile) -> None:
    if sound.samplerate not in _RATES or sound.channels > _MOST_CHANNELS:
        raise BadInput(
            _(
                "{path} has {channels} channels at {rate} Hz. "
                "Save it as mono or stereo, at 8000 to 192000 Hz."
            ).format(path=path, channels=sound.channels, rate=sound.samplerate)
        )
    if sound.frames == _UNKNOWN_LENGTH:
        raise BadInput(
            _("{path} does not state its length. Save it again as WAV or FLAC.").format(path=path)
        )
    if sound.frames > _LONGEST_S * sound.samplerate:
        raise BadInput(
            _("{path} lasts more than {limit} s. Cut it down to the one word.").format(
                path=path, limit=_LONGEST_S
            )
        )


def _one_channel(channels: Floats) -> Floats:
    """The loudest: an average would cancel a pair wired out of phase."""
    if not len(channels):
        return np.zeros(0, np.float32)
    channels = np.nan_to_num(channels).clip(-32768, 32768)
    channels = channels - channels.mean(axis=0)
    return np.ascontiguousarray(channels[:, channels.std(axis=0).argmax()])

"""Reads a WAV or FLAC file."""

from collections.abc import Iterator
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
_BLOCK = 32_768
_UNKNOWN_LENGTH = 2**63 - 1
# Recorders that write to a pipe put a size at least this large in the header.
_STREAMED_SIZE = 0x7FFF_0000


@dataclass(frozen=True)
class Recording:
    """One channel, with full scale at 1."""

    samples: Floats
    rate: int


def read_recording(path: Path, margin_s: float = 0.0) -> Recording:
    """With this much silence added at each end."""
    try:
        with path.open("rb") as file:
            header = file.read(8)
        if not header:
            raise BadInput(_("{path} is empty. Record it again.").format(path=path))
        with soundfile.SoundFile(path) as sound:
            _check_limits(path, sound)
            rate = sound.samplerate
            samples = _loudest_channel(sound, round(margin_s * rate))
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
    return Recording(samples, rate)


def resample(samples: Floats, rate: float, to: float) -> Floats:
    if rate == to or not len(samples):
        return samples
    # The silence added keeps the end of the recording from wrapping round to its start.
    length = len(samples) + round(rate / 10)
    resampled = np.fft.irfft(np.fft.rfft(samples, length), round(length * to / rate)) * (to / rate)
    return np.asarray(resampled[: round(len(samples) * to / rate)], np.float32)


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


def _loudest_channel(sound: soundfile.SoundFile, margin: int) -> Floats:
    """An average would cancel a pair wired out of phase. Only that channel is ever held whole."""
    length, (sums, squares) = 0, np.zeros((2, sound.channels))
    for block in _blocks(sound):
        length += len(block)
        sums += block.sum(axis=0)
        squares += (block**2).sum(axis=0)
    means = sums / max(1, length)
    loudest = (squares - sums * means).argmax()
    samples, at = np.zeros(length + 2 * margin, np.float32), margin
    # Opened again, since some codings cannot go back to their start.
    with soundfile.SoundFile(sound.name) as again:
        for block in _blocks(again):
            samples[at : at + len(block)] = block[:, loudest] - means[loudest]
            at += len(block)
    return samples


def _blocks(sound: soundfile.SoundFile) -> Iterator[Floats]:
    while len(block := sound.read(_BLOCK, always_2d=True)):
        yield np.nan_to_num(block).clip(-32768, 32768)

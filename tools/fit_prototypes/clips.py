"""What the fit hears: recordings, espeak-ng's numbers, and noises that are no word."""

import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from doigt.errors import BadInput
from doigt.voice.audio_file import read_audio
from doigt.voice.prototypes import NUMBERS
from doigt.voice.spectrum import Floats

RATE = 16_000

_ESPEAK_VOICES = ("m1", "m2", "m3", "m4", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "Annie")
DIGITS = {str(number): number for number in NUMBERS}


@dataclass(frozen=True)
class Clip:
    language: str
    word: str  # a digit, for a number
    speaker: str
    take: str
    samples: Floats = field(compare=False, repr=False)
    synthetic: bool = False

    @property
    def number(self) -> int | None:
        return DIGITS.get(self.word)


def gather_clips(folders: list[Path], espeak: bool) -> list[Clip]:
    clips = [clip for folder in folders for clip in read_clips(folder)]
    if {clip.number is None for clip in clips} != {True, False}:
        raise BadInput("Give recordings of the numbers, and of words that are not numbers.")
    for language in sorted({clip.language for clip in clips if clip.number is not None}):
        if missing := DIGITS.keys() - {clip.word for clip in clips if clip.language == language}:
            raise BadInput(f"There is no recording of {', '.join(sorted(missing))} in {language}.")
        if espeak:
            clips += espeak_numbers(language)
    return [*clips, *noises()]


def resample(samples: Floats, rate: float, to: float) -> Floats:
    if rate == to or not len(samples):
        return samples
    # The silence added keeps the end of the recording from wrapping round to its start.
    length = len(samples) + round(rate / 10)
    resampled = np.fft.irfft(np.fft.rfft(samples, length), round(length * to / rate)) * (to / rate)
    return np.asarray(resampled[: round(len(samples) * to / rate)], np.float32)


def read_samples(path: Path) -> Floats:
    return resample(*read_audio(path), RATE)


def read_clips(folder: Path) -> Iterator[Clip]:
    """A folder is named for its language, as in `fr` or `fr-other`."""
    language = folder.resolve().name.partition("-")[0]
    for path in sorted(folder.iterdir()):
        if path.suffix.lower() in (".wav", ".flac") and not path.name.startswith("."):
            if path.stem.count("_") < 2:
                raise BadInput(f"{path} must be named WORD_SPEAKER_TAKE, such as 3_ana_0.wav.")
            if not (samples := read_samples(path)).any():
                raise BadInput(f"{path} is silent. Record it again or remove it.")
            word, speaker, take = path.stem.rsplit("_", 2)
            yield Clip(language, word, speaker, take, samples)


def espeak_numbers(language: str) -> Iterator[Clip]:
    """They help a language that has few real voices, and are no good alone."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "number.wav")
        for voice, digit in product(_ESPEAK_VOICES, DIGITS):
            command = ["espeak-ng", "-v", f"{language}+{voice}", "-s150", "-w", str(path), digit]
            subprocess.run(command, check=True)
            yield Clip(language, digit, "espeak", voice, read_samples(path), synthetic=True)


def noises() -> Iterator[Clip]:
    """Hiss, rustle, rumble, knocks and beeps."""
    rng = np.random.default_rng(0)
    time = np.arange(RATE // 3) / RATE
    hz = np.fft.rfftfreq(len(time), 1 / RATE)
    for slope, decay_s in product((0, 0.5, 1, 1.5), (0.02, 0.05, 0.15, 10)):
        noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(len(time))) * (hz + 60) ** -slope)
        fading = noise * np.exp(-time[: len(noise)] / decay_s)
        yield Clip("", f"noise {slope} {decay_s}", "", "", fading, synthetic=True)
    for pitch, decay_s in product((150, 300, 500, 800), (0.05, 10)):
        beep = np.sin(2 * np.pi * pitch * time) * np.exp(-time / decay_s)
        yield Clip("", f"beep {pitch} {decay_s}", "", "", beep, synthetic=True)

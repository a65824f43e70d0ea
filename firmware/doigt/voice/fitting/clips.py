"""What the fit hears: recordings, espeak-ng's numbers, and noises that are no word."""

import subprocess
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from doigt.errors import BadInput
from doigt.files.refusals import unreadable
from doigt.voice.prototypes import NUMBERS
from doigt.voice.recording import read_recording, resample
from doigt.voice.spectrum import Floats

RATE = 16_000

# How many calls are simulated from the clips.
_CALLS_A_NUMBER = 300  # in each language
_CALLS_AN_OTHER_WORD = 4
_CALLS_A_SYNTHETIC_WORD = 2

_ESPEAK_VOICES = ("m1", "m2", "m3", "m4", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2", "Annie")
_DIGITS = {str(number): number for number in NUMBERS}


@dataclass(frozen=True, eq=False)
class Clip:
    language: str
    word: str  # a digit, for a number
    speaker: str
    samples: Floats
    synthetic: bool = False

    @property
    def number(self) -> int | None:
        return _DIGITS.get(self.word)


def read_samples(path: Path) -> Floats:
    recording = read_recording(path)
    return resample(recording.samples, recording.rate, RATE)


def read_clips(folder: Path) -> list[Clip]:
    """A folder is named for its language, as in `fr` or `fr-other`."""
    language = folder.resolve().name.partition("-")[0]
    try:
        paths = sorted(p for p in folder.iterdir() if p.suffix.lower() in (".wav", ".flac"))
    except OSError as error:
        raise unreadable(folder, error) from error
    clips = []
    for path in (path for path in paths if not path.name.startswith(".")):
        if path.stem.count("_") < 2:
            raise BadInput(f"{path} must be named WORD_SPEAKER_TAKE, such as 3_ana_0.wav.")
        word, speaker, _take = path.stem.rsplit("_", 2)
        if not (samples := read_samples(path)).any():
            raise BadInput(f"{path} is silent. Record it again or remove it.")
        clips.append(Clip(language, word, speaker, samples))
    return clips


def espeak_numbers(language: str) -> Iterator[Clip]:
    """They help a language that has few real voices, and are no good alone."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "number.wav")
        for voice, digit in product(_ESPEAK_VOICES, _DIGITS):
            command = ["espeak-ng", "-v", f"{language}+{voice}", "-s150", "-w", str(path), digit]
            try:
                subprocess.run(command, check=True, capture_output=True)
            except (OSError, subprocess.CalledProcessError) as error:
                advice = "Install it, or leave out --espeak."
                raise BadInput(f"espeak-ng did not speak {language}. {advice}") from error
            yield Clip(language, digit, f"espeak-{voice}", read_samples(path), synthetic=True)


def noises() -> Iterator[Clip]:
    """Hiss, rustle, rumble, knocks and beeps."""
    rng = np.random.default_rng(0)
    time = np.arange(RATE // 3) / RATE
    hz = np.fft.rfftfreq(len(time), 1 / RATE)
    for slope, decay_s in product((0, 0.5, 1, 1.5), (0.02, 0.05, 0.15, 10)):
        noise = np.fft.irfft(np.fft.rfft(rng.standard_normal(len(time))) * (hz + 60) ** -slope)
        fading = noise * np.exp(-time[: len(noise)] / decay_s)
        yield Clip("", f"noise {slope} {decay_s}", "noise", fading, synthetic=True)
    for pitch, decay_s in product((150, 300, 500, 800), (0.05, 10)):
        beep = np.sin(2 * np.pi * pitch * time) * np.exp(-time / decay_s)
        yield Clip("", f"beep {pitch} {decay_s}", "noise", beep, synthetic=True)


def calls_from(clips: Sequence[Clip]) -> list[int]:
    """How many calls to simulate from each. A speaker's further takes count for less."""
    takes = Counter((clip.language, clip.word, clip.speaker) for clip in clips)
    shares = [takes[clip.language, clip.word, clip.speaker] ** -0.5 for clip in clips]
    totals: dict[tuple[str, str], float] = {}
    for clip, share in zip(clips, shares, strict=True):
        if not clip.synthetic:
            totals[clip.language, clip.word] = totals.get((clip.language, clip.word), 0) + share

    def calls(clip: Clip, share: float) -> int:
        if clip.number is None:
            return _CALLS_AN_OTHER_WORD
        if clip.synthetic:
            return _CALLS_A_SYNTHETIC_WORD
        return max(1, round(_CALLS_A_NUMBER * share / totals[clip.language, clip.word]))

    return list(map(calls, clips, shares))

"""The programs that turn sentences into WAV files: Piper where it is installed, and espeak-ng."""

import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from doigt.language import Language, languages
from doigt.language.registry import BUILT_IN, SOURCE_LANGUAGE, code_of

_ESPEAK_OPTIONS = ("-s", "165", "-z", "-b", "1")  # words a minute; no final pause; UTF-8
_PROBE_SECONDS = 5
_PIPER_BATCH = 40  # loading its model takes longer than many sentences


class Synthesiser(NamedTuple):
    """Reads sentences a line each, and writes a file for each, numbered in that order."""

    voice: str  # names its recordings in the cache
    arguments: tuple[str, ...]  # all but the last, which is `output` inside an empty folder
    output: str
    batch: int


def find_synthesisers(language: Language, piper_voices: Path) -> list[Synthesiser]:
    """Those that are installed for this language, the best first."""
    found = []
    piper = shutil.which("piper") or shutil.which("piper", path=Path(sys.executable).parent)
    models = piper_voices.glob("*.onnx")
    model = min((m for m in models if code_of(m.stem).startswith(f"{language}-")), default=None)
    if piper and model:
        command = (piper, "--model", str(model), "--output_dir")
        found.append(Synthesiser(f"piper-tts {model.stem}", command, ".", _PIPER_BATCH))
    if espeak := shutil.which("espeak-ng"):
        options = ("-v", _espeak_voice(espeak, language), *_ESPEAK_OPTIONS)
        voice = " ".join(("espeak-ng", *options))
        found.append(Synthesiser(voice, (espeak, *options, "--stdin", "-w"), "said.wav", 1))
    return found


def _espeak_voice(espeak: str, language: Language) -> str:
    """The language's own, or that of its main variety, or else the English one."""
    if language in BUILT_IN:
        return languages()[language].voice
    for voice in dict.fromkeys((language, language.partition("-")[0])):
        with suppress(OSError, subprocess.SubprocessError):
            command = (espeak, "-q", "-v", voice, " ")
            subprocess.run(command, capture_output=True, check=True, timeout=_PROBE_SECONDS)
            return voice
    return languages()[SOURCE_LANGUAGE].voice

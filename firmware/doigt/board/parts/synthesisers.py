"""The programs that turn sentences into WAV files: Piper where it is installed, and espeak-ng."""

import shutil
import sys
from pathlib import Path
from typing import NamedTuple

from doigt.language import Language, languages

_ESPEAK_WORDS_A_MINUTE = "165"
_PIPER_BATCH = 40  # loading its model takes longer than many sentences


class Synthesiser(NamedTuple):
    """Reads sentences a line each, and writes a file for each whose names sort in that order."""

    voice: str  # names its recordings in the cache
    arguments: tuple[str, ...]  # all but the last, which is `output` inside an empty folder
    output: str
    batch: int


def find_synthesisers(language: Language, piper_voices: Path) -> list[Synthesiser]:
    """The best first."""
    found = []
    piper = shutil.which("piper") or shutil.which("piper", path=Path(sys.executable).parent)
    model = min(piper_voices.glob(f"{language}_*.onnx"), default=None)
    if piper and model:
        command = (piper, "--model", str(model), "--output_dir")
        found.append(Synthesiser(f"piper {model.stem}", command, ".", _PIPER_BATCH))
    if espeak := shutil.which("espeak-ng"):
        options = ("-v", languages()[language].voice, "-s", _ESPEAK_WORDS_A_MINUTE, "-z", "-b", "1")
        voice = " ".join(("espeak-ng", *options))
        found.append(Synthesiser(voice, (espeak, *options, "--stdin", "-w"), "said.wav", 1))
    return found

import shutil
import subprocess
from importlib.util import find_spec

import pytest

from tests.voice.fixtures import home_with_model, speech_model  # noqa: F401

if not find_spec("safetensors"):
    collect_ignore_glob = ["test_*.py"]


@pytest.fixture(scope="session")
def synthetic(tmp_path_factory):
    """`synthetic(3)` is a WAV file of espeak-ng saying it. Good for plumbing, never for figures."""
    if not shutil.which("espeak-ng"):
        pytest.skip("espeak-ng is not installed")
    folder = tmp_path_factory.mktemp("espeak")

    def say(word, take=0, voice="en"):
        path = folder / f"{word}_{voice}_{take}.wav"
        if not path.exists():
            manner = ["-s", str(175 + 8 * take), "-p", str(45 + 3 * take), "-a", "60"]
            subprocess.run(["espeak-ng", "-v", voice, *manner, "-w", path, str(word)], check=True)
        return path

    return say

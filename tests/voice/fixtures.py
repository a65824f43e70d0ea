"""The real speech model, downloaded once into the user's cache, for tests and benchmarks."""

from importlib.util import find_spec

import pytest
from platformdirs import user_cache_path

from doigt.voice.model import fetch_model, model_folder_in

_CACHE = user_cache_path("doigt-tests", appauthor=False)


def cached_model():
    from filelock import FileLock

    _CACHE.mkdir(parents=True, exist_ok=True)
    with FileLock(_CACHE / "lock"):  # Several test processes may want it at once.
        return fetch_model(model_folder_in(_CACHE))


@pytest.fixture(scope="session")
def speech_model():
    """The folder that holds it."""
    if not find_spec("huggingface_hub"):
        pytest.skip("the voice extra is not installed")
    return cached_model().parent


@pytest.fixture
def home_with_model(home, speech_model):
    home.mkdir(exist_ok=True)
    model_folder_in(home).symlink_to(speech_model)
    return home

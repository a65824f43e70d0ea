"""Where settings, calibration and games live."""

import os
from pathlib import Path

HOME_VARIABLE = "DOIGT_HOME"


def home() -> Path:
    """The folder may not exist yet."""
    if chosen := os.environ.get(HOME_VARIABLE):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("doigt", appauthor=False)

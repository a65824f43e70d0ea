"""Gathers the settings. This is on the start-up path: the readers load only if there is a file."""

import os
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from doigt.errors import BadInput
from doigt.files.settings import Settings, calibration_path, settings_path


def load_settings(home: Path, calibrated: bool = True) -> Settings:
    """Raises BadInput. `calibrated=False` leaves the calibration out, so as to make a new one."""
    settings = Settings()
    if os.path.lexists(settings_path(home)):
        from doigt.files.settings_file import settings_in
        from doigt.files.toml_reader import read_toml

        settings = settings_in(read_toml(settings_path(home)), home)
    return _calibrated(settings, home) if calibrated else settings


def safe_settings(home: Path, calibrated: bool = True) -> Settings:
    """The settings without whatever is wrong in the files, for a table that must go on."""
    try:
        settings = load_settings(home, calibrated=False)
    except BadInput:
        from doigt.files.settings_salvage import salvaged_settings

        settings = salvaged_settings(home)
    with suppress(BadInput):
        return _calibrated(settings, home) if calibrated else settings
    return settings


def _calibrated(settings: Settings, home: Path) -> Settings:
    if os.path.lexists(calibration_path(home)):
        from doigt.files.calibration import load_calibration

        if calibration := load_calibration(home):
            return replace(settings, wiring=calibration.applied_to(settings))
    return settings

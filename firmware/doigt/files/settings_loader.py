"""Gathers the settings. This is on the start-up path: the readers load only if there is a file."""

import os
from pathlib import Path

from msgspec.structs import replace

from doigt.files.settings import Settings, calibration_path, settings_path


def load_settings(home: Path, calibrated: bool = True) -> Settings:
    """Raises BadInput. `calibrated=False` leaves the calibration out, so as to make a new one."""
    settings = Settings()
    if os.path.lexists(settings_path(home)):
        from doigt.files.settings_file import settings_in
        from doigt.files.toml_reader import read_toml

        settings = settings_in(read_toml(settings_path(home)), home)
    if calibrated and os.path.lexists(calibration_path(home)):
        from doigt.files.calibration import load_calibration

        if calibration := load_calibration(home):
            settings = replace(settings, wired=calibration.applied_to(settings))
    return settings

"""Forgets everyone who has played, for a table that is lent or passed on."""

import os
from collections.abc import Iterator
from pathlib import Path

from doigt.app.log import LOG_FILE
from doigt.board.parts.speech import cache_folders
from doigt.errors import BadInput, DeviceError
from doigt.files.atomic import sync_folder
from doigt.files.lock import FileLock
from doigt.files.settings import settings_path
from doigt.files.settings_edit import set_options
from doigt.files.settings_loader import load_settings
from doigt.language import _
from doigt.store.location import lock_path
from doigt.table.options import CHOICES

# In doigt's folder. The hidden .part files are drafts that a power cut has left behind.
_PERSONAL_FILES = (
    "games.sqlite3*",
    "games-damaged-*.sqlite3*",
    "games-newer-*.sqlite3*",
    ".games.sqlite3.part*",
    "settings-unread-*.toml",
    ".settings.toml.*.part",
    "voices/*.json",
    "voices/.*.part",
    "traces/doubted-*.csv",
    "traces/disputed-*.csv",
    "traces/.*.part",
    f"{LOG_FILE}.*",
)
_PERSONAL_OPTIONS = ("names", "wide")


def forget_everyone(home: Path) -> None:
    """Deletes all that it can. Raises DeviceError if anything is left, or a table is playing."""
    try:
        with FileLock(lock_path(home), _still_playing):
            left = [*_delete_files(home), *_clear_settings(home)]
    except OSError as error:
        left = [f"{home} ({error.strerror})"]
    if left:
        message = _("Not everything could be forgotten. Mend this, and try again: {left}")
        raise DeviceError(message.format(left=" ".join(left[:3])))


def _delete_files(home: Path) -> Iterator[str]:
    """Yields each file that could not be deleted, with the cause."""
    paths = [path for pattern in _PERSONAL_FILES for path in home.glob(pattern)]
    paths += [path for cache in cache_folders(home) for path in cache.rglob("*.wav")]
    paths += home.glob(LOG_FILE)
    for path in paths:
        try:
            if path.name == LOG_FILE:
                os.truncate(path, 0)  # this process may have it open
            else:
                path.unlink(missing_ok=True)
        except OSError as error:
            yield f"{path} ({error.strerror})."
    for folder in {path.parent for path in paths}:
        sync_folder(folder)


def _clear_settings(home: Path) -> Iterator[str]:
    try:
        choices = load_settings(home, calibrated=False).choices
        if personal := {CHOICES[name].key: () for name in _PERSONAL_OPTIONS if choices.get(name)}:
            set_options(home, personal)
    except BadInput as error:
        yield str(error)
    except OSError as error:
        yield f"{settings_path(home)} ({error.strerror})."


def _still_playing() -> str:
    return _(
        "The table is running. Choose “Forget everyone” in its page, under History, or stop it "
        "first; if it is the service: `sudo systemctl stop doigt`."
    )

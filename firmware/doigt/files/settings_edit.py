"""Changes options in a user's settings file, and nothing else in it."""

import errno
import os
import stat
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import tomlkit

from doigt.errors import BadInput
from doigt.files.atomic import set_aside, write_atomically
from doigt.files.settings import settings_path
from doigt.files.settings_file import VERSION, settings_in
from doigt.files.text import read_text
from doigt.files.toml_reader import as_written, parse_toml
from doigt.files.toml_syntax import tidied


def set_options(home: Path, options: Mapping[str, object]) -> None:
    """Sets each key, such as `volume` or `parts.leds`. None removes the key.

    Raises OSError, or BadInput for a file that has a mistake.
    """
    path = settings_path(home)
    text = read_text(path) if os.path.lexists(path) else f"version = {VERSION}\n"
    settings_in(parse_toml(text, str(path)), home)
    if path.exists() and not path.stat().st_mode & stat.S_IWUSR:
        # Renaming over it would succeed, though its owner made it read-only.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    edited = _edited(text, options)
    settings_in(parse_toml(edited, str(path)), home)
    write_atomically(path, edited.replace("\n", "\r\n" if "\r\n" in text else "\n").encode())


def set_aside_if_ruined(home: Path) -> None:
    """Settings that are not even text cannot be edited, so they start afresh. Raises OSError."""
    try:
        read_text(path := settings_path(home))
    except BadInput:
        if path.is_file() and os.access(path, os.R_OK):
            set_aside(path)


def _edited(text: str, options: Mapping[str, object]) -> str:
    document = tomlkit.parse(tidied(text, keep_case=True))  # tomlkit refuses curly quotes
    for path, value in options.items():
        *tables, key = path.split(".")
        holder: Any = document
        for table in tables:
            holder = holder.setdefault(as_written(table, holder) or table, tomlkit.table())
        if value is None:
            holder.pop(as_written(key, holder) or key, None)
        else:
            holder[as_written(key, holder) or key] = value
    return document.as_string()

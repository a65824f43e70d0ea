"""Changes options in a user's settings file, and nothing else in it."""

import errno
import os
import stat
from collections.abc import Mapping
from difflib import SequenceMatcher
from pathlib import Path

import tomlkit

from doigt.errors import BadInput
from doigt.files.atomic import set_aside, write_atomically
from doigt.files.settings import settings_path
from doigt.files.settings_file import VERSION, settings_in
from doigt.files.toml_reader import folded, parse_toml, read_text
from doigt.files.toml_syntax import lines_of, tidied


def set_options(home: Path, options: Mapping[str, str | int | tuple[str, ...]]) -> None:
    """Raises OSError, or BadInput rather than touch a file that it does not understand."""
    path = settings_path(home)
    text, encoding = f"version = {VERSION}\n", "utf-8"
    if os.path.lexists(path):
        text, encoding = read_text(path)
        settings_in(parse_toml(text, str(path)), home)
        if not path.stat().st_mode & stat.S_IWUSR:  # renaming over it would get round this
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    text = mark + _edited(text.removeprefix(mark).rstrip("\x1a"), options)
    settings_in(parse_toml(text, str(path)), home)
    write_atomically(path, text.encode(encoding))


def set_aside_if_ruined(home: Path) -> None:
    """Settings that are no longer text cannot be mended, only begun again. Raises OSError."""
    try:
        read_text(path := settings_path(home))
    except BadInput:
        if path.is_file() and os.access(path, os.R_OK):
            set_aside(path)


def _edited(text: str, options: Mapping[str, str | int | tuple[str, ...]]) -> str:
    """tomlkit refuses much that we forgive: it edits a tidy copy, whose changes are copied back."""
    tidy = tidied(text, keep_style=True)
    document = tomlkit.parse(tidy)
    spelling = {folded(key): key for key in document}
    for key, value in options.items():
        document[spelling.get(key, key)] = item = tomlkit.item(value)
        if key not in spelling:
            item.trivia.indent = ""
    lines, edited = lines_of(text), lines_of(document.as_string())
    newline = next((end for end in ("\r\n", "\r") if end in text), "\n")
    changes = SequenceMatcher(None, lines_of(tidy), edited, autojunk=False).get_opcodes()
    for change, start, end, first, last in reversed(changes):
        while change == "insert" and start and not lines[start - 1].partition("#")[0].strip():
            start = end = start - 1  # above the comments that introduce a table
        if change != "equal":
            lines[start:end] = [x.replace("\n", newline) for x in edited[first:last] if x != "\n"]
    return "".join(lines)

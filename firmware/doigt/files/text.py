"""Reads the text files that people write, however their editor saved them."""

import os
import stat
from pathlib import Path

from doigt.files.refusals import refusal, unreadable
from doigt.language import _
from doigt.text import decoded

LARGEST_FILE = 1_000_000


def read_text(path: Path) -> str:
    """Raises BadInput."""
    text = decoded(_content(path))
    if text is None:
        raise refusal(path, None, _("this is not a text file. Save it as plain text, in UTF-8."))
    return text


def _content(path: Path) -> bytes:
    try:
        mode = os.stat(path).st_mode
        if stat.S_ISDIR(mode):
            raise IsADirectoryError
        if not (stat.S_ISREG(mode) or stat.S_ISFIFO(mode)):
            raise refusal(path, None, _("this is a device. Give the name of a file."))
        with open(path, "rb", opener=_open_at_once) as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(content) > LARGEST_FILE:
        raise refusal(path, None, _("this file is too large. The limit is 1 MB."))
    return content


def _open_at_once(path: str, flags: int) -> int:
    """A pipe that nobody writes to would otherwise never open."""
    if not hasattr(os, "O_NONBLOCK"):
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor

"""Reads the text files that people write, however their editor saved them."""

import os
import stat
from math import inf
from pathlib import Path

from doigt.errors import BadInput
from doigt.files.refusals import refusal, unreadable
from doigt.language import _

LARGEST_FILE = 1_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_WITH_ZEROS = ["utf_16", "utf_32", "utf_16_le", "utf_16_be"]


def decoded(content: bytes) -> str | None:
    """Without its byte order mark. None if it is not text."""
    from charset_normalizer import from_bytes

    encodings = _WITH_ZEROS if 0 in content else _ENCODINGS
    matches = from_bytes(content, cp_isolation=encodings, threshold=inf)
    # The library's own favourite can be cp1252 for sound UTF-8, which is what we write.
    best = min(matches, key=lambda match: match.encoding != "utf_8", default=None)
    return None if best is None or "\0" in str(best) else str(best)


def read_text(path: Path) -> str:
    """Raises BadInput."""
    text = decoded(_content(path))
    if text is None:
        raise refusal(path, None, _("this is not a text file. Save it as plain text, in UTF-8."))
    return text


def too_large(name: object) -> BadInput:
    return refusal(name, None, _("this file is too large. The limit is 1 MB."))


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
        raise too_large(path)
    return content


def _open_at_once(path: str, flags: int) -> int:
    """A pipe that nobody writes to would otherwise never open."""
    if not hasattr(os, "O_NONBLOCK"):
        return os.open(path, flags)
    descriptor = os.open(path, flags | os.O_NONBLOCK)
    os.set_blocking(descriptor, True)
    return descriptor

"""Reads the text files that people write, however their editor saved them."""

from pathlib import Path

from doigt.files.refusals import refusal, unreadable
from doigt.language import _
from doigt.text import decoded

LARGEST_FILE = 1_000_000


def read_text(path: Path) -> str:
    """Raises BadInput."""
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_FILE + 1)
    except (OSError, ValueError) as error:
        raise unreadable(path, error) from None
    if len(content) > LARGEST_FILE:
        raise refusal(path, None, _("this file is too large. The limit is 1 MB."))
    if (text := decoded(content)) is None:
        raise refusal(path, None, _("this is not a text file. Save it as plain text, in UTF-8."))
    return text

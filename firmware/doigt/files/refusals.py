"""Errors about a user's file, which name the place before the cause."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from doigt.errors import BadInput, DeviceError
from doigt.language import _
from doigt.text import folded, printable

_LONGEST_QUOTE = 60


class Refusal(BadInput):
    line: int | None = None


def at_line(file: object, line: int | None) -> str:
    return _("{file}, line {line}").format(file=file, line=line) if line else str(file)


def refusal(file: object, line: int | None, cause: str) -> Refusal:
    error = Refusal(_("{place}: {cause}").format(place=at_line(file, line), cause=cause))
    error.line = line
    return error


def unreadable(file: object, error: OSError | ValueError) -> BadInput:
    """The error for a file that cannot be opened. A ValueError means an impossible name."""
    if isinstance(error, FileNotFoundError | NotADirectoryError | ValueError):
        return refusal(file, None, _("there is no such file. Check its name and folder."))
    if isinstance(error, IsADirectoryError):
        return refusal(file, None, _("this is a folder. Give the name of a file."))
    cause = _("it cannot be read ({error}). Check its permissions.")
    return refusal(file, None, cause.format(error=error.strerror))


@contextmanager
def writing(path: object) -> Iterator[None]:
    """Puts a failure to write one of doigt's own files into words."""
    try:
        yield
    except OSError as error:
        cause = _(
            "{path} cannot be written ({error}). Check that the disk has room and is writable."
        )
        raise DeviceError(cause.format(path=path, error=error.strerror)) from error


@contextmanager
def writing_where_asked(path: object) -> Iterator[None]:
    """Puts a failure to write a file that the user has named into words."""
    try:
        yield
    except OSError as error:
        cause = _("{path} cannot be written ({error}). Choose another place.")
        raise BadInput(cause.format(path=path, error=error.strerror)) from error


def quoted(value: object) -> str:
    """A user's value, short and safe to print."""
    if isinstance(value, list | dict):
        return "[…]" if isinstance(value, list) else "{…}"
    text = str(value).lower() if isinstance(value, bool) else str(value)
    if len(text) > _LONGEST_QUOTE:
        text = text[:_LONGEST_QUOTE] + "…"
    return f'"{printable(text)}"' if isinstance(value, str) else text


def suggestion(word: str, words: Collection[str]) -> str:
    """A sentence to add to an error, if one of the words is close."""
    from difflib import get_close_matches

    by_fold = {folded(right): right for right in words}
    close = get_close_matches(folded(word[:_LONGEST_QUOTE]), by_fold, n=1)
    return " " + _("Did you mean {word}?").format(word=quoted(by_fold[close[0]])) if close else ""

"""Changes options in a user's settings file, and nothing else in it.

It goes line by line, because a TOML library would refuse much of what `text` forgives.
"""

import codecs
import errno
import json
import os
import re
import stat
from collections.abc import Mapping
from pathlib import Path

from doigt.files.atomic import write_atomically
from doigt.files.settings import settings_path
from doigt.files.settings_file import VERSION, read_settings, settings_in
from doigt.files.toml_reader import Node, parse_toml
from doigt.files.toml_syntax import line_of

_VALUE = re.compile(r"[^=]*=\s*([^#]*[^#\s])")
_LINE_ENDS = re.compile(r"(?<=\n)|(?<=\r)(?!\n)")


def set_options(home: Path, options: Mapping[str, str | int]) -> None:
    """Raises OSError, or BadInput rather than touch a file that it does not understand."""
    path = settings_path(home)
    text, encoding = f"version = {VERSION}\n", "utf-8"
    if os.path.lexists(path):
        read_settings(path)
        if not path.stat().st_mode & stat.S_IWUSR:  # renaming over it would get round this
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        text, encoding = _decoded(path.read_bytes())
    for key, value in options.items():
        text = _with(text, parse_toml(text, str(path)), key, json.dumps(value))
    settings_in(parse_toml(text, str(path)), home)
    write_atomically(path, text.encode(encoding))


def _decoded(content: bytes) -> tuple[str, str]:
    """With the encoding that gives the same bytes back."""
    if content.startswith(codecs.BOM_UTF16_BE):
        encodings = ["utf-16-be"]
    elif content.startswith(codecs.BOM_UTF16_LE):
        encodings = ["utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return content.decode(encoding), encoding
        except UnicodeError:
            continue
    raise OSError(errno.EILSEQ, os.strerror(errno.EILSEQ))


def _with(text: str, document: Node, key: str, value: str) -> str:
    mark = "\ufeff" if text.startswith("\ufeff") else ""
    lines = _LINE_ENDS.split(text.removeprefix(mark))
    numbers = {
        name: line_of(document.document.text, node.steps) or 0
        for name, node in document.entries().items()
        if not isinstance(node.value, dict)
    }
    if key in numbers and (old := _VALUE.match(lines[numbers[key] - 1])):
        lines[numbers[key] - 1] = old.string[: old.start(1)] + value + old.string[old.end(1) :]
    else:
        newline = "\r\n" if "\r\n" in text else "\n"
        after = max(numbers.values(), default=0)  # above every table
        if after and not lines[after - 1].endswith(("\n", "\r")):
            lines[after - 1] += newline
        lines.insert(after, f"{key} = {value}{newline}")
    return mark + "".join(lines)

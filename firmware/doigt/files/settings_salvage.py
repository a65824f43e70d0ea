"""What can safely be kept of settings that have a mistake. The file is never changed."""

import re
from pathlib import Path

from msgspec.structs import replace

from doigt.errors import BadInput
from doigt.files.refusals import Refusal
from doigt.files.settings import Settings, settings_path
from doigt.files.settings_file import CHOICE_KEYS, settings_in
from doigt.files.text import read_text
from doigt.files.toml_reader import parse_toml
from doigt.text import folded

# Each try reads the whole text again.
_MOST_TRIES, _LONGEST_TEXT = 40, 20_000
_BADLY_QUOTED = re.compile(r"""\s*(?P<key>[\w-]+)\s*=\s*["']?(?P<word>[\w./ -]+)["']?\s*(#.*)?""")
_NOT_ABOUT_WIRING = (*CHOICE_KEYS, "port", "sound_output", "deck")


def salvaged_settings(home: Path) -> Settings:
    """Each wrong line is left out, unless quotes are all that it lacks."""
    path = settings_path(home)
    try:
        text = read_text(path)
    except BadInput:
        return Settings()
    lines, left_out = re.split("\r\n?|\n", text), []
    for _try in range(_MOST_TRIES if len(text) <= _LONGEST_TEXT else 0):
        try:
            settings = settings_in(parse_toml("\n".join(lines), str(path)), home)
        except BadInput as error:
            if not (isinstance(error, Refusal) and error.line):
                break
            left_out += _repair_line(lines, error.line - 1)
        else:
            if all(folded(line.partition("=")[0]) in _NOT_ABOUT_WIRING for line in left_out):
                return settings
            # The lost line may have said that these pins have buttons, which would short them.
            return replace(settings, parts=replace(settings.parts, seat_leds=False))
    return Settings()


def _repair_line(lines: list[str], wrong: int) -> list[str]:
    """Quotes the line's value, or else takes the line out. Returns what it took out."""
    bare = _BADLY_QUOTED.fullmatch(lines[wrong].rstrip())
    if bare and lines[wrong].rstrip() != (quoted := f'{bare["key"]} = "{bare["word"]}"'):
        lines[wrong] = quoted
        return []
    end = wrong + 1
    if _is_heading(lines[wrong]):  # or its keys would be read as those of the table above
        end = next((n for n in range(end, len(lines)) if _is_heading(lines[n])), len(lines))
    taken, lines[wrong:end] = lines[wrong:end], []
    return taken


def _is_heading(line: str) -> bool:
    """Whether this is a table's heading, even one that has lost a bracket."""
    code = line.partition("#")[0]
    return "=" not in code and bool(re.match(r"\W*\[|\s*[^\W\d]\w*\s*\]", code))

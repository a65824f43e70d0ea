"""A part that fails: its traceback goes to the log, and a plain sentence to the players."""

import logging

from doigt.errors import DoigtError
from doigt.language import N_
from doigt.table.inputs import Tell

_BROKEN = N_("Play goes on without {part}: {error}")
_ABSENT = N_(
    "Play goes on without {part}: {error} If this table has no such part, "
    "turn it off in Set-up, or put `{key} = false` under [parts] in the settings."
)
_BUG = N_(
    "Play goes on without {part}, after a fault in the program ({error}). "
    "Start the table again to get it back. The details are in doigt's log."
)


def is_bug(error: Exception) -> bool:
    """As against a part that is missing or unplugged."""
    return not isinstance(error, DoigtError | OSError)


def part_failed(name: str, error: Exception, key: str | None = None) -> Tell:
    """`key` is the setting that turns off a part that could not be opened."""
    level = logging.ERROR if is_bug(error) else logging.WARNING
    logging.getLogger(__name__).log(level, "%s failed", name, exc_info=error)
    if is_bug(error):
        return Tell(_BUG, {"part": name, "error": type(error).__name__})
    values = {"part": name, "error": str(error) or type(error).__name__}
    return Tell(_ABSENT, {**values, "key": key}) if key else Tell(_BROKEN, values)

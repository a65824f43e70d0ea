"""Writes what players choose, by touch or in the page, into the settings."""

from pathlib import Path

from doigt.errors import BadInput
from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.table.events import Event
from doigt.table.inputs import Tell
from doigt.table.options import LONGEST_NAME, Options
from doigt.table.view import View

Value = str | int | tuple[str, ...]

_NOT_REMEMBERED = N_(
    "This choice will be forgotten at switch-off: the settings in {folder} cannot be changed "
    "({error})."
)


class Choices(Output):
    """Only a change is written. So flags, which set the options that a table starts with, are not.

    It waits for the disk: in real time, wrap it in `Threaded`.
    """

    name = N_("the remembering of choices")

    def __init__(self, home: Path, post: Post) -> None:
        self._home = home
        self._post = post
        self._options: Options | None = None
        self._unwritten: dict[str, Value] = {}
        self._changed = False
        self._warned = False

    def handle(self, event: Event, view: View) -> None:
        if view.trying:
            return
        if self._options and view.options != self._options:
            changes = dict(_keys(view.options).items() - _keys(self._options).items())
            if view.options.deaf and not self._options.deaf:
                changes.pop("calls", None)  # nobody chose that
            self._unwritten |= changes
            self._changed |= bool(changes)
        self._options = view.options

    def tick(self, now: float) -> None:
        if self._changed:
            self._changed = False
            self._write()

    def close(self) -> None:
        if self._unwritten:
            self._write()

    def _write(self) -> None:
        from doigt.files.settings_edit import set_options

        try:
            set_options(self._home, dict(sorted(self._unwritten.items())))
        except (OSError, BadInput) as error:
            if not self._warned:
                cause = getattr(error, "strerror", None) or str(error)
                self._post(Tell(_NOT_REMEMBERED, {"folder": str(self._home), "error": cause}))
            self._warned = True
        else:
            self._unwritten.clear()
            self._warned = False


def _keys(options: Options) -> dict[str, Value]:
    return {
        "language": options.lang,
        "timing": options.timing.name,
        "tempo": options.timing.tempo,
        "cards": options.cards,
        "volume": options.volume,
        "calls": options.calls,
        "pace": options.pace,
        "length": options.length,
        "commentary": options.commentary,
        "names": tuple(map(_on_one_line, options.names)),
    }


def _on_one_line(name: str) -> str:
    """Half of a surrogate pair has no UTF-8, and the settings take no control character."""
    storable = name[:LONGEST_NAME].encode(errors="replace").decode()
    return "".join(max(character, " ") for character in storable)

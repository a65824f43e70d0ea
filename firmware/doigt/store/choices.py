"""Writes what players choose, by touch or in the page, into the settings."""

from pathlib import Path

from doigt.errors import BadInput
from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.table.events import Event
from doigt.table.inputs import Tell
from doigt.table.options import CHOICES
from doigt.table.view import View

_NOT_REMEMBERED = N_(
    "This choice will be forgotten at switch-off: the settings in {folder} cannot be changed "
    "({error})."
)


class Choices(Output):
    """Saves `Options.saved` whenever it changes. It waits for the disk, so it needs a thread."""

    name = N_("the remembering of choices")

    def __init__(self, home: Path, post: Post) -> None:
        self._home = home
        self._post = post
        self._wanted: dict[str, object] = {}
        self._written: dict[str, object] = {}
        self._changed = False
        self._warned = False

    def handle(self, event: Event, view: View) -> None:
        self._changed |= view.options.saved != self._wanted
        self._wanted = view.options.saved

    def tick(self, now: float) -> None:
        if self._changed:
            self._changed = False
            self._write()

    def close(self) -> None:
        if self._wanted != self._written:
            self._write()

    def _write(self) -> None:
        from doigt.files.settings_edit import set_options

        # Only what is new, so that a line edited by hand meanwhile is not written over.
        new = {
            CHOICES[name].key: value
            for name, value in self._wanted.items()
            if self._written.get(name) != value
        }
        try:
            set_options(self._home, new)
        except (OSError, BadInput) as error:
            if not self._warned:
                cause = getattr(error, "strerror", None) or str(error)
                self._post(Tell(_NOT_REMEMBERED, {"folder": str(self._home), "error": cause}))
            self._warned = True
        else:
            self._written, self._warned = self._wanted, False

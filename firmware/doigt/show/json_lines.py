"""`play --json`: one event a line."""

import sys
from collections.abc import Callable

import msgspec

from doigt.files.streams import write_unbuffered
from doigt.runtime.ports import Output
from doigt.table.events import Changed, Event
from doigt.table.view import View


class JsonLines(Output):
    name = "--json"

    def __init__(self, reader_gone: Callable[[], None]) -> None:
        self._reader_gone = reader_gone

    def handle(self, event: Event, view: View) -> None:
        if isinstance(event, Changed):
            return
        try:
            write_unbuffered(sys.stdout, msgspec.json.encode(event) + b"\n")
        except BrokenPipeError:
            self._reader_gone()

"""`play --json`: one event a line."""

import os
import sys
from collections.abc import Callable

import msgspec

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
        line = msgspec.json.encode(event) + b"\n"
        try:
            # Past Python's buffer, whose lock a stalled reader would leave held at exit.
            while line:
                line = line[os.write(sys.stdout.fileno(), line) :]
        except BrokenPipeError:
            self._reader_gone()

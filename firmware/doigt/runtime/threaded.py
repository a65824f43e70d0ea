"""Gives a slow output a thread of its own."""

import time
from queue import Empty, SimpleQueue
from threading import Thread

from doigt.runtime.ports import Output, close_quietly
from doigt.table.events import Event
from doigt.table.view import View
from doigt.touch.frames import Frames

_CLOSE_SECONDS = 3.0


class Threaded(Output):
    """For real time only: on a virtual clock, attach the output itself."""

    def __init__(self, output: Output) -> None:
        self.name = output.name
        self._output = output
        self._queue: SimpleQueue[tuple[Event, View] | Frames | None] = SimpleQueue()
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, name=output.name, daemon=True)
        self._thread.start()

    def handle(self, event: Event, view: View) -> None:
        if self._error:
            raise self._error
        self._queue.put((event, view))

    def levels(self, frames: Frames) -> None:
        self._queue.put(frames)

    def close(self) -> None:
        self._queue.put(None)
        self._thread.join(_CLOSE_SECONDS)

    def _run(self) -> None:
        try:
            self._serve()
        except Exception as error:
            self._error = error
        close_quietly(self._output)

    def _serve(self) -> None:
        due: float | None = None
        while True:
            try:
                item = self._queue.get(timeout=due and max(0.0, due - time.monotonic()))
                if item is None:
                    return
                if isinstance(item, Frames):
                    self._output.levels(item)
                else:
                    self._output.handle(*item)
            except Empty:
                pass
            # A backlog is taken in first, so that only the newest state is drawn.
            due = self._output.tick(time.monotonic()) if self._queue.empty() else None

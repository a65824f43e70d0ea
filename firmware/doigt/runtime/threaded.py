"""Gives a slow output a thread of its own."""

import time
from collections.abc import Callable
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread

from doigt.errors import DeviceError
from doigt.language import _
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output, close_quietly
from doigt.table.events import Event
from doigt.table.view import View
from doigt.touch.frames import Frames

MOST_WAITING = 2000  # several minutes of play

_CLOSE_SECONDS = 3.0


class Threaded(Output):
    """For real time only. An output that falls `MOST_WAITING` calls behind has failed."""

    def __init__(self, output: Output) -> None:
        self.name = output.name
        self._output = output
        self._queue: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, name=output.name, daemon=True)
        self._thread.start()

    def handle(self, event: Event, view: View) -> None:
        self._put(partial(self._output.handle, event, view))

    def levels(self, frames: Frames) -> None:
        self._put(partial(self._output.levels, frames))

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._put(partial(self._output.standing, alerts))

    def close(self) -> None:
        self._queue.put(None)
        if not self._error:  # the game must not wait for one that is stuck
            self._thread.join(_CLOSE_SECONDS)

    def _put(self, call: Callable[[], None]) -> None:
        if self._queue.qsize() >= MOST_WAITING:
            self._error = self._error or DeviceError(_("It has stopped responding."))
        if self._error:
            raise self._error
        self._queue.put(call)

    def _run(self) -> None:
        try:
            self._serve()
        except Exception as error:  # raised again in the play loop, which logs it
            self._error = error
        close_quietly(self._output)

    def _serve(self) -> None:
        due: float | None = None
        while not self._error:
            try:
                call = self._queue.get(timeout=due and max(0.0, due - time.monotonic()))
            except Empty:
                pass
            else:
                if call is None:
                    return
                call()
            # A backlog is taken in first, so that only the newest state is drawn.
            due = self._output.tick(time.monotonic()) if self._queue.empty() else None

"""Gives a slow output a thread of its own."""

import time
from contextlib import suppress
from math import inf
from queue import Empty, SimpleQueue
from threading import Thread

from doigt.errors import DeviceError
from doigt.language import _
from doigt.runtime.ports import Output, OutputCall, Wrapper, close_quietly

MOST_WAITING = 2000  # several minutes of play

_CLOSE_SECONDS = 3.0


class Threaded(Wrapper):
    """For real time only. An output that falls `MOST_WAITING` calls behind has failed."""

    def __init__(self, output: Output) -> None:
        self.name = output.name
        self._calls: SimpleQueue[OutputCall | None] = SimpleQueue()
        self._error: Exception | None = None
        self._thread = Thread(target=self._run, args=(output,), name=output.name, daemon=True)
        self._thread.start()

    def forward(self, call: OutputCall) -> None:
        if self._calls.qsize() >= MOST_WAITING:
            self._error = self._error or DeviceError(_("It has stopped responding."))
        if self._error:
            raise self._error
        self._calls.put(call)

    def tick(self, now: float) -> None:
        """The thread keeps its own time."""

    def close(self) -> None:
        self._calls.put(None)
        if not self._error:  # the game must not wait for one that is stuck
            self._thread.join(_CLOSE_SECONDS)

    def _run(self, output: Output) -> None:
        due: float | None = None
        while not self._error:
            wait = None if due is None or due == inf else max(0.0, due - time.monotonic())
            try:
                with suppress(Empty):
                    call = self._calls.get(timeout=wait)
                    if call is None:
                        break
                    call(output)
                # A backlog is taken in first, so that only the newest state is drawn.
                due = output.tick(time.monotonic()) if self._calls.empty() else None
            except Exception as error:  # raised again in the play loop, which logs it
                self._error = error
        close_quietly(output)

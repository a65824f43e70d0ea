"""An output that is opened by the thread that will run it, and can be closed from any other."""

from collections.abc import Callable

from doigt.runtime.ports import Output
from doigt.table.events import Event
from doigt.table.view import View
from doigt.touch.frames import Frames


class OnDemand(Output):
    def __init__(
        self,
        name: str,
        open_output: Callable[[], Output],
        wanted: Callable[[View], bool] = lambda view: True,
    ) -> None:
        """It is open while it is `wanted`, which is looked at with each event."""
        self.name = name
        self._open = open_output
        self._wanted = wanted
        self._output: Output | None = None

    @property
    def is_open(self) -> bool:
        return self._output is not None

    def handle(self, event: Event, view: View) -> None:
        if not self._wanted(view):
            self.close()
            return
        self._output = self._output or self._open()
        self._output.handle(event, view)

    def levels(self, frames: Frames) -> None:
        if self._output:
            self._output.levels(frames)

    def tick(self, now: float) -> float | None:
        return self._output.tick(now) if self._output else None

    def close(self) -> None:
        output, self._output = self._output, None
        if output:
            output.close()

"""An output that is open only while it is wanted, and is opened by the thread that runs it."""

from collections.abc import Callable

from doigt.runtime.ports import Output, Wrapper
from doigt.table.events import Event
from doigt.table.view import View


class OnDemand(Wrapper):
    def __init__(
        self,
        name: str,
        open_output: Callable[[], Output],
        wanted: Callable[[View], bool] = lambda view: True,
    ) -> None:
        self.name, self._open, self._wanted = name, open_output, wanted

    def handle(self, event: Event, view: View) -> None:
        if not self._wanted(view):
            self.close()
        elif self.output is None:
            self.output = self._open()
        super().handle(event, view)

"""The pages, as one of the play loop's outputs. It hands each update to the server's thread."""

from doigt.language import N_
from doigt.referee.signals import Frames
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output
from doigt.table import events, stages
from doigt.table.view import View
from doigt.web.curves import Camera
from doigt.web.live import OpenPages
from doigt.web.update import Update


class Hub(Output):
    name = N_("the page")

    def __init__(self, live: OpenPages, view: View) -> None:
        self._live, self._view = live, view
        self._camera = Camera()
        self._unsent: list[events.Event] = []
        self._new: list[events.Event] = []  # since the last tick

    def handle(self, event: events.Event, view: View) -> None:
        self._new.append(event)
        self._view = view
        if isinstance(event, events.CountIn | events.Armed):
            self._camera.start(self._live.fingers.played_from_elsewhere())
        elif isinstance(event, events.Count) and view.last:
            self._camera.stop(view.last, event.beat)

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._live.alerts = alerts

    def levels(self, frames: Frames) -> None:
        self._camera.take(frames)

    def tick(self, now: float) -> float | None:
        due = self._live.fingers.follow(self._new, self._view, now)
        self._unsent, self._new = self._unsent + self._new, []
        if self._unsent and not _would_reveal_a_lift(self._view):
            update, self._unsent = Update(self._view, now, self._unsent), []
            self._live.publish(update, self._camera.shot_of(self._view.last))
        return due


def _would_reveal_a_lift(view: View) -> bool:
    """With no count-in, the first lift must stay secret until the count."""
    stage = view.stage
    return isinstance(stage, stages.Hold) and view.timing.start == "caller" and stage.called is None

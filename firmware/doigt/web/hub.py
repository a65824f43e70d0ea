"""The pages, as one of the play loop's outputs. It hands each update to the server's thread."""

from doigt.language import N_
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output, Post
from doigt.table import events, stages
from doigt.table.events import Event
from doigt.table.view import View
from doigt.touch.frames import Frames
from doigt.web.curves import Camera
from doigt.web.fingers import PageFingers
from doigt.web.live import Live, Setting
from doigt.web.site import Site
from doigt.web.update import Update


class Hub(Output):
    name = N_("the page")

    def __init__(self, site: Site, post: Post, view: View, setting: Setting) -> None:
        self._fingers = PageFingers(post, setting.simulated)
        self.live = Live(site, post, view, setting, self._fingers)
        self._camera = Camera()
        self._view = view
        self._pending: list[Event] = []

    def handle(self, event: Event, view: View) -> None:
        # Until the server is up, a page gets the alerts on arrival instead.
        if self.live.serving or not isinstance(event, Alert):
            self._pending.append(event)
        self._view = view
        self._fingers.follow(event, view)
        if isinstance(event, events.CountIn | events.Armed):
            self._camera.start(self._fingers.played_from_elsewhere())
        elif isinstance(event, events.Count) and view.last:
            self._camera.stop(view.last, event.beat)

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self.live.alerts = alerts

    def levels(self, frames: Frames) -> None:
        self._camera.take(frames)

    def tick(self, now: float) -> float | None:
        if self._pending and self.live.serving and not _tells_of_a_lift(self._view):
            update, self._pending = Update(self._view, now, self._pending), []
            self.live.publish(update, self._camera.shot_of(self._view.last))
        return self._fingers.tick(now)


def _tells_of_a_lift(view: View) -> bool:
    """With no count-in, a lift strikes a spoken call, and is secret until the count."""
    stage = view.stage
    return isinstance(stage, stages.Hold) and view.timing.start == "caller" and stage.called is None

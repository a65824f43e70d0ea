"""Opens a part again after it failed for a passing cause, such as running out of files."""

import errno
import logging
import os
from collections.abc import Callable

from doigt.language import N_
from doigt.runtime.alerts import Alert
from doigt.runtime.ports import Output, OutputCall, Post, Wrapper, soonest
from doigt.table.events import Changed, Event
from doigt.table.inputs import Tell
from doigt.table.view import View

_AWAY = N_("Play goes on without {part} for the moment ({error}). The table keeps trying.")
_BACK = N_("Play goes on with {returned} again.")
_SHORTAGES = (
    *map(os.strerror, (errno.EMFILE, errno.ENFILE, errno.ENOMEM, errno.ENOBUFS, errno.EAGAIN)),
    "can't start new thread",
)
_WAIT_SECONDS = 2.0
_TRIAL_SECONDS = 10.0  # how long a reopened part must work before the players are told


class Retry(Wrapper):
    """Any other failure is raised, as from the part itself."""

    def __init__(self, name: str, open_output: Callable[[], Output | None], post: Post) -> None:
        self.name, self._open, self._post = name, open_output, post
        self._view: View | None = None
        self._alerts: tuple[Alert, ...] = ()
        self._away = False  # as far as the players know
        self._due: float | None = None  # the next try, or the end of the trial
        self._try_to_open()

    @property
    def exists(self) -> bool:
        """False for a part that this table turns out not to have."""
        return self.output is not None or self._away

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        super().handle(event, view)

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._alerts = alerts
        super().standing(alerts)

    def tick(self, now: float) -> float | None:
        if self._due is not None and now >= self._due:
            self._due = None
            if self.output:
                self._away = False
                self._post(Tell(_BACK, {"returned": self.name}))
            else:
                self._try_to_open()
        due = super().tick(now)
        if self._away and self._due is None:
            self._due = now + (_TRIAL_SECONDS if self.output else _WAIT_SECONDS)
        return soonest(due, self._due)

    def forward(self, call: OutputCall) -> float | None:
        try:
            return super().forward(call)
        except Exception as error:
            self._lose(error)
            return None

    def _try_to_open(self) -> None:
        try:
            self.output = self._open()
        except Exception as error:
            self._lose(error)
        if self._view:
            self.standing(self._alerts)
            self.handle(Changed(), self._view)

    def _lose(self, error: Exception) -> None:
        if not (shortage := _shortage_behind(error)):
            raise error
        self.close()
        if not self._away:
            logging.getLogger(__name__).warning("%s failed", self.name, exc_info=error)
            self._post(Tell(_AWAY, {"part": self.name, "error": shortage}))
        self._away, self._due = True, None


def _shortage_behind(error: BaseException) -> str | None:
    """Goes by the message, since a failed import keeps no errno."""
    found = next((words for words in _SHORTAGES if words in str(error)), None)
    return found or (_shortage_behind(error.__cause__) if error.__cause__ else None)

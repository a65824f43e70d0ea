"""Brings back a part that failed for a cause that passes, such as running out of files."""

import logging
from collections.abc import Callable
from operator import methodcaller

from doigt.language import N_
from doigt.runtime.alerts import Alert
from doigt.runtime.failures import passing_cause
from doigt.runtime.ports import Output, Post, close_quietly
from doigt.table.events import Changed, Event
from doigt.table.inputs import Tell
from doigt.table.view import View
from doigt.touch.frames import Frames

_log = logging.getLogger(__name__)

_AWAY = N_("Play goes on without {part} for the moment ({error}). The table keeps trying.")
_BACK = N_("Play goes on with {returned} again.")

_FIRST_WAIT_SECONDS, _LONGEST_WAIT_SECONDS = 1.0, 8.0
_PROOF_SECONDS = 10.0  # A part that fails again sooner was never back, and nobody is told.


class Returning(Output):
    """Any other failure is raised, as from the part itself."""

    def __init__(self, name: str, open_output: Callable[[], Output | None], post: Post) -> None:
        self.name = name
        self._open, self._post = open_output, post
        self._output: Output | None = None
        self._view: View | None = None
        self._alerts: tuple[Alert, ...] = ()
        self._missed = False  # the players have been told that it is away
        self._logged = False
        self._wait = _FIRST_WAIT_SECONDS
        self._due: float | None = None  # the next try; or, while on trial, the end of that
        try:
            self._output = open_output()
        except Exception as error:
            self._lose(error)
        if self._output:
            self.name = self._output.name

    @property
    def exists(self) -> bool:
        """False for a part that this table turns out not to have."""
        return self._output is not None or self._missed

    def handle(self, event: Event, view: View) -> None:
        self._view = view
        self._pass_on(methodcaller("handle", event, view))

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self._alerts = alerts
        self._pass_on(methodcaller("standing", alerts))

    def levels(self, frames: Frames) -> None:
        self._pass_on(methodcaller("levels", frames))

    def tick(self, now: float) -> float | None:
        if self._due is not None and now >= self._due:
            self._due = None
            if self._output:
                self._missed, self._wait = False, _FIRST_WAIT_SECONDS
                self._post(Tell(_BACK, {"returned": self.name}))
            else:
                self._reopen()
        due = self._pass_on(methodcaller("tick", now))
        if self._missed and self._due is None:
            self._due = now + (_PROOF_SECONDS if self._output else self._wait)
            self._wait = min(2 * self._wait, _LONGEST_WAIT_SECONDS)
        return min((each for each in (due, self._due) if each is not None), default=None)

    def close(self) -> None:
        output, self._output = self._output, None
        if output:
            close_quietly(output)

    def _reopen(self) -> None:
        try:
            self._output = self._open()
        except Exception as error:
            self._lose(error)
        self.standing(self._alerts)
        if self._view:
            self.handle(Changed(), self._view)

    def _pass_on(self, call: Callable[[Output], float | None]) -> float | None:
        try:
            return call(self._output) if self._output else None
        except Exception as error:
            self._lose(error)
            return None

    def _lose(self, error: Exception) -> None:
        cause = passing_cause(error)
        if cause is None:
            raise error
        self.close()
        self._due = None
        if not self._missed:
            _log.warning("%s failed: %s", self.name, cause, exc_info=not self._logged)
            self._post(Tell(_AWAY, {"part": self.name, "error": cause}))
        self._missed = self._logged = True

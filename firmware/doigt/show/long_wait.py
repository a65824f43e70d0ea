"""Notices when the table may be waiting for a finger that it cannot feel."""

from doigt.table import stages
from doigt.table.view import Phase, View

LONG_WAIT_SECONDS = 15.0
_LOBBY_SECONDS = 0.5  # a table told who plays passes through the lobby


class LongWait:
    """The first lobby counts as long from the start: that is where such a finger is likeliest."""

    def __init__(self) -> None:
        self.due: float | None = None
        self.reached = False
        self._awaited: tuple[int, ...] | None = None
        self._played = self._all_felt = False

    def update(self, view: View, now: float) -> bool:
        """True once for each long wait, at the moment that it becomes one."""
        self._played |= view.phase is not Phase.LOBBY
        self._all_felt = view.begun and (self._all_felt or view.phase is Phase.HOLD)
        awaited = None
        if isinstance(view.stage, stages.Waiting) and view.stage.missing and not self._all_felt:
            awaited = view.stage.missing
        elif not self._played:
            awaited = ()
        if awaited != self._awaited:
            self._awaited, self.reached = awaited, False
            patience = LONG_WAIT_SECONDS if awaited else _LOBBY_SECONDS
            self.due = None if awaited is None else now + patience
        if self.due is None or now < self.due:
            return False
        self.due, self.reached = None, True
        return True

"""Plays the soundtrack on the piezo, a note at a time."""

from collections import deque
from collections.abc import Callable
from math import inf

from doigt.board.parts.piezo import Piezo
from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.show.soundtrack import BusySignal, Soundtrack
from doigt.show.trouble import RepeatFilter
from doigt.show.tunes import GOODBYE, Note
from doigt.table.events import Event
from doigt.table.inputs import Lead
from doigt.table.view import Phase, View

STAND_BY_SECONDS = 0.05  # before a note: the buzzer's 20 ms to wake, and time for us to be late
_LEVELS = (0.0, 0.15, 0.35, 0.65, 1.0)  # by volume
_JOINED_SECONDS = 0.001  # notes this close follow on with no silence


class Beeps(Output):
    name = N_("the piezo")

    def __init__(
        self,
        piezo: Piezo,
        post: Post,
        sleep: Callable[[float], None],
        alone: Callable[[], bool],
    ) -> None:
        """While it is `alone`, with no voice beside it, it counts out seats and fingers."""
        post(Lead(STAND_BY_SECONDS))
        self._piezo, self._sleep, self._alone = piezo, sleep, alone
        self._tunes = Soundtrack()
        self._busy = BusySignal(post)
        self._repeats = RepeatFilter()
        self._notes: deque[Note] = deque()
        self._sounding: Note | None = None
        self._level = 0.0
        self._switched_off = self._claiming = False

    def handle(self, event: Event, view: View) -> None:
        self._level = _LEVELS[view.options.volume]
        self._switched_off = view.phase is Phase.OFF
        self._claiming = view.phase is Phase.CLAIM
        self._tunes.wordless = self._alone()
        self._tunes.handle(self._repeats.filtered(event), view)

    def tick(self, now: float) -> float | None:
        if self._switched_off:
            return None  # the loop stops here, so `close` says goodbye
        stale, notes = self._tunes.take(now)
        if stale:
            self._notes.clear()
        self._notes += notes
        self._busy.until(self._tunes.holds_until if self._level else -inf, now, not self._claiming)
        while self._notes and self._notes[0].end <= now:
            self._notes.popleft()
        if not self._notes:
            self._sound(None)
            return self._tunes.due
        note = self._notes[0]
        begun = note.at <= now + (_JOINED_SECONDS if self._sounding else 0)
        wake_at = note.at - STAND_BY_SECONDS
        if self._level and not begun and wake_at <= now:
            self._sounding = None
            self._piezo.stand_by()
            return note.at
        self._sound(note if begun and self._level else None)
        return note.end if begun else wake_at if wake_at > now else note.at

    def close(self) -> None:
        try:
            for note in GOODBYE if self._switched_off and self._level else ():
                self._sound(note)
                self._sleep(note.seconds)
        finally:
            self._piezo.close()

    def _sound(self, note: Note | None) -> None:
        if note is None:
            self._piezo.hush()
        elif note != self._sounding:
            self._piezo.sound(note.hertz, note.level * self._level)
        self._sounding = note

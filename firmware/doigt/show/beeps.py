"""Plays the score on the piezo, a note at a time."""

from collections import deque
from collections.abc import Callable
from math import inf
from typing import Protocol

from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.show.score import Hold, Score
from doigt.show.trouble import Told
from doigt.show.tunes import GOODBYE, Note, Tune
from doigt.table.events import Event
from doigt.table.inputs import Lead
from doigt.table.view import Phase, View

STAND_BY_SECONDS = 0.05  # before a note: the buzzer's 20 ms to wake, and time for us to be late
_LEVELS = (0.0, 0.15, 0.35, 0.65, 1.0)  # by volume
_JOINED_SECONDS = 0.001  # notes this close follow on with no silence


class Buzzer(Protocol):
    def sound(self, hertz: float, level: float = 1.0) -> None: ...

    def stand_by(self) -> None:
        """Silent, but about to sound. It costs more than `hush`."""

    def hush(self) -> None: ...

    def close(self) -> None: ...


def play_through(piezo: Buzzer, notes: Tune, sleep: Callable[[float], None], level: float) -> None:
    """Blocks until the tune is over."""
    at = -STAND_BY_SECONDS
    for note in notes:
        if note.at - at > _JOINED_SECONDS:
            piezo.stand_by()
            sleep(note.at - at)
        piezo.sound(note.hertz, note.level * level)
        sleep(note.seconds)
        at = note.end
    piezo.hush()


class Beeps(Output):
    name = N_("the piezo")

    def __init__(
        self,
        piezo: Buzzer,
        post: Post,
        sleep: Callable[[float], None],
        alone: Callable[[], bool],
    ) -> None:
        """While it is `alone`, with no voice beside it, it counts out seats and fingers."""
        post(Lead(STAND_BY_SECONDS))
        self._piezo = piezo
        self._sleep = sleep
        self._alone = alone
        self._score = Score()
        self._hold = Hold(post)
        self._told = Told()
        self._notes: deque[Note] = deque()
        self._sounding: Note | None = None
        self._level = 0.0
        self._switched_off = self._claiming = False

    def handle(self, event: Event, view: View) -> None:
        self._level = _LEVELS[view.options.volume]
        self._switched_off = view.phase is Phase.OFF
        self._claiming = view.phase is Phase.CLAIM
        self._score.wordless = self._alone()
        self._score.handle(self._told.unless_told(event), view)

    def tick(self, now: float) -> float | None:
        if self._switched_off:
            return None  # the loop stops here, so `close` says goodbye
        stale, notes = self._score.take(now)
        if stale:
            self._notes.clear()
        self._notes += notes
        self._hold.until(self._score.holds_until if self._level else -inf, now, not self._claiming)
        while self._notes and self._notes[0].end <= now:
            self._notes.popleft()
        if not self._notes:
            self._sound(None)
            return self._score.due
        note = self._notes[0]
        begun = note.at <= now + (_JOINED_SECONDS if self._sounding else 0)
        near = note.at - STAND_BY_SECONDS
        if self._level and not begun and near <= now:
            self._sounding = None
            self._piezo.stand_by()
            return note.at
        self._sound(note if begun and self._level else None)
        return note.end if begun else near if near > now else note.at

    def close(self) -> None:
        try:
            if self._switched_off and self._level:
                play_through(self._piezo, GOODBYE, self._sleep, self._level)
        finally:
            self._piezo.close()

    def _sound(self, note: Note | None) -> None:
        if note is None:
            self._piezo.hush()
        elif note != self._sounding:
            self._piezo.sound(note.hertz, note.level * self._level)
        self._sounding = note

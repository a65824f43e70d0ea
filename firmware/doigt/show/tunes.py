"""The device's tunes, and when each sounds. The piezo and the speaker play the same score."""

from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from doigt.game import Kind, Outcome
from doigt.referee.timing import Timing
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Request
from doigt.table.view import Phase, View

TICK_HERTZ = 2000.0  # the listener paints this very pitch out of what it hears
TICK_SECONDS = 0.08
LISTENING_SECONDS = 1.1  # after the beat, while a spoken call is being heard

# These cannot wait for whatever is sounding.
CUTTING = (events.CountIn, events.Cued, events.Stopped, events.Joined, events.MenuMoved)

_TICK_LEVEL, _HOLD_LEVEL, _TUNE_LEVEL = 0.7, 0.2, 0.6
_GAP_SECONDS = 0.12  # between two tunes
_LOWEST_HERTZ = 1046.5  # a piezo has little voice below this C


class Note(NamedTuple):
    at: float
    seconds: float
    hertz: float
    level: float = _TUNE_LEVEL

    @property
    def end(self) -> float:
        return self.at + self.seconds


Tune = tuple[Note, ...]  # timed from its own start


def tune(*steps: tuple[int | None, int]) -> Tune:
    """Each step is a pitch in semitones, or None for a rest, and a length in milliseconds."""
    notes, at = [], 0.0
    for semitones, ms in steps:
        if semitones is not None:
            notes.append(Note(at, ms / 1000, round(_LOWEST_HERTZ * 2 ** (semitones / 12))))
        at += ms / 1000
    return tuple(notes)


def shifted(notes: Iterable[Note], seconds: float) -> Tune:
    return tuple(note._replace(at=note.at + seconds) for note in notes)


READY = tune((0, 90), (7, 90), (12, 180))
COUNT = tune((19, 50))
FAULT = tune((1, 70), (0, 70), (1, 70), (0, 70))
STOPPED = tune((5, 60), (2, 90))
TROUBLE = tune((6, 150), (0, 150), (6, 150), (0, 150))
GOODBYE = tune((12, 120), (7, 120), (0, 240))
WINNER = tune((7, 110), (None, 30), (7, 110), (12, 140), (16, 140), (12, 110), (19, 400))
OUTCOMES = {
    Outcome.HIT: tune((12, 70), (16, 70), (19, 160)),
    Outcome.MISS: tune((3, 120), (0, 240)),
    Outcome.REPLAY: tune((7, 80), (None, 50), (7, 80), (None, 50), (7, 80)),
}
CARDS = {
    Kind.RED: tune((4, 40), (16, 120)),
    Kind.THIEF: tune(*((semitones, 25) for semitones in range(18, 0, -2))),
    Kind.DOUBLE: tune((9, 50), (14, 50), (None, 60), (9, 50), (14, 50)),
}
_ANY_CARD = tune((11, 50), (18, 90))
_PLAIN: dict[type[Event], Tune] = {
    events.Ready: READY,
    events.Started: tune((0, 70), (4, 70), (7, 70), (12, 120)),
    events.ShortDeck: TROUBLE,
    events.BothDown: tune((2, 40), (None, 40), (2, 40)),
    events.Stopped: STOPPED,
    events.Undone: tune((12, 60), (9, 60), (5, 60)),
    events.Left: tune((9, 100), (4, 160)),
    events.Paused: tune((7, 200), (4, 200)),
    events.GameOver: WINNER,
    events.VoteOpened: tune((4, 120), (9, 200)),
    events.VoteClosed: tune((9, 120), (4, 120)),
}
_SCALE = (0, 2, 4, 5, 7, 9, 12, 14)


def count_in(beat: float, timing: Timing, hold_until: float) -> Tune:
    ticks = [Note(at, TICK_SECONDS, TICK_HERTZ, _TICK_LEVEL) for at in timing.ticks(beat)]
    struck = Note(beat, TICK_SECONDS, TICK_HERTZ, 1.0)
    return (*ticks, struck, Note(struck.end, hold_until - struck.end, TICK_HERTZ, _HOLD_LEVEL))


def pips(counts: tuple[int, ...]) -> Tune:
    """A pip a finger, or one long note for none. The right card's are higher."""
    steps: list[tuple[int | None, int]] = []
    for pitch, count in zip((7, 19), counts, strict=False):
        steps += [(pitch, 60), (None, 110)] * count or [(pitch, 400)]
        steps.append((None, 200))
    return tune(*steps)


class Score:
    """Turns events into notes. `stale` says that whatever was taken before is to be cut short."""

    def __init__(self, pip_the_count: bool) -> None:
        """With `pip_the_count`, a table that plays with the box can do with sound alone."""
        self.free_at = -inf  # when the last note taken ends
        self.hushed_until = -inf
        self.pip_the_count = pip_the_count
        self._stale = False
        self._timed: Tune = ()
        self._queued: list[Tune] = []

    def handle(self, event: Event, view: View) -> None:
        if isinstance(event, CUTTING):
            self.cut()
        match event:
            case events.CountIn():
                self.cut(count_in(event.beat, view.options.timing, event.count_at))
                if view.options.calls == "voice" and not view.keyed and not view.box:
                    self.hushed_until = event.beat + LISTENING_SECONDS
            case events.Cued():
                hold_until = event.beat + view.options.timing.ends / 1000
                self.cut(count_in(event.beat, view.options.timing, hold_until))
                self.hushed_until = event.beat + LISTENING_SECONDS
            case events.Verdict() if self.hushed_until > self.free_at and self._queued:
                self.cut()  # the count's note, held back for the microphone, is old news
            case events.Requested(request=Request.SKIP_ENROLMENT | Request.SHUT_DOWN):
                self.cut()
        if not view.in_a_call and view.phase is not Phase.ENROLLING:
            self.hushed_until = -inf
        self._queued += self._tunes(event, view)

    def take(self, now: float) -> tuple[bool, Tune]:
        """Whether to cut what is sounding, and the new notes, timed on the table's clock."""
        stale, notes = self._stale, self._timed
        self._stale, self._timed = False, ()
        if stale:
            self.free_at = notes[-1].end if notes else -inf
        while self._queued and now >= self.hushed_until:
            notes += shifted(self._queued.pop(0), max(now, self.free_at + _GAP_SECONDS))
            self.free_at = notes[-1].end
        return stale, notes

    @property
    def due(self) -> float | None:
        return self.hushed_until if self._queued else None

    def cut(self, timed: Tune = ()) -> None:
        """Drops all that is sounding or queued; `timed` is on the table's clock."""
        self._stale, self._timed, self._queued = True, timed, []
        self.hushed_until = -inf

    def _tunes(self, event: Event, view: View) -> list[Tune]:
        match event:
            case events.Joined():
                return [tune((_SCALE[event.seat - 1], 70))]
            case events.Round():
                return [CARDS.get(event.card, _ANY_CARD)]
            case events.Count():
                count = pips(event.counts) if view.box and self.pip_the_count else COUNT
                return [count, FAULT] if event.faults else [count]
            case events.Verdict():
                return [OUTCOMES[event.outcome]]
            case events.MenuMoved() if view.menu:
                step = (view.menu.items.index(view.menu.item), 50)
                return [tune(step, (None, 50), step) if view.menu.confirming else tune(step)]
            case events.PadTrouble() if event.cause != "no_irq":
                return [] if TROUBLE in self._queued else [TROUBLE]
            case events.Requested(request=Request.SHUT_DOWN):
                return [GOODBYE]
        return [_PLAIN[type(event)]] if type(event) in _PLAIN else []

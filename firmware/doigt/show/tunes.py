"""The device's tunes. `soundtrack` says when each sounds."""

from collections.abc import Iterable
from typing import NamedTuple

from doigt.game import Kind, Outcome

TICK_HERTZ = 2000.0  # the listener filters this pitch out of what it hears
TICK_SECONDS = 0.08
ON_THE_BEAT_MS = 30  # in practice, a lift this close is praised

_TICK_LEVEL, _HOLD_LEVEL, _TUNE_LEVEL = 0.7, 0.2, 0.6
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
WINNER = tune((7, 110), (None, 30), (7, 110), (12, 140), (16, 140), (12, 110), (19, 480))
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
ANY_CARD = tune((11, 50), (18, 90))
STARTED = tune((0, 70), (4, 70), (7, 70), (12, 120))
ARMED = (Note(0.0, 0.02, _LOWEST_HERTZ * 3, _HOLD_LEVEL),)
CROWDED = tune((6, 40), (None, 40), (6, 40))
UNDONE = tune((12, 60), (9, 60), (5, 60))
LEFT = tune((9, 100), (4, 160))
PAUSED = tune((7, 200), (4, 200))
QUESTION = tune((4, 120), (9, 200))
ANSWER = tune((9, 120), (4, 120))
CLAIMED = tune((19, 30), (24, 40))
CHIME = tune((24, 250))
AWAITED = tune((16, 160), (12, 260))  # a doorbell

# Far enough apart that nobody takes a seat for a count.
SEAT_PITCH, COUNT_PITCHES = 2, (19, 24)
_SCALE = (0, 2, 4, 5, 7, 9, 12, 14)


def ticks(times: Iterable[float]) -> Tune:
    return tuple(Note(at, TICK_SECONDS, TICK_HERTZ, _TICK_LEVEL) for at in times)


def count_in(times: Iterable[float], beat: float, hold_until: float) -> Tune:
    struck = Note(beat, TICK_SECONDS, TICK_HERTZ, 1.0)
    hold = Note(struck.end, hold_until - struck.end, TICK_HERTZ, _HOLD_LEVEL)
    return (*ticks(times), struck, hold)


def pips(counts: tuple[int, ...]) -> Tune:
    """A high pip a finger, or one long note for none. The right card's are higher still."""
    steps: list[tuple[int | None, int]] = []
    for pitch, count in zip(COUNT_PITCHES, counts, strict=False):
        steps += [(pitch, 60), (None, 140)] * count or [(pitch, 400)]
        steps.append((None, 300))
    return tune(*steps)


def seat_number(seat: int) -> Tune:
    """As many low notes as the seat's number, after a rest that sets them apart."""
    return tune((None, 80), *((SEAT_PITCH, 100), (None, 90)) * seat)


def timing(ms: int) -> Tune:
    """Of a lift in practice: a hit, or two notes that say "later" going up, "sooner" going down."""
    if abs(ms) <= ON_THE_BEAT_MS:
        return OUTCOMES[Outcome.HIT]
    return QUESTION if ms < 0 else ANSWER


def seat_note(seat: int) -> Tune:
    return tune((_SCALE[seat - 1], 70))

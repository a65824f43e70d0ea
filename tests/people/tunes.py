"""What players make of the table's tunes."""

from collections import deque
from math import log2

from doigt.game import Outcome
from doigt.show import tunes
from tests.people.meaning import Sense, Understood
from tests.people.parts import Sound

_KNOWN = {
    tunes.OUTCOMES[Outcome.HIT]: Sense.HIT,
    tunes.OUTCOMES[Outcome.MISS]: Sense.MISS,
    tunes.OUTCOMES[Outcome.REPLAY]: Sense.REPLAY,
    tunes.READY: Sense.JOIN,
    tunes.WINNER: Sense.WINNER,
    tunes.CHIME: Sense.LET_GO,
    tunes.STARTED: Sense.BEGINS,
    **{
        tune: Sense.DOUBLE if kind.about.double else Sense.SINGLE_CARD
        for kind, tune in tunes.CARDS.items()
    },
}
# These are followed only where no voice says more.
_WORDLESS = {
    tunes.QUESTION: Sense.VOTE,
    tunes.ANSWER: Sense.VOTED,
    tunes.AWAITED: Sense.AWAITED,
    tunes.CROWDED: Sense.RESTLESS,
    tunes.FAULT: Sense.FAULT,
    tunes.seat_number(1): Sense.TURN,
}
_ABOUT_A_SEAT = (Sense.AWAITED, Sense.RESTLESS, Sense.FAULT, Sense.WINNER)
_SAME_SECONDS = 0.012


def semitone(hertz: float) -> int:
    return round(12 * log2(hertz / 440)) if hertz else 0


def is_note(sound: Sound, note: tunes.Note) -> bool:
    same_pitch = semitone(sound.hertz) == semitone(note.hertz)
    return same_pitch and abs(sound.lasts - note.seconds) < _SAME_SECONDS / 2


def is_tick(sound: Sound) -> bool:
    return is_note(sound, tunes.ticks([0.0])[0])


def begins_a_count(sound: Sound) -> bool:
    """The pip of the count, or the first of those that count the fingers out."""
    return any(
        is_note(sound, tune[0]) for tune in (tunes.COUNT, tunes.pips((0,)), tunes.pips((1,)))
    )


class Ear:
    """Knows the tunes that the players' page tells of, and those that a first game teaches."""

    def __init__(self, wordless: bool = False) -> None:
        self._known = _KNOWN | (_WORDLESS if wordless else {})
        self._heard: deque[Sound] = deque(maxlen=16)
        self._subject: Sense | None = None  # of the last tune but a seat's number

    def note(self, sound: Sound) -> Understood | None:
        """For a seat's number, the seat that the notes so far would make."""
        self._heard.append(sound)
        sense = next((sense for tune, sense in self._known.items() if self._ends_with(tune)), None)
        if sense is Sense.TURN:
            if self._subject in _ABOUT_A_SEAT:
                return None
            seat = max(n for n in range(1, 9) if self._ends_with(tunes.seat_number(n)))
            return Understood(sense, (seat,))
        self._subject = sense or self._subject
        return sense and Understood(sense)

    def _ends_with(self, tune: tunes.Tune) -> bool:
        if len(tune) > len(self._heard):
            return False
        offset = self._heard[-1].began - tune[-1].at
        return all(
            is_note(sound, note) and abs(sound.began - note.at - offset) < _SAME_SECONDS
            for sound, note in zip(reversed(self._heard), reversed(tune), strict=False)
        )

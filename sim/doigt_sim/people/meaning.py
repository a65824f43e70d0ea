"""What players make of a sentence or a tune."""

import re
from collections import deque
from collections.abc import Mapping
from enum import Enum, auto
from math import log2
from typing import NamedTuple

from doigt.game import Outcome
from doigt.show import tunes
from doigt_sim.people.catalogue import recognise


class Sense(Enum):
    JOIN = auto()
    BEGINS = auto()
    GOES_ON = auto()
    SINGLE_CARD = auto()
    DOUBLE = auto()
    TURN = auto()
    ONE_FINGER = auto()
    BOTH_PADS = auto()
    AWAITED = auto()
    CROWDED = auto()
    RESTLESS = auto()
    COUNT = auto()
    FAULT = auto()
    CLAIM_LESSON = auto()
    HIT = auto()
    MISS = auto()
    REPLAY = auto()
    VOTE = auto()
    VOTED = auto()
    STILL = auto()
    ABSENT = auto()
    LEFT = auto()
    TOO_LATE = auto()
    STORED = auto()
    MENU = auto()
    HOLD_LEFT = auto()
    HOLD_RIGHT = auto()
    HOLD_BOTH = auto()
    LET_GO = auto()
    WINNER = auto()
    REMATCH = auto()
    TAP_TO_PLAY_AGAIN = auto()
    REMARK = auto()
    OTHER = auto()


_MESSAGES = {
    Sense.JOIN: ["Rest a finger on a pad to join."],
    Sense.BEGINS: ["The game begins."],
    Sense.GOES_ON: ["The game goes on."],
    Sense.SINGLE_CARD: ["Red card", "Thief"],
    Sense.DOUBLE: ["Double"],
    Sense.TURN: ["{name} calls."],
    Sense.ONE_FINGER: ["One finger each."],
    Sense.BOTH_PADS: ["A finger on each pad."],
    Sense.AWAITED: ["Waiting for {names}."],
    Sense.CROWDED: ["{names}: one finger only."],
    Sense.COUNT: ["{count} finger", "{left} on the left, {right} on the right"],
    Sense.FAULT: ["{name} lifted early.", "{name} lifted late.", "{name} came back too soon."],
    Sense.CLAIM_LESSON: ["Your number? Tap twice."],
    Sense.REPLAY: ["The call is played again."],
    Sense.VOTE: ["Vote: {ruling}?"],
    Sense.VOTED: ["The table says yes.", "The table says no.", "A tie: the call is played again."],
    Sense.LEFT: ["{name} leaves the game."],
    Sense.STORED: ["A game was left unfinished. {item}?"],
    Sense.MENU: ["Left pad: next. Right pad: choose."],
    Sense.WINNER: ["{names} wins!"],
    Sense.TAP_TO_PLAY_AGAIN: ["To play again, tap twice."],
}
SENSES = {message: sense for sense, messages in _MESSAGES.items() for message in messages}
_TUNES = {
    Sense.HIT: tunes.OUTCOMES[Outcome.HIT],
    Sense.MISS: tunes.OUTCOMES[Outcome.MISS],
    Sense.REPLAY: tunes.OUTCOMES[Outcome.REPLAY],
    Sense.JOIN: tunes.READY,
}
_JOINED_SECONDS = 0.06  # notes further apart belong to different tunes


class Understood(NamedTuple):
    sense: Sense
    seats: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()


def understand(language: str, sentence: str, names: Mapping[int, str]) -> Understood:
    message, fields = recognise(language, sentence)
    who = fields.get("name") or fields.get("names") or fields.get("seat") or ""
    seats = [seat for seat, name in names.items() if name in who]
    seats += map(int, re.findall(r"\d", who))
    numbers = [int(fields[f]) for f in ("count", "left", "right") if fields.get(f, "").isdigit()]
    return Understood(SENSES.get(message, Sense.OTHER), tuple(sorted(seats)), tuple(numbers))


def semitone(hertz: float) -> int:
    return round(12 * log2(hertz / 440)) if hertz else 0


class Ear:
    """Knows the tunes that the players' page tells of."""

    def __init__(self) -> None:
        self._known = {
            tuple(semitone(note.hertz) for note in notes): sense for sense, notes in _TUNES.items()
        }
        self._heard: deque[int] = deque(maxlen=16)
        self._last_ended = 0.0

    def note(self, hertz: float, began: float, ends: float) -> Sense | None:
        if began - self._last_ended > _JOINED_SECONDS:
            self._heard.clear()
        self._last_ended = ends
        self._heard.append(semitone(hertz))
        return self._known.get(tuple(self._heard))

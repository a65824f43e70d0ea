"""What players make of a sentence."""

import re
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from doigt.game import Kind
from doigt.show import sentences as said
from doigt.show.prompts import PAUSES, PROMPTS, QUESTIONS, UNFINISHED
from doigt.show.words import PLAYER, UNREAD
from doigt.table.view import Phase
from tests.people.catalogue import recognise


class Sense(Enum):
    JOIN = auto()
    BEGINS = auto()
    DEALT_AGAIN = auto()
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
    RETURNED = auto()
    TOO_LATE = auto()
    STORED = auto()
    EXCUSE = auto()  # for a wait that they can do nothing about
    HOLD_BOTH = auto()
    LET_GO = auto()
    WINNER = auto()
    REMATCH = auto()
    SCORE = auto()
    REMARK = auto()
    OTHER = auto()


_MESSAGES: dict[Sense, Iterable[str]] = {
    Sense.REMARK: [
        *(said.PRAISE + said.IMPOSSIBLE),
        *(said.BONUS, said.BOTH_CARDS, said.STOLEN, said.FEW_CARDS, said.LAST_ROUND),
    ],
    Sense.JOIN: [PROMPTS[Phase.LOBBY], *said.ALONE],
    Sense.BEGINS: ["The game begins."],
    Sense.DEALT_AGAIN: [said.DEALT_AGAIN],
    Sense.GOES_ON: ["The game goes on.", said.EVERYONE_AWAITED],
    Sense.SINGLE_CARD: [
        *(kind.about.name for kind in Kind if not kind.about.double),
        said.BONUS_ON,
        said.ROBS,
    ],
    Sense.DOUBLE: [kind.about.name for kind in Kind if kind.about.double],
    Sense.TURN: [said.TURN, PLAYER],
    Sense.ONE_FINGER: said.ALL_CROWDED,
    Sense.BOTH_PADS: ["A finger on each pad.", *said.AWAITED_ON_BOTH],
    Sense.AWAITED: said.AWAITED,
    Sense.CROWDED: said.CROWDED,
    Sense.RESTLESS: said.RESTLESS,
    Sense.COUNT: ["{count} finger", said.EITHER_COUNT],
    Sense.FAULT: [*said.AT_FAULT.values(), said.OUT_OF_TIME],
    Sense.CLAIM_LESSON: said.CLAIM,
    Sense.REPLAY: [*said.REPLAYED, UNREAD, *said.UNSURE],
    Sense.VOTE: QUESTIONS.values(),
    Sense.VOTED: ["The table says yes.", "The table says no.", "A tie: the call is played again."],
    Sense.STILL: said.STILL,
    Sense.ABSENT: said.ABSENT,
    Sense.LEFT: ["{name} leaves the game."],
    Sense.TOO_LATE: [said.TOO_LATE],
    Sense.STORED: [UNFINISHED, *said.STORED],
    Sense.EXCUSE: [said.KEEP_STILL, *said.STARTING, *said.MENU_IS_OPEN, *PAUSES.values()],
    Sense.HOLD_BOTH: [said.HOLD],
    Sense.RETURNED: [said.RETURNED],
    Sense.WINNER: ["{names} wins!"],
    Sense.REMATCH: said.REMATCH,
    Sense.SCORE: [said.SCORE],
}
SENSES = {message: sense for sense, messages in _MESSAGES.items() for message in messages}
_NUMBERS = ("count", "number", "left", "right")


class Understood(NamedTuple):
    sense: Sense
    seats: tuple[int, ...] = ()
    numbers: tuple[int, ...] = ()


def understand(language: str, sentence: str, names: Mapping[int, str]) -> Understood:
    if called := [seat for seat, name in names.items() if sentence == f"{name}."]:
        return Understood(Sense.TURN, tuple(called))
    if sentence.isdigit():
        return Understood(Sense.COUNT, numbers=(int(sentence),))
    message, fields = recognise(language, sentence)
    who = fields.get("name") or fields.get("names") or fields.get("seat") or ""
    seats = [seat for seat, name in names.items() if name in who]
    seats += map(int, re.findall(r"\d", who))
    numbers = [int(fields[f]) for f in _NUMBERS if fields.get(f, "").isdigit()]
    return Understood(SENSES.get(message, Sense.OTHER), tuple(sorted(seats)), tuple(numbers))

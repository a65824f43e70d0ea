"""What a narrator makes, and what it remembers so as not to repeat itself.

Players read faster than they listen, and the game waits for speech. So each message says whether
it is written, spoken or both, and the voice keeps to what the players cannot see for themselves.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from doigt.show.words import Words


class Manner(Enum):
    FIRM = auto()  # the table waits for its end
    ASIDE = auto()  # the table does not wait
    REMINDER = auto()  # the table does not wait, and any news cuts it short


class Message(NamedTuple):
    text: str  # an empty one is dropped
    manner: Manner | None = Manner.FIRM  # None if it is not spoken
    written: bool = True
    remark: bool = False  # commentary, which the page leaves out


Messages = Iterator[Message]


def written(*texts: str) -> Messages:
    return (Message(text, None) for text in texts)


def spoken(*texts: str, manner: Manner = Manner.FIRM) -> Messages:
    return (Message(text, manner, written=False) for text in texts)


class Memory:
    def __init__(self) -> None:
        self.times = Counter[object]()  # how often each thing has come up

    def came_up(self, thing: object) -> int:
        """Counts this time, and returns how many came before it."""
        self.times[thing] += 1
        return self.times[thing] - 1

    def pick(self, wordings: tuple[str, ...]) -> str:
        return wordings[self.came_up(wordings) % len(wordings)]

    def once(self, words: Words, *lesson: str) -> list[str]:
        return [] if self.came_up(lesson[0]) else [*map(words.gettext, lesson)]

    def teach(self, words: Words, *lesson: str) -> list[str]:
        return self.once(words, *lesson) if words.view.teaching else []

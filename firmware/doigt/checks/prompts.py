"""The pad test's requests in words, for the terminal, the page and the speaker."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from doigt.checks.walk import Guide
from doigt.language import _
from doigt.referee.pads import Pad, is_right, other_pad, seat_of


class Prompt(NamedTuple):
    text: str  # those of one step read on from each other
    kind: Literal["first", "next", "felt", "missed", "remark"]
    pads: tuple[Pad, ...] = ()  # on which fingers are wanted, or were

    @property
    def sentence(self) -> str:
        return self.text[0].upper() + self.text[1:].strip()


def hands_off() -> Prompt:
    return Prompt(_("Keep your hands off the pads for a few seconds."), "remark")


class Prompts(Guide):
    def __init__(self, say: Callable[[Prompt], None]) -> None:
        self._say = say

    def touch(self, pad: Pad) -> None:
        message = (
            _("Rest a finger on {pad}, the right pad of seat {seat}… ")
            if is_right(pad)
            else _("Rest a finger on {pad}, the left pad of seat {seat}… ")
        )
        self._say(Prompt(message.format(pad=pad, seat=seat_of(pad)), "first", (pad,)))

    def lift(self, pad: Pad, felt: bool) -> None:
        text = _("now take your hand away.") if felt else _("nothing felt.")
        self._say(Prompt(text, "felt" if felt else "missed", (pad,)))

    def add(self, pads: Sequence[Pad], kept: Pad) -> None:
        if pads == [other_pad(kept)]:
            message = _("Keep it there, and rest a finger of your other hand on {pads}… ")
        else:
            message = _("Keep it there, and add a finger on each that you can reach of {pads}… ")
        self._say(Prompt(message.format(pads=", ".join(pads)), "next", (kept, *pads)))

    def keep(self, pad: Pad, lifted: Sequence[Pad]) -> None:
        message = _("Keep {pad} down, and lift {pads}… ")
        self._say(Prompt(message.format(pad=pad, pads=", ".join(lifted)), "next", (pad,)))

    def again(self) -> None:
        self._say(Prompt(_("Once more, to be sure."), "remark"))

    def release(self, pads: Sequence[Pad], done: bool) -> None:
        text = _("now take your hands away.") if done else _("not felt. Take your hands away.")
        self._say(Prompt(text, "felt" if done else "missed"))

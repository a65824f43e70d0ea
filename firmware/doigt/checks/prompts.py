"""What the pad test asks of the builder. The terminal, the page and the table all show these."""

from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

from doigt.language import _
from doigt.referee.pads import Pad, is_right, other_pad, seat_of


class Prompt(NamedTuple):
    """A "first" or a "next" asks for fingers on `pads`. A "felt" or a "missed" has them lifted."""

    text: str  # in the terminal, a "felt" or a "missed" continues the line before it
    kind: Literal["first", "next", "felt", "missed", "remark"] = "remark"
    pads: tuple[Pad, ...] = ()

    @property
    def sentence(self) -> str:
        return self.text[0].upper() + self.text[1:].strip()


Ask = Callable[[Prompt], None]  # it must not block for long


def ask_all(*listeners: Ask) -> Ask:
    def ask(prompt: Prompt) -> None:
        for listener in listeners:
            listener(prompt)

    return ask


def hands_off() -> Prompt:
    return Prompt(_("Keep your hands off the pads for a few seconds."))


def touch(pad: Pad) -> Prompt:
    if is_right(pad):
        message = _("Rest a finger on {pad}, the right pad of seat {seat}… ")
    else:
        message = _("Rest a finger on {pad}, the left pad of seat {seat}… ")
    return Prompt(message.format(pad=pad, seat=seat_of(pad)), "first", (pad,))


def lift(pad: Pad, felt: bool) -> Prompt:
    text = _("now take your hand away.") if felt else _("nothing felt.")
    return Prompt(text, "felt" if felt else "missed", (pad,))


def add_fingers(kept: Pad, pads: Sequence[Pad]) -> Prompt:
    if pads == [other_pad(kept)]:
        message = _("Keep it there, and rest a finger of your other hand on {pads}… ")
    else:
        message = _("Keep it there, and add a finger on each that you can reach of {pads}… ")
    return Prompt(message.format(pads=", ".join(pads)), "next", (kept, *pads))


def lift_others(kept: Pad, pads: Sequence[Pad]) -> Prompt:
    message = _("Keep {pad} down, and lift {pads}… ")
    return Prompt(message.format(pad=kept, pads=", ".join(pads)), "next", (kept,))


def lift_all(pads: Sequence[Pad], felt: bool) -> Prompt:
    text = _("now take your hands away.") if felt else _("not felt. Take your hands away.")
    return Prompt(text, "felt" if felt else "missed", tuple(pads))

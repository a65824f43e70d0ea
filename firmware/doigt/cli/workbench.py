"""What `doctor` and `calibrate` share: the words to the builder."""

import sys
from collections.abc import Sequence
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Option

from doigt.checks.finding import Finding, Status
from doigt.checks.walk import Guide
from doigt.files.settings import Settings
from doigt.game import MAX_PLAYERS
from doigt.language import N_, _
from doigt.referee.pads import Pad, is_right, other_pad, seat_of

SeatsOption = Annotated[int | None, Option(metavar="N", help=_("How many seats you built."))]
InjectOption = Annotated[
    list[str] | None,
    Option(metavar="KIND[:PAD|ADDRESS]", help=_("Make this mistake on the simulator first.")),
]

_MARKS = {
    Status.GOOD: (N_("ok"), "green"),
    Status.ABSENT: (N_("absent"), "dim"),
    Status.UNKNOWN: (N_("unknown"), "dim"),
    Status.WARNING: (N_("warning"), "yellow"),
    Status.FAILED: (N_("FAILED"), "bold red"),
}


def built(flag: int | None, settings: Settings) -> int | None:
    """The number of seats, if anyone has said."""
    return flag or (settings.seats if settings.seats < MAX_PLAYERS else None)


class Prompts(Guide):
    """On standard error, which `--json` leaves free."""

    def touch(self, pad: Pad) -> None:
        message = (
            _("Rest a finger on {pad}, the right pad of seat {seat}… ")
            if is_right(pad)
            else _("Rest a finger on {pad}, the left pad of seat {seat}… ")
        )
        print(message.format(pad=pad, seat=seat_of(pad)), end="", file=sys.stderr, flush=True)

    def lift(self, pad: Pad, felt: bool) -> None:
        print(_("now take your hand away.") if felt else _("nothing felt."), file=sys.stderr)

    def add(self, pads: Sequence[Pad], kept: Pad) -> None:
        if pads == [other_pad(kept)]:
            message = _("Keep it there, and rest a finger of your other hand on {pads}… ")
        else:
            message = _("Keep it there, and add a finger on each that you can reach of {pads}… ")
        self._next_step(message.format(pads=", ".join(pads)))

    def keep(self, pad: Pad, lifted: Sequence[Pad]) -> None:
        message = _("Keep {pad} down, and lift {pads}… ")
        self._next_step(message.format(pad=pad, pads=", ".join(lifted)))

    def again(self) -> None:
        print(_("Once more, to be sure."), file=sys.stderr)

    def release(self, pads: Sequence[Pad], done: bool) -> None:
        said = _("now take your hands away.") if done else _("not felt. Take your hands away.")
        print(said, file=sys.stderr)

    def _next_step(self, text: str) -> None:
        print(f"\n  {text}", end="", file=sys.stderr, flush=True)


def say_hands_off() -> None:
    print(_("Keep your hands off the pads for a few seconds."), file=sys.stderr)


def show(finding: Finding, to_stderr: bool = False) -> None:
    mark, style = _MARKS[finding.status]
    text = Text(finding.detail, style if finding.status is not Status.GOOD else "")
    if finding.code and finding.status is not Status.ABSENT:
        text.append(f" [{finding.code}]")
    if finding.remedy:
        text = Text.assemble(text, f"\n→ {finding.remedy}")
    row = Table.grid(padding=(0, 1))
    row.add_column(width=9, style=style)
    row.add_column(width=13)
    row.add_column(overflow="fold")
    row.add_row(_(mark), Text(finding.name), text)
    Console(stderr=to_stderr).print(row)

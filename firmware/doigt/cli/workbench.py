"""What `doctor` and `calibrate` share: the words to the builder."""

import sys
from typing import Annotated

from rich.console import Console
from rich.table import Table
from rich.text import Text
from typer import Option

from doigt.checks.finding import Finding, Status
from doigt.checks.prompts import Prompt
from doigt.files.settings import Settings
from doigt.game import MAX_PLAYERS
from doigt.language import N_, _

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


def say(prompt: Prompt) -> None:
    """On standard error, which `--json` leaves free."""
    text = f"\n  {prompt.text}" if prompt.kind == "next" else prompt.text
    print(text, end="" if prompt.kind in ("first", "next") else "\n", file=sys.stderr, flush=True)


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
    Console(stderr=to_stderr, markup=False).print(row)

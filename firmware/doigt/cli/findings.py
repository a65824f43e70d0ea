"""What `doctor` and `calibrate` print for the builder."""

import sys

from rich.console import Console
from rich.table import Table
from rich.text import Text

from doigt.board.wiring import hexadecimal
from doigt.checks.examination import Examination
from doigt.checks.finding import Finding, Status
from doigt.checks.problems import PROBLEMS
from doigt.checks.prompts import Prompt
from doigt.language import N_, _, ngettext

_MARKS = {
    Status.GOOD: (N_("ok"), "green"),
    Status.ABSENT: (N_("absent"), "dim"),
    Status.UNKNOWN: (N_("unknown"), "dim"),
    Status.WARNING: (N_("warning"), "yellow"),
    Status.FAILED: (N_("FAILED"), "bold red"),
}


def print_prompt(prompt: Prompt) -> None:
    """Prints on standard error, so that standard output stays free for `--json`."""
    text = f"\n  {prompt.text}" if prompt.kind == "next" else prompt.text
    print(text, end="" if prompt.kind in ("first", "next") else "\n", file=sys.stderr, flush=True)


def print_finding(finding: Finding, to_stderr: bool = False) -> None:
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


def print_learnt_pads(examination: Examination) -> None:
    table = Table(_("Pad"), _("Chip"), _("Electrode"), _("Finger"), _("Noise"), box=None)
    for pad, electrode in examination.learnt.pads.items():
        depth, noise = examination.presses[pad].depth, examination.rests[electrode].noise
        figures = electrode.number, depth, f"±{noise}"
        table.add_row(pad, hexadecimal(electrode.address), *map(str, figures))
    Console(markup=False).print(table)


def conclusion(findings: list[Finding], pads_tested: bool) -> str:
    codes = {finding.code for finding in findings}
    if failed := sum(not finding.ok for finding in findings):
        return ngettext(
            "{count} check failed. Mend it, then run this again.",
            "{count} checks failed. Mend the first, then run this again.",
            failed,
        ).format(count=failed)
    if PROBLEMS["not_tried"].code in codes:
        return _("Nothing failed, but not everything was tried.")
    if PROBLEMS["unmapped"].code in codes:
        return _("Nothing failed, but not every seat can play yet.")
    if pads_tested:
        return _("Nothing failed: the table is ready to play.")
    return _("Nothing failed. To test each pad with a finger: `doigt doctor --pads`.")

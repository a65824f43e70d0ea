"""`doigt doctor`."""

import sys
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from doigt.app.flags import settings_in_force
from doigt.app.workbench import open_workbench
from doigt.checks.finding import Finding, Status, all_ok
from doigt.checks.memory_card import check_memory_card
from doigt.checks.microphone import check_microphone
from doigt.checks.parts import check_outputs
from doigt.checks.problems import PROBLEMS
from doigt.checks.prompts import hands_off
from doigt.checks.report import depths, summary
from doigt.checks.report import report as whole_report
from doigt.cli import workbench
from doigt.cli.flags import BoardOption, LangOption, TableOption, chosen_board, within
from doigt.cli.json_output import print_json
from doigt.files.atomic import write_output
from doigt.files.refusals import writing_where_asked
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.home import home
from doigt.language import _, ngettext


def doctor(
    board: BoardOption = None,
    pads: Annotated[bool, Option("--pads", help=_("Also test each pad with a finger."))] = False,
    seats: workbench.SeatsOption = None,
    report: Annotated[
        Path | None,
        Option(metavar="FILE", readable=False, help=_("Write a file to attach to a bug report.")),
    ] = None,
    announce: Annotated[
        bool, Option("--announce", help=_("Also give the findings as beeps, lights and speech."))
    ] = False,
    inject: workbench.InjectOption = None,
    table: TableOption = None,
    lang: LangOption = None,
    json: Annotated[bool, Option("--json", help=_("Print the findings as JSON."))] = False,
) -> None:
    within("--seats", seats, MIN_PLAYERS, MAX_PLAYERS)
    chosen, fingers = chosen_board(board, table)
    settings = settings_in_force(lang)
    findings: list[Finding] = []
    opened = open_workbench(chosen, fingers, inject or [], settings, workbench.say)
    with opened as (examination, announcer, ask):
        if chosen == "pi" and not json:
            workbench.say(hands_off())
        for finding in chain(
            check_memory_card(settings, examination.platform.buses),
            examination.without_fingers(),
            check_outputs(announcer, settings, home()),
            check_microphone(settings),
            examination.with_fingers(ask, workbench.built(seats, settings)) if pads else (),
        ):
            findings.append(finding)
            if not json:
                workbench.show(finding)
        if json:
            print_json(summary(findings))
        else:
            print(_verdict(findings, pads))
        if report:
            content = whole_report(findings, examination, settings, chosen, depths(examination))
            with writing_where_asked(report):
                write_output(report, content)
            print(_("The report is in {path}.").format(path=report), file=sys.stderr)
        if announce:
            announcer.findings(findings)
    raise Exit(0 if all_ok(findings) else 1)


def _verdict(findings: list[Finding], pads_tested: bool) -> str:
    if failed := sum(finding.status is Status.FAILED for finding in findings):
        message = ngettext(
            "{count} check failed. Mend it, then run this again.",
            "{count} checks failed. Mend the first, then run this again.",
            failed,
        )
        return "\n" + message.format(count=failed)
    if any(finding.code == PROBLEMS["not_tried"].code for finding in findings):
        return "\n" + _("Nothing failed, but not everything was tried.")
    if any(finding.code == PROBLEMS["unmapped"].code for finding in findings):
        return "\n" + _("Nothing failed, but not every seat can play yet.")
    if pads_tested:
        return "\n" + _("Nothing failed: the table is ready to play.")
    return "\n" + _("Nothing failed. To test each pad with a finger: `doigt doctor --pads`.")

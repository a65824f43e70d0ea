"""`doigt doctor` and `doigt calibrate`."""

import sys
from itertools import chain
from pathlib import Path
from typing import Annotated

from typer import Exit, Option

from doigt.app.flags import settings_in_force
from doigt.app.workbench import open_workbench, store_calibration
from doigt.checks.finding import Finding, all_ok
from doigt.checks.memory_card import check_memory_card
from doigt.checks.microphone import check_microphone
from doigt.checks.parts import check_outputs
from doigt.checks.prompts import hands_off
from doigt.checks.report import depths, summary
from doigt.checks.report import report as whole_report
from doigt.cli.findings import conclusion, print_finding, print_learnt_pads, print_prompt
from doigt.cli.flags import BoardOption, LangOption, TableOption, chosen_board, within
from doigt.cli.json_output import print_json
from doigt.errors import DeviceError
from doigt.files.atomic import write_output
from doigt.files.refusals import writing_where_asked
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.home import home
from doigt.language import N_, _

_PADS_TABLE_WINS = N_(
    "The [pads] table in the settings disagrees, and wins: remove it to use this map."
)
SeatsOption = Annotated[int | None, Option(metavar="N", help=_("How many seats you built."))]
InjectOption = Annotated[
    list[str] | None,
    Option(metavar="KIND[:PAD|ADDRESS]", help=_("Make this mistake on the simulator first.")),
]


def doctor(
    board: BoardOption = None,
    pads: Annotated[bool, Option("--pads", help=_("Also test each pad with a finger."))] = False,
    seats: SeatsOption = None,
    report: Annotated[
        Path | None,
        Option(metavar="FILE", readable=False, help=_("Write a file to attach to a bug report.")),
    ] = None,
    announce: Annotated[
        bool, Option("--announce", help=_("Also give the findings as beeps, lights and speech."))
    ] = False,
    inject: InjectOption = None,
    table: TableOption = None,
    lang: LangOption = None,
    json: Annotated[bool, Option("--json", help=_("Print the findings as JSON."))] = False,
) -> None:
    within("--seats", seats, MIN_PLAYERS, MAX_PLAYERS)
    chosen, fingers = chosen_board(board, table)
    settings = settings_in_force(lang)
    findings: list[Finding] = []
    opened = open_workbench(chosen, fingers, inject or [], settings, print_prompt)
    with opened as (examination, announcer, ask):
        if chosen == "pi" and not json:
            print_prompt(hands_off())
        for finding in chain(
            check_memory_card(settings, examination.platform.buses),
            examination.without_fingers(),
            check_outputs(announcer, settings, home()),
            check_microphone(settings),
            examination.with_fingers(ask, _seats_built(seats, settings)) if pads else (),
        ):
            findings.append(finding)
            if not json:
                print_finding(finding)
        if json:
            print_json(summary(findings))
        else:
            print("\n" + conclusion(findings, pads))
        if report:
            content = whole_report(findings, examination, settings, chosen, depths(examination))
            with writing_where_asked(report):
                write_output(report, content)
            print(_("The report is in {path}.").format(path=report), file=sys.stderr)
        if announce:
            announcer.findings(findings)
    raise Exit(0 if all_ok(findings) else 1)


def calibrate(
    board: BoardOption = None,
    seats: SeatsOption = None,
    inject: InjectOption = None,
    table: TableOption = None,
    lang: LangOption = None,
) -> None:
    """Nothing is written until every pad has been measured."""
    within("--seats", seats, MIN_PLAYERS, MAX_PLAYERS)
    chosen, fingers = chosen_board(board, table)
    settings_in_force(lang, calibrated=False)  # refuses bad settings, but not a bad calibration
    settings = safe_settings(home())
    opened = open_workbench(chosen, fingers, inject or [], settings, print_prompt)
    with opened as (examination, announcer, ask):
        print_prompt(hands_off())
        calibration, findings = examination.calibrate(ask, _seats_built(seats, settings))
        for finding in findings:
            print_finding(finding, to_stderr=calibration is None)
        if calibration is None:
            announcer.findings(findings)
            raise DeviceError(_("Nothing was changed. Mend that, then calibrate again."))
        if calibration.pads:
            print_learnt_pads(examination)
        if settings.maps_pads and not calibration.pads.items() <= settings.wiring.pads.items():
            print(_(_PADS_TABLE_WINS))
        if path := store_calibration(chosen, calibration):
            print(_("Stored in {path}.").format(path=path))
            announcer.findings(findings)
        else:
            print(_("Not stored: it would replace the real board's calibration."))


def _seats_built(flag: int | None, settings: Settings) -> int | None:
    """How many seats were built. None if neither the flag nor the settings say."""
    return flag or (settings.seats if settings.seats < MAX_PLAYERS else None)

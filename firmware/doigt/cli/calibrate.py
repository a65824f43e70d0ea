"""`doigt calibrate`. Nothing is written until every pad has been measured."""

from rich.console import Console
from rich.table import Table

from doigt.app.flags import settings_in_force
from doigt.app.workbench import open_workbench, store_calibration
from doigt.board.wiring import hexadecimal
from doigt.checks.examination import Examination
from doigt.checks.prompts import hands_off
from doigt.cli import workbench
from doigt.cli.flags import BoardOption, LangOption, TableOption, chosen_board, within
from doigt.errors import DeviceError
from doigt.files.calibration import Calibration
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.game import MAX_PLAYERS, MIN_PLAYERS
from doigt.home import home
from doigt.language import _


def calibrate(
    board: BoardOption = None,
    seats: workbench.SeatsOption = None,
    inject: workbench.InjectOption = None,
    table: TableOption = None,
    lang: LangOption = None,
) -> None:
    within("--seats", seats, MIN_PLAYERS, MAX_PLAYERS)
    chosen, fingers = chosen_board(board, table)
    settings_in_force(lang, calibrated=False)  # refuses bad settings, but not a bad calibration
    settings = safe_settings(home())
    opened = open_workbench(chosen, fingers, inject or [], settings, workbench.say)
    with opened as (examination, announcer, ask):
        workbench.say(hands_off())
        calibration, findings = examination.calibrate(ask, workbench.built(seats, settings))
        for finding in findings:
            workbench.show(finding, to_stderr=calibration is None)
        if calibration is None:
            announcer.findings(findings)
            raise DeviceError(_("Nothing was changed. Mend that, then calibrate again."))
        if calibration.pads:
            _show(calibration, examination, settings)
        if path := store_calibration(chosen, calibration):
            print(_("Stored in {path}.").format(path=path))
            announcer.findings(findings)
        else:
            print(_("Not stored: it would replace the real board's calibration."))


def _show(calibration: Calibration, examination: Examination, settings: Settings) -> None:
    table = Table(_("Pad"), _("Chip"), _("Electrode"), _("Finger"), _("Noise"), box=None)
    for pad, electrode in calibration.pads.items():
        depth, noise = examination.presses[pad].depth, examination.rests[electrode].noise
        figures = electrode.number, depth, f"±{noise}"
        table.add_row(pad, hexadecimal(electrode.address), *map(str, figures))
    Console(markup=False).print(table)
    mapped = settings.wiring.pads
    if settings.maps_pads and any(mapped.get(p) != e for p, e in calibration.pads.items()):
        print(_("The [pads] table in the settings disagrees, and wins: remove it to use this map."))

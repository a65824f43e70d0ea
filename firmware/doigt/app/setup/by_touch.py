"""The pad test with no phone: the table asks, and answers, with its own parts."""

from collections.abc import Callable

from msgspec.structs import replace

from doigt.app.flags import BoardName
from doigt.app.setup.choices import ON_ONE_CHIP
from doigt.app.workbench import store_calibration
from doigt.checks import problems
from doigt.checks.bench import Bench
from doigt.checks.pads import filled_in
from doigt.checks.prompts import Prompt
from doigt.checks.steps import try_out
from doigt.errors import DoigtError
from doigt.files.settings_loader import safe_settings
from doigt.home import home


def try_by_touch(bench: Bench, board: BoardName, say: Callable[[Prompt], None]) -> None:
    settings = safe_settings(home(), calibrated=False)
    seats = settings.seats if settings.seats < ON_ONE_CHIP else None
    calibration, findings = try_out(bench, settings, "pads", seats, say)
    if calibration:
        # Nobody said how many seats there are: one that went untouched keeps its usual place.
        pads = calibration.pads and filled_in(calibration.pads, settings.wiring())
        try:
            store_calibration(board, replace(calibration, pads=pads))
        except DoigtError as error:
            findings = [problems.CANNOT_START.found("pads", error=error)]
    with bench.announcer(settings) as announcer:
        announcer.findings(findings)

"""Learns which electrode each pad is on, and whether the table can play."""

from collections.abc import Sequence

from doigt.board.wiring import ELECTRODES, Wiring
from doigt.checks.buttons import ButtonExamination
from doigt.checks.examination import Examination, not_built
from doigt.checks.finding import Finding, all_ok
from doigt.checks.pads import built, faulty_pads
from doigt.checks.walk import Guide
from doigt.files.calibration import Calibration
from doigt.referee.pads import ALL_PADS, seat_of


def calibrate(
    examination: Examination, wiring: Wiring, guides: Sequence[Guide], seats: int | None
) -> tuple[Calibration | None, list[Finding]]:
    """None if a pad or a chip is at fault: half a map would be worse than the old one."""
    # A pad's own trouble is judged below, once it is known which electrodes have pads at all.
    list(examination.find_chips())
    if examination.obstacles:
        return None, examination.obstacles
    if isinstance(examination, ButtonExamination):
        findings = examination.learn(guides, seats)
        return Calibration({}, buttons=examination.pins) if all_ok(findings) else None, findings
    room = max(map(seat_of, ALL_PADS[: ELECTRODES * len(examination.chips)]))
    pads = [pad for pad in ALL_PADS if seat_of(pad) <= (seats or room)]
    if broke_off := examination.walk(pads, guides):
        return None, [broke_off]
    presses = examination.presses if seats else built(examination.presses)
    if faults := list(faulty_pads(presses, wiring, examination.rests)):
        return None, faults
    findings = list(examination.together(presses))
    if not all_ok(findings):
        return None, [finding for finding in findings if not finding.ok]
    if silent := [pad for pad in pads if pad not in presses]:
        findings.append(not_built(silent))
    return Calibration({pad: press.electrode for pad, press in presses.items()}), findings

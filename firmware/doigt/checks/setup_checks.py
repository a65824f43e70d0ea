"""The part of `doctor` or `calibrate` that the set-up page runs on each step."""

from itertools import takewhile

from msgspec.structs import replace

from doigt.checks.bench import Bench
from doigt.checks.examination import Examination, pads_of_seats
from doigt.checks.finding import Finding, Status, all_ok
from doigt.checks.guide import Check, GuideStep
from doigt.checks.memory_card import check_memory_card
from doigt.checks.microphone import hear_a_number
from doigt.checks.pads import filled_in
from doigt.checks.parts import check_outputs
from doigt.checks.problems import PROBLEMS
from doigt.checks.prompts import Ask, Prompt, ask_all, hands_off
from doigt.checks.report import keep_pad_test, last_pad_tests, report
from doigt.files.calibration import Calibration
from doigt.files.settings import Settings
from doigt.home import home
from doigt.language import _, terminal_language
from doigt.referee.pads import Pad

_OF_THE_PI = ("platform", "gpio", "i2c")


def pads_tested(check: Check | None, seats: int) -> tuple[Pad, ...]:
    return pads_of_seats({"first_seat": 1, "pads": seats}.get(check or "", 0))


def check_quietly(
    bench: Bench, settings: Settings, check: Check | None, seats: int
) -> list[Finding]:
    """The silent checks of a step, which need no finger and are repeated while it is shown."""
    if check not in ("pi", "chip", "first_seat", "pads"):
        return []
    examination = _examination_as_last_tested(bench, settings)
    if check == "pi":
        return list(takewhile(lambda f: f.name in _OF_THE_PI, examination.without_fingers()))
    built = set(pads_tested(check, seats))
    findings = [
        finding
        for finding in examination.without_fingers()
        if finding.status is not Status.ABSENT
        if finding in examination.obstacles or not finding.pads or built & {*finding.pads}
    ]
    return [*findings, *examination.missing_chips(seats)]


def check_choices(bench: Bench, settings: Settings, seats: int) -> list[Finding]:
    """Why the kit or the seats that were chosen would not all play."""
    findings = list(check_memory_card(settings, bench.platform.buses))
    wiring = settings.wiring
    unknown = [pad for pad in pads_of_seats(seats) if pad not in wiring.pads]
    if unknown and wiring.sensor != "buttons":
        findings.append(PROBLEMS["not_learnt"].found("pads", unknown))
    return findings


def check_with_builder(
    bench: Bench, settings: Settings, step: GuideStep, seats: int | None, show: Ask
) -> tuple[Calibration | None, list[Finding]]:
    """Runs the step's test. It gives a calibration only if every pad was tested, and passed."""
    if step.part:
        return None, _try_part(bench, settings, step.part)
    if step.checks == "microphone":
        show(Prompt(_("Say a number from 0 to 9, as you would in the game.")))
        return None, [hear_a_number(settings, terminal_language(), bench.allow_interruption)[1]]
    examination, whole = bench.examination(settings), step.checks == "pads"
    with bench.announcer(settings) as announcer:
        # The page comes first, since the announcer waits for its beep to end.
        ask = ask_all(show, announcer.signal, announcer.read_out, *bench.hands)
        ask(hands_off())
        calibration, findings = examination.calibrate(ask, seats if whole else 1)
    # The note on unbuilt seats names a flag, which is of no use without a terminal.
    findings = [finding for finding in findings if finding.status is not Status.ABSENT]
    keep_pad_test(findings, examination, whole)
    return calibration if whole else None, findings


def bug_report(bench: Bench, settings: Settings, board: str) -> tuple[list[Finding], bytes]:
    """Every check that needs no finger, and then the last pad tests."""
    examination = _examination_as_last_tested(bench, settings)
    findings = [*check_memory_card(settings, bench.platform.buses), *examination.without_fingers()]
    with bench.announcer(settings) as announcer:
        findings += check_outputs(announcer, settings, home())
    tests = last_pad_tests().values()
    findings += [finding for test in tests for finding in test.findings]
    presses = {pad: press for test in tests for pad, press in test.presses.items()}
    return findings, report(findings, examination, settings, board, presses)


def can_play(bench: Bench, settings: Settings) -> bool:
    examination = bench.examination(settings)
    list(examination.find_chips())
    return examination.can_play


def _examination_as_last_tested(bench: Bench, settings: Settings) -> Examination:
    """Names pads by the map of the last failed test, since that stored no calibration."""
    wiring = settings.wiring
    for test in last_pad_tests().values():
        if not all_ok(test.findings):
            wiring = replace(wiring, pads=filled_in(test.pads, wiring))
    return bench.examination(replace(settings, wiring=wiring))


def _try_part(bench: Bench, settings: Settings, part: str) -> list[Finding]:
    """Tries one part with the others turned off, or the piezo could pass for the speaker."""
    others = {other: False for other in settings.parts.__struct_fields__ if other != part}
    settings = replace(settings, parts=replace(settings.parts, **others))
    with bench.announcer(settings) as announcer:
        findings = check_outputs(announcer, settings, home())
        return [f for f in findings if getattr(settings.parts, f.name, True)]

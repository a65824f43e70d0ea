"""Set-up's steps, and the part of `doctor` or `calibrate` that checks each."""

from collections.abc import Callable, Sequence
from itertools import takewhile

from msgspec.structs import replace

from doigt.checks import problems
from doigt.checks.bench import Bench
from doigt.checks.finding import Finding, Status, all_ok
from doigt.checks.guide import Check, Step, steps_for
from doigt.checks.memory_card import check_memory_card
from doigt.checks.microphone import hear_a_number
from doigt.checks.pads import filled_in
from doigt.checks.parts import check_outputs
from doigt.checks.past_tests import PastTest, keep_test, past_tests
from doigt.checks.prompts import Prompt, Prompts, hands_off
from doigt.checks.report import Depths, depths, report
from doigt.files.calibration import Calibration
from doigt.files.settings import Settings
from doigt.home import home
from doigt.language import N_, _, terminal_language
from doigt.referee.pads import ALL_PADS, Pad, pads_of, seat_of

_KIT = Step(
    "kit",
    N_("What are you building?"),
    (N_("Each step is checked as you go. Switch the table off before you move a wire on the Pi."),),
    None,
    None,
)
_SOUND = Step(
    "sound",
    N_("The sound"),
    (N_("With a speaker plugged in, the table says whose turn it is. It plays without one too."),),
    None,
    "speaker",
)
_MICROPHONE = Step(
    "microphone",
    N_("A microphone, if you have one"),
    (
        N_(
            "With a USB microphone the table hears the calls. Plug it in, and stand it in the "
            "middle. The table plays without one too."
        ),
    ),
    None,
    "microphone",
)
_DECK = Step(
    "deck",
    N_("The deck"),
    (N_("The usual deck is our own mix. If you own the box, enter its real cards."),),
    None,
    None,
)
_PLAY = Step(
    "play",
    N_("Time to play"),
    (N_("Everyone sits at a seat, and rests a finger on a pad to join."),),
    None,
    "chip",
)
_PARTS: dict[Check, tuple[str, ...]] = {
    "speaker": ("speaker", "speech"),
    "piezo": ("piezo",),
    "lights": ("seat_leds", "leds", "display"),
}
_OF_THE_PI = ("platform", "gpio", "i2c")


def setup_steps(settings: Settings) -> tuple[Step, ...]:
    building = steps_for(settings)
    sound = () if any(step.checks == "speaker" for step in building) else (_SOUND,)
    return _KIT, *building, *sound, _MICROPHONE, _DECK, _PLAY


def pads_tested(check: Check | None, seats: int) -> tuple[Pad, ...]:
    if check == "first_seat":
        return pads_of(1)
    return tuple(pad for pad in ALL_PADS if seat_of(pad) <= seats) if check == "pads" else ()


def can_be_tried(check: Check | None) -> bool:
    """Whether it has a test that needs the builder's fingers, eyes, ears or voice."""
    return check in (*_PARTS, "first_seat", "pads", "microphone")


def look(bench: Bench, settings: Settings, check: Check | None, seats: int) -> list[Finding]:
    """What needs nobody and makes no sound, so that it can be done again and again."""
    if check in (None, "microphone", *_PARTS):
        return []
    examination = bench.examination(_as_last_found(settings))
    if check == "pi":
        return list(takewhile(lambda f: f.name in _OF_THE_PI, examination.without_fingers()))
    built = set(pads_tested(check, seats))
    findings = [
        finding
        for finding in examination.without_fingers()
        if finding.status is not Status.ABSENT
        if finding in examination.obstacles or not finding.pads or built & {*finding.pads}
    ]
    return [*findings, *examination.lacking(seats)]


def _as_last_found(settings: Settings) -> Settings:
    """A test that fails stores no calibration, but what it learnt still names the pads best."""
    wiring = settings.wiring()
    for test in past_tests(home()):
        if not all_ok(test.findings):
            wiring = replace(wiring, pads=filled_in(test.pads, wiring))
    return replace(settings, wired=wiring)


def warnings(bench: Bench, settings: Settings, seats: int) -> list[Finding]:
    """Why the kit or the seats that were chosen would not all play."""
    findings = list(check_memory_card(settings, bench.platform.buses))
    wiring = settings.wiring()
    unknown = [pad for pad in pads_tested("pads", seats) if pad not in wiring.pads]
    if unknown and wiring.sensor != "buttons":
        findings.append(problems.NOT_LEARNT.found("pads", unknown))
    return findings


def try_out(
    bench: Bench, settings: Settings, check: Check, seats: int | None, say: Callable[[Prompt], None]
) -> tuple[Calibration | None, list[Finding]]:
    """Only a test of every pad, if each is sound, gives a calibration."""
    if check in _PARTS:
        return None, _show_off(bench, settings, _PARTS[check])
    if check == "microphone":
        say(Prompt(_("Say a number from 0 to 9, as you would in the game."), "remark"))
        return None, [_hear(bench, settings)]
    examination, whole = bench.examination(settings), check == "pads"
    with bench.announcer(settings) as announcer:
        # The announcer comes after the words, since it takes its time over a beep.
        guides = [Prompts(say), announcer, Prompts(announcer.prompt), *bench.hands]
        say(hands_off())
        announcer.prompt(hands_off())
        calibration, findings = examination.calibrate(guides, seats if whole else 1)
    keep_test(home(), PastTest(findings, examination.learnt.pads, depths(examination)), whole)
    return calibration if whole else None, findings


def _hear(bench: Bench, settings: Settings) -> Finding:
    def stopped() -> bool:
        bench.check_in()
        return False

    return hear_a_number(settings, terminal_language(), stopped)[1]


def _show_off(bench: Bench, settings: Settings, names: Sequence[str]) -> list[Finding]:
    """With the other parts off, or the piezo would pass for the speaker."""
    others = {part: False for part in settings.parts.__struct_fields__ if part not in names}
    settings = replace(settings, parts=replace(settings.parts, **others))
    with bench.announcer(settings) as announcer:
        findings = list(check_outputs(announcer, settings, home()))
    # A strip that nobody wired opens all the same, and a screen is optional.
    unbuilt = ("leds", "display") if settings.parts.seat_leds else ()
    return [
        finding
        for finding in findings
        if finding.name in names
        and finding.name not in unbuilt
        and getattr(settings.parts, finding.name, True)
    ]


def bug_report(bench: Bench, settings: Settings, board: str) -> tuple[list[Finding], bytes]:
    """Every check that needs no finger, and then the last pad tests."""
    examination = bench.examination(_as_last_found(settings))
    findings = [*check_memory_card(settings, bench.platform.buses), *examination.without_fingers()]
    with bench.announcer(settings) as announcer:
        findings += check_outputs(announcer, settings, home())
    presses: Depths = {}
    for test in past_tests(home()):
        findings += test.findings
        presses |= test.presses
    return findings, report(findings, examination, settings, board, presses)


def has_chip(bench: Bench, settings: Settings) -> bool:
    """Whether play could start."""
    examination = bench.examination(settings)
    list(examination.find_chips())
    return examination.can_play

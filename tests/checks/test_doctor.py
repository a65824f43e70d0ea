import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from doigt.checks.announce import Announcer, announce_failure
from doigt.checks.parts import check_outputs
from doigt.checks.problems import PROBLEMS
from doigt.cli.commands import build_app
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.files.settings_loader import load_settings
from doigt.show.looks import RED
from doigt.table import events
from doigt_sim.faults import inject
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig
from doigt_sim.stand_in.control import StandIn
from tests.cli.playing import doigt
from tests.show.device import MarkedSpeech, find_text
from tests.table.hands import Hands

MANUAL = (Path(__file__).parents[2] / "docs/doctor.md").read_text()
BY_FINGER = (51, 52, 53, 54, 55, 58, 59, 63, 64, 65)
MISTAKES = [
    (code, kind)
    for code, kinds in re.findall(r"^\| ([1-6]\d) \|.*\| (`.*`) \|$", MANUAL, re.M)
    for kind in re.findall(r"\w+", kinds)
]


TWO_CHIPS = ("same_address", "irqs_swapped", "addr_to_3vo")


def describe_table(home, chips=1, seats=8):
    """Each emulated chip costs as much time again, so most tests have one."""
    addresses, pins = [0x5A, 0x5B][:chips], [17, 27][:chips]
    wiring = f"[wiring]\nseats = {seats}\naddresses = {addresses}\nirq_pins = {pins}"
    (home / "settings.toml").write_text(f"[parts]\nmicrophone = false\n{wiring}")


@pytest.fixture(autouse=True)
def one_chip(home):
    home.mkdir()
    describe_table(home)


def run(*words):
    return CliRunner().invoke(build_app(), [*words, "--board", "sim"])


def doctor(*flags):
    result = run("doctor", "--json", *flags)
    answer = json.loads(result.stdout)
    assert result.exit_code == (0 if answer["ok"] else 1)
    return answer["ok"], [check for check in answer["checks"] if check["code"]]


@pytest.mark.parametrize(
    ("chips", "flags"),
    [
        (1, ("--seats", "2")),
        pytest.param(2, (), marks=pytest.mark.slow),
        pytest.param(1, ("--table", "cardboard"), marks=pytest.mark.slow),
    ],
)
def test_a_sound_table_passes(home, chips, flags):
    describe_table(home, chips)
    assert doctor("--pads", *flags) == (True, [])


def test_the_manual_lists_forty_mistakes_or_more():
    assert len({kind for _code, kind in MISTAKES}) >= 40


@pytest.mark.parametrize(("code", "kind"), MISTAKES)
def test_each_mistake_is_named_as_the_manual_says(home, code, kind):
    describe_table(home, chips=2 if kind in TWO_CHIPS else 1)
    by_finger = ["--pads", "--seats", "2"] if int(code) in BY_FINGER else []
    _ok, problems = doctor("--inject", kind, *by_finger)
    first = problems[0]
    assert first["code"] == int(code)
    # A bus that is too fast also garbles reads.
    assert {problem["code"] for problem in problems} <= {int(code), 24 if code == "25" else None}
    assert first["remedy"] and re.search(
        r"pins? \d|electrode", first["detail"] + first["remedy"], re.I
    )


def test_the_report_is_one_file(tmp_path):
    doctor("--inject", "pad_shorted:2L", "--report", str(tmp_path / "report.json"))
    report = json.loads((tmp_path / "report.json").read_text())
    assert not report["ok"] and not report["electrodes"]["0x5A/2"]["usable"]


def test_on_the_pis_own_path_one_chip_and_no_other_part_is_no_failure():
    with StandIn(chips=1, irq=False) as board:
        result = doigt("doctor", "--board", "pi", "--json", env=board.environment)
    statuses = {check["name"]: check["status"] for check in json.loads(result.stdout)["checks"]}
    assert result.returncode == 0
    assert [statuses[name] for name in ("chip 0x5A", "leds", "display")] == [
        "good",
        *["absent"] * 2,
    ]


@pytest.mark.slow
def test_on_the_pis_own_path_an_idle_core_and_unwatchable_pins_are_seen():
    with StandIn(chips=1) as board:
        board.inject("idle_core")
        board.inject("no_edge_detection")
        result = doigt("doctor", "--board", "pi", "--json", env=board.environment)
    checks = {check["name"]: check for check in json.loads(result.stdout)["checks"]}
    assert checks["gpio"]["code"] == 16
    assert int(re.search(r"(\d+) kHz", checks["speed"]["detail"])[1]) == pytest.approx(250, abs=50)


def test_each_missing_part_is_named_with_its_pins(home):
    rig, settings = Rig(), load_settings(home)
    parts = EmulatedParts(rig.clock)
    parts.unplug("leds", "display", "speaker")
    with Announcer(rig, parts, settings, MarkedSpeech()) as announcer:
        found = {finding.name: finding for finding in check_outputs(announcer, settings, home)}
    for name, pin in (("leds", 19), ("display", 16), ("speaker", 12)):
        assert found[name].status == "absent" and f"pin {pin}" in found[name].remedy


def test_a_finding_comes_as_beeps_lights_pixels_and_speech():
    rig, speech, flashes, pages = Rig(), MarkedSpeech(), [], []
    parts = EmulatedParts(rig.clock)
    parts.strip.on_change = lambda: flashes.append(parts.strip.colours.count(RED))
    parts.oled.on_change = lambda: pages.append(parts.oled.rows)
    finding = PROBLEMS["bridged"].found("pads", ["2L"], where="electrode 2")
    with Announcer(rig, parts, Settings(), speech) as announcer:
        announcer.findings([finding])
    pitches = [hertz for _at, _pin, hertz in rig.gpio.tones if hertz]
    assert [pitches.count(pitch) for pitch in dict.fromkeys(pitches)] == [5, 4, 2, 1, 1]
    assert flashes.count(1) == len(pitches)
    assert speech.sentences == [finding.detail, finding.remedy]
    assert any(find_text(page, "Leave 5 mm") for page in pages)


def test_a_table_that_cannot_start_says_why():
    rig, speech = Rig(), MarkedSpeech()
    inject(rig, "addr_to_sda")
    announce_failure(rig, EmulatedParts(rig.clock), Settings(), speech, DeviceError("no chip"))
    assert "its ADDR is tied to SDA" in speech.sentences[0]


@pytest.mark.slow
def test_a_calibration_is_seen_to_mend_reversed_pads_and_moves_no_wire(home):
    describe_table(home, seats=2)
    reversed_pads = ("--inject", "pads_reversed")
    assert not doctor("--pads", *reversed_pads)[0]
    assert run("calibrate", *reversed_pads).exit_code == 0
    assert doctor("--pads", *reversed_pads) == (True, [])
    assert not doctor("--pads")[0]  # the leads are back, and the calibration stale


def test_after_calibration_any_wiring_order_and_a_weak_pad_play(home):
    mistakes = ("pads_reversed", "thick_overlay")
    assert run("calibrate", "--seats", "3", "--inject", "pads_reversed").exit_code == 0
    assert "touch" not in (home / "calibration.toml").read_text()
    rig = Rig(chips=1)
    for kind in mistakes:
        inject(rig, kind)
    table = Hands(rig=rig, wiring=load_settings(home).wiring)
    table.start(3, ["red 8"] * 5)
    table.lift("1R", at=table.count_in().beat)
    assert list(table.next(events.Count).lifts) == ["1R"]


@pytest.mark.parametrize(
    ("mistake", "code"), [("pad_unplugged", 51), ("thick_overlay", 52), ("bare_copper", 59)]
)
def test_calibration_stores_nothing_while_a_pad_is_faulty(home, mistake, code):
    result = run("calibrate", "--seats", "2", "--inject", f"{mistake}:2L")
    assert isinstance(result.exception, DeviceError) and "2L" in result.stderr
    assert f"[{code}]" in result.stderr
    assert not (home / "calibration.toml").exists()


@pytest.mark.slow
def test_seats_added_since_the_calibration_are_no_failure_and_get_a_remedy():
    assert run("calibrate", "--seats", "2").exit_code == 0
    ok, [warning] = doctor("--pads", "--seats", "3")
    assert (ok, warning["code"], warning["pads"]) == (True, 67, ["3L", "3R"])
    assert "calibrate --seats 3" in warning["remedy"]
    assert run("calibrate", "--seats", "3").exit_code == 0
    assert doctor("--pads", "--seats", "3") == (True, [])


def test_calibrate_tells_a_shorted_pad_from_one_whose_lead_is_off():
    result = run("calibrate", "--seats", "2", "--inject", "pad_shorted:2L")
    assert result.exit_code == 1 and re.findall(r"\[(\d\d)\]", result.stderr) == ["56"]

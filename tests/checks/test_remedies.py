"""A ready card has no login, so nothing that its page shows may need a terminal."""

import re

import pytest

from doigt.board import remedies
from doigt.board.hardware import switches_error
from doigt.board.wiring import Wiring
from doigt.checks.announce import Announcer
from doigt.checks.parts import check_outputs
from doigt.checks.problems import PROBLEMS
from doigt.errors import BadInput
from doigt.files.calibration import load_calibration
from doigt.files.settings import Parts, Settings
from doigt.language import set_terminal_language
from doigt_sim.faults import inject
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig
from tests.show.device import MarkedSpeech

TERMINAL = re.compile(r"`|sudo|install\.sh|/boot|/etc|pip |alsamixer|WorkingDirectory")


@pytest.fixture(autouse=True, params=["en", "fr"])
def ready_card(request, monkeypatch):
    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    monkeypatch.setenv("DOIGT_READY_CARD", "1")
    set_terminal_language(request.param)


def test_no_problem_needs_a_terminal():
    assert len(PROBLEMS) > 40
    for problem in PROBLEMS.values():
        fields = {}
        for text in (problem.detail, problem.remedy):
            fields |= dict.fromkeys(re.findall(r"\{(?!pads)(\w+)\}", text), "1")
        found = problem.found("name", **fields)
        assert not TERMINAL.search(found.detail + found.remedy), found
    for remedy in (remedies.join_groups, remedies.install_lgpio, remedies.install_gpiod):
        assert not TERMINAL.search(remedy())


def test_nor_does_a_part_that_will_not_open(home):
    rig = Rig()
    parts = EmulatedParts(rig.clock, Wiring(display_bus=4))
    parts.unplug("leds", "speaker")
    inject(rig, "unwritable_directory")
    settings = Settings(parts=Parts(seat_leds=True))
    with Announcer(rig, parts, settings, MarkedSpeech()) as announcer:
        said = [f.detail + f.remedy for f in check_outputs(announcer, settings, home)]
    assert len(announcer.trouble) == 5
    said += [str(switches_error(error)) for error in (PermissionError(), ImportError(), OSError())]
    assert [each for each in (*said, remedies.install_voice()) if TERMINAL.search(each)] == []


def test_nor_does_a_ruined_calibration(home):
    home.mkdir()
    (home / "calibration.toml").write_text("[pads")
    with pytest.raises(BadInput) as refusal:
        load_calibration(home)
    assert not TERMINAL.search(str(refusal.value))

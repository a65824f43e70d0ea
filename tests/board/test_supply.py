import json

import pytest

from doigt.app.supply_watch import SUPPLY_WATCH
from doigt.board.wiring import Wiring
from doigt.checks.examination import Examination
from doigt.checks.report import report
from doigt.checks.system import check_platform, this_platform
from doigt.files.settings import Settings
from doigt.table import events
from doigt_sim.rig import Rig
from tests.table.hands import Hands


@pytest.fixture
def alarm(tmp_path, monkeypatch):
    for number, name in enumerate(("cpu_thermal", "rpi_volt")):
        monitor = tmp_path / f"hwmon{number}"
        monitor.mkdir()
        (monitor / "name").write_text(f"{name}\n")
    monkeypatch.setattr("doigt.board.supply.MONITORS", tmp_path)
    (monitor / "in0_lcrit_alarm").write_text("0\n")
    return monitor / "in0_lcrit_alarm"


def evening(alarm, dips):
    """Returns what the players were told."""
    table = Hands()
    table.session.load([SUPPLY_WATCH])
    for raised in [0, *[1, 0] * dips]:
        alarm.write_text(f"{raised}\n")
        table.run(2)
    return [event.message for event in table.events if isinstance(event, events.Notice)]


def test_a_dip_is_told_once_and_remembered_for_five_starts(alarm):
    assert evening(alarm, dips=0) == [] and check_platform(this_platform()).code is None
    [told] = evening(alarm, dips=3)
    assert "short of power" in told
    codes = []
    for _start in range(6):
        codes.append(check_platform(this_platform()).code)
        evening(alarm, dips=0)
    assert codes == [17] * 5 + [None]
    made = report([], Examination(Rig(), Wiring(), this_platform()), Settings(), "pi", {})
    assert json.loads(made)["platform"]["starts_since_dip"] == 6

"""Dating, through the emulated chips and the real driver, on the virtual clock."""

import csv
from random import Random
from statistics import mean

import pytest

from doigt.board.sensors.sensing import Sensing
from doigt.board.wiring import Wiring
from doigt.errors import DeviceError
from doigt.referee.pads import ALL_PADS
from doigt.referee.timing import TIMINGS
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.options import Options, Player
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation
from tests.table.hands import Hands

EITHER_WAY = pytest.mark.parametrize("irq", [True, False], ids=["irq", "polled"])


def sixteen_fingers(timing="strict", **rig):
    table = Simulation(Options(timing=TIMINGS[timing]), rig=Rig(**rig))
    table.post(Start(tuple(map(Player, range(1, 9))), cards="box"))
    return table


def count_in(table):
    table.next(events.Waiting)
    table.run(0.1)  # for the very last lifts
    table.put(*ALL_PADS)
    return table.next(events.CountIn).beat


def call(table, lifts, meanwhile=lambda beat: None):
    """The count, or None if the call is to be played again."""
    beat = count_in(table)
    for pad, ms in lifts.items():
        table.lift(pad, at=beat + ms / 1000)
    meanwhile(beat)
    result = table.next(events.Count, events.Stopped)
    return result if isinstance(result, events.Count) else None


@EITHER_WAY
def test_the_irq_wire_is_found_out(irq):
    table = sixteen_fingers(irq=irq)
    call(table, {"1L": 0, "8R": 0})
    assert [chip.irq.wired for chip in table.sensing.sources] == [irq, irq]


def test_a_wire_that_falls_off_costs_no_wrong_date():
    table = sixteen_fingers()
    call(table, {"1L": 0})
    count = call(table, {"1L": -40, "2L": 30}, lambda beat: table.rig.irq_wires.clear())
    assert count.lifts == pytest.approx({"1L": -40, "2L": 30}, abs=6)
    assert not table.sensing.sources[0].irq.wired


@pytest.mark.parametrize("speed", [0.65, 0.8, 1.0, 1.2, 1.35])
def test_each_chips_period_is_measured(speed):
    table = sixteen_fingers(oscillators=(speed, 1.0))
    call(table, {})
    periods = [chip.updates.period for chip in table.sensing.sources]
    assert periods == pytest.approx([0.004 / speed, 0.004], rel=0.02)


@pytest.mark.parametrize("speed", [0.65, 0.8, 1.0, 1.2, 1.35])
def test_the_period_of_a_moving_mean_is_measured(speed):
    table = sixteen_fingers(oscillators=(speed, 1.0), filter="moving")
    periods = [chip.updates.period for chip in table.sensing.sources]
    assert periods == pytest.approx([0.004 / speed, 0.004], rel=0.1)


@EITHER_WAY
def test_a_fast_chip_and_a_slow_one_date_alike(irq):
    table, random = sixteen_fingers(irq=irq, oscillators=(1.2, 0.8)), Random(1)
    errors = {pad: [] for pad in ALL_PADS}
    for _ in range(10):
        lifts = {pad: random.uniform(-100, 100) for pad in ALL_PADS}
        for pad, ms in call(table, lifts).lifts.items():
            errors[pad].append(ms - lifts[pad])
    assert all(len(found) == 10 and max(map(abs, found)) <= 6 for found in errors.values())
    first, second = (mean(mean(errors[p]) for p in pads) for pads in (ALL_PADS[:12], ALL_PADS[12:]))
    assert abs(first - second) < 0.6 and max(abs(first), abs(second)) < 1


@EITHER_WAY
def test_no_edge_is_lost_when_all_lift_within_a_millisecond(irq):
    table, random = sixteen_fingers(irq=irq), Random(2)
    for _ in range(8):
        together = random.uniform(-50, 50)
        count = call(table, {pad: together + random.random() for pad in ALL_PADS})
        assert count.counts == (0, 0)
        assert count.lifts == pytest.approx(dict.fromkeys(ALL_PADS, together), abs=6)


@pytest.mark.slow
def test_a_finger_held_for_ten_minutes_still_lifts():
    table = sixteen_fingers()
    table.put("1L")
    table.run(600)
    assert table.view.down == ("1L",)
    table.lift("1L")
    table.run(0.1)
    assert table.view.down == ()


@EITHER_WAY
@pytest.mark.parametrize(
    ("lift", "stall", "trusted"),
    [
        (145, (140, 160), False),  # either side of the close
        (-195, (-205, -180), False),
        (0, (-8, 8), True),  # uncertain, but on time whichever way
        (0, (50, 150), False),  # long enough to hide a lift and a return
        (340, (290, 405), False),  # it outlasts the call
        (0, (-1500, -900), True),  # before anything can be a fault
    ],
)
def test_a_stall_that_matters_spoils_the_call(irq, lift, stall, trusted):
    table = sixteen_fingers(irq=irq)

    def freeze(beat):
        table.loop.run(until=beat + stall[0] / 1000)
        # A stopped process hears of the IRQ only when it runs again.
        wires, table.rig.irq_wires = table.rig.irq_wires, {}
        table.clock.run_to(beat + stall[1] / 1000)
        table.rig.irq_wires = wires
        for address, pin in wires.items():
            table.rig.gpio.pull(pin, table.rig.chips[address].irq_low)

    assert (call(table, {"1L": lift}, freeze) is not None) == trusted


@pytest.mark.slow
@pytest.mark.parametrize("timing", TIMINGS)
def test_real_human_timing(timing, shared_data):
    with (shared_data("tapping") / "taps-600ms.csv").open() as file:
        taps = [float(row["asynchrony_ms"]) for row in csv.DictReader(file)]
    window, table = TIMINGS[timing], sixteen_fingers(timing)
    checked = flagged = 0
    for start in range(0, len(taps), len(ALL_PADS)):
        lifts = dict(zip(ALL_PADS, taps[start:], strict=False))
        count = call(table, lifts)
        # A finger that stays until the count is shown has simply stayed.
        lifts = {pad: ms for pad, ms in lifts.items() if ms <= window.ends}
        assert count.lifts == pytest.approx(lifts, abs=6)
        faults = {fault.pad: fault.kind for fault in count.faults}
        for pad, ms in lifts.items():
            if min(abs(ms - window.opens), abs(ms - window.closes)) > 6:
                early, late = ms < window.opens, ms > window.closes
                assert faults.get(pad) == ("early" if early else "late" if late else None)
        checked, flagged = checked + len(lifts), flagged + len(faults)
    assert checked >= 1696 and flagged > 0


@pytest.mark.parametrize(
    ("bus", "remedy"),
    [(FileNotFoundError(), "dtparam=i2c_arm=on"), (PermissionError(), "usermod -aG i2c")],
)
def test_a_bus_that_will_not_open_names_its_remedy(bus, remedy):
    rig = Rig()
    rig.buses[1] = bus
    with pytest.raises(DeviceError, match=remedy):
        Sensing(rig, Wiring())


def test_a_missing_chip_names_its_wires():
    with pytest.raises(DeviceError, match=r"0x5A.*SDA to pin 3"):
        Sensing(Rig(chips=0), Wiring())


@pytest.mark.slow
def test_a_heavy_finger_and_a_light_one_are_dated_alike():
    table = Hands(Options(cards="box"))
    table.rig.pads["1R"].finger_pf, table.rig.pads["2R"].finger_pf = 0.8, 1.5
    table.start(3)
    errors = {"1R": [], "2R": []}
    for call in range(40):
        table.call(dict.fromkeys(errors, call / 10))
        for pad, ms in table.view.last.reading.lifts.items():
            errors[pad].append(ms - call / 10)
    assert mean(errors["1R"]) == pytest.approx(mean(errors["2R"]), abs=0.5)

"""The faults that MPR121 users report, each injected under a game. docs/doctor.md lists them."""

import pytest

from doigt.errors import DeviceError
from doigt.table import events, inputs
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from tests.bench.soak_evening import Evening
from tests.table.hands import Hands

REDS = ["red 8"] * 30


def playing(*at_start, irq=True, **where):
    rig = Rig(irq=irq)
    for kind in at_start:
        inject(rig, kind, **where)
    table = Hands(rig=rig)
    table.start(3, REDS)
    return table


def plays_right(table):
    verdict = table.play({"2R": -40})
    return (verdict.outcome, verdict.call, table.view.last.reading.faults) == ("hit", 2, ())


def test_a_lead_clipped_on_is_named_and_recalibration_mends_it():
    table = playing()
    inject(table.rig, "lead_clipped", pad="2L")
    table.run(95)  # so far it could be a patient finger
    assert not [event for event in table.events if isinstance(event, events.PadTrouble)]
    table.put("2R")
    trouble = table.next(events.PadTrouble, within=10)
    table.lift("2R")
    table.run(0.2)
    assert (trouble.pads, trouble.cause) == (("2L",), "stuck")
    table.post(inputs.Do("recalibrate"))
    table.run(1)
    assert table.view.down == () and plays_right(table)


@pytest.mark.parametrize("irq", [True, False])
@pytest.mark.parametrize(
    "kind", ["writes_dropped", "stock_write", "reset", "overcurrent", "no_chip", "bus_lost"]
)
def test_a_chip_that_drops_out_blames_nobody_and_comes_back_under_resting_fingers(kind, irq):
    table = playing(irq=irq)
    beat = table.count_in().beat
    table.clock.at(beat, lambda: inject(table.rig, kind, seconds=3))
    verdict = table.next(events.Verdict, events.Count)
    assert (verdict.outcome, verdict.doubtful, table.view.announcer) == ("replay", True, 1)
    assert table.next(events.Paused).reason == "sensor"
    assert "0x5A" in [e.sensor for e in table.events if isinstance(e, events.PadTrouble)]
    table.lift("2R", at=table.next(events.CountIn).beat)  # no finger has moved meanwhile
    count = table.next(events.Count)
    assert (count.counts, count.faults) == ((2,), ())


def test_a_lead_clipped_on_for_a_while_leaves_the_resting_finger_felt():
    table = playing()
    beat = table.count_in().beat
    table.clock.at(beat - 0.1, lambda: inject(table.rig, "lead_clipped", seconds=3))
    table.loop.run(until=beat + 5)
    assert "1R" in table.view.down


def test_a_chip_that_keeps_restarting_is_reported():
    table = playing()
    for _time in range(3):
        inject(table.rig, "reset")
        table.run(2)
    assert "unstable" in [e.cause for e in table.events if isinstance(e, events.PadTrouble)]


def test_a_long_hold_stays_a_hold():
    table = playing()
    inject(table.rig, "long_hold", pad="2R", seconds=60)
    table.run(59)
    assert table.view.down == ("2R",)
    table.run(2)
    assert table.view.down == ()


def test_a_slow_press_is_seen_and_so_is_the_next():
    table = playing("slow_press", pad="2R")
    assert plays_right(table) and plays_right(table)


def test_nobody_plays_on_a_shorted_pad():
    table = playing("pad_shorted", pad="3R")
    trouble = table.next(events.PadTrouble)
    assert (trouble.pads, trouble.cause) == (("3R",), "dead")
    assert "3L" in table.view.pads and plays_right(table)


def test_a_finger_resting_at_power_on_is_felt_once_it_has_lifted():
    table = playing("finger_at_start", pad="2R", seconds=2)
    table.run(3)
    assert plays_right(table)


@pytest.mark.parametrize("kind", ["all_ones", "all_zeros", "bit_flips", "bus_errors", "drift"])
def test_bad_reads_never_make_a_lift_or_a_fault(kind):
    table = playing()
    inject(table.rig, kind)
    for _call in range(8):
        table.skip_events()
        table.lift("2R", at=table.count_in().beat)
        table.next(events.Verdict, events.Stopped)
    counts = [event for event in table.events if isinstance(event, events.Count)]
    assert len(counts) >= 4
    assert {(count.counts, *count.lifts, count.faults) for count in counts} == {((2,), "2R", ())}


def test_no_chip_at_the_start_gives_a_wiring_hint():
    with pytest.raises(DeviceError, match=r"0x5A.*SDA to pin 3"):
        playing("no_chip")


def test_with_no_edge_detection_the_chip_is_polled():
    table = playing("no_edge_detection")
    assert table.next(events.PadTrouble).cause == "no_irq" and plays_right(table)


def test_an_unwritable_directory_is_named_and_touch_works_all_the_same():
    table = playing("unwritable_directory")
    with pytest.raises(DeviceError, match="WorkingDirectory"):
        table.rig.open_gpio()
    assert plays_right(table)


def test_a_stall_across_the_close_of_the_window_is_replayed():
    table = playing()
    beat = table.count_in().beat
    table.lift("2R", at=beat + 0.245)
    table.clock.at(beat + 0.238, lambda: inject(table.rig, "stall", seconds=0.022))
    assert table.next(events.Verdict, events.Count).doubtful


def test_drift_under_a_resting_finger_hides_no_lift():
    table = playing()
    table.put("2R")
    table.run(1)
    table.rig.pads["2R"].shift(0.35)  # a third of the finger
    table.lift("2R", at=table.count_in().beat)
    assert list(table.next(events.Verdict, events.Count).lifts) == ["2R"]
    table.next(events.Verdict)
    assert "2R" not in table.view.down and plays_right(table)


def test_drift_does_not_add_up_from_call_to_call():
    table = playing()
    for _call in range(8):
        table.count_in()
        table.rig.pads["2R"].shift(0.07)
        table.lift("2R", at=table.view.stage.beat)
        assert list(table.next(events.Count, events.Verdict).lifts) == ["2R"]
        table.put("2R")
        table.next(events.Verdict)


def test_a_few_calls_with_random_faults_have_no_wrong_verdict():
    evening = Evening(2, "cardboard").play(8)
    assert evening.wrong == [] and evening.tally["spared"] < 8


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "table"),
    [(2, "cardboard"), (6, "ideal"), (8, "overlay"), (33, "ideal"), (87, "cardboard")],
)
def test_an_evening_of_random_faults_has_no_wrong_verdict(seed, table):
    evening = Evening(seed, table).play(100)
    assert evening.wrong == [] and 0 < evening.tally["replayed"] < 25


def test_a_hovering_finger_does_not_land_because_the_other_hand_lifts():
    assert Evening(1, "overlay").play(3).wrong == []


def test_drift_under_a_resting_finger_hides_no_claim():
    table = playing()
    table.put("1R")
    table.run(1)
    table.rig.pads["1R"].shift(0.35)
    assert table.play({}).outcome == "hit" and plays_right(table)

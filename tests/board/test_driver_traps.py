"""Each trap is a scene that goes wrong with the driver as it comes, and right with our set-up."""

from contextlib import suppress

import pytest
from adafruit_mpr121 import MPR121

from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.sensors.sensing import Sensing
from doigt.board.wiring import Thresholds
from doigt.referee.signals import Edge
from doigt_sim.rig import Rig

ADDRESS, ECR = 0x5A, 0x5E


class StockPads:
    def __init__(self, rig):
        self.rig = rig
        self.driver = MPR121(rig.bus)
        self.down = False

    def changes(self, seconds):
        """What became of pad 1L."""
        seen = []
        for _ in range(round(seconds / 0.002)):
            self.rig.clock.sleep(0.002)
            if self.driver[0].value != self.down:
                self.down = not self.down
                seen.append(self.down)
        return seen


class OurPads:
    def __init__(self, rig):
        self.rig = rig
        self.sensing = Sensing(rig, rig.wiring)

    def changes(self, seconds):
        until, seen = self.rig.clock.now() + seconds, []
        while self.rig.clock.now() < until:
            signals = self.sensing.wait(until)
            seen += [s.down for s in signals if isinstance(s, Edge) and s.pad == "1L"]
        return seen


def a_slow_touch_is_seen(pads):
    pads.changes(3)
    pads.rig.move("1L", True, seconds=0.15)
    return pads.changes(1) == [True]


def a_light_touch_is_seen_just_after_the_start(pads):
    pads.rig.pads["1L"].finger_pf = 0.55
    pads.changes(0.02)
    pads.rig.move("1L", True)
    return pads.changes(0.3) == [True]


def a_finger_lifts_while_the_hand_still_hovers(pads):
    pads.changes(3)
    pads.rig.move("1L", True)
    pads.changes(0.5)
    pads.rig.pads["1L"].shift(0.19)  # the deepest dip before contact in the logs
    pads.rig.move("1L", False)
    return pads.changes(0.5) == [False]


def holding(pads):
    pads.changes(3)
    pads.rig.move("1L", True)
    assert pads.changes(0.2) == [True]


def overcurrent_is_no_lift(pads):
    holding(pads)
    pads.rig.chips[ADDRESS].trip()
    return False not in pads.changes(1)


def a_power_dip_is_noticed_and_mended(pads):
    holding(pads)
    pads.rig.chips[ADDRESS].reset()
    pads.changes(1)
    pads.rig.move("1L", False)
    return pads.changes(0.2) == [False]


def an_all_ones_read_is_no_touch(pads):
    pads.changes(3)
    pads.rig.bus.all_ones_rate = 0.1
    return pads.changes(2) == []


def a_bus_error_is_retried(pads):
    holding(pads)
    pads.rig.bus.error_rate = 0.05
    pads.rig.move("1L", False, at=pads.rig.clock.now() + 0.5)
    with suppress(OSError):
        return pads.changes(1) == [False]
    return False


@pytest.mark.parametrize(
    "scene",
    [
        a_slow_touch_is_seen,
        a_light_touch_is_seen_just_after_the_start,
        a_finger_lifts_while_the_hand_still_hovers,
        overcurrent_is_no_lift,
        a_power_dip_is_noticed_and_mended,
        an_all_ones_read_is_no_touch,
        a_bus_error_is_retried,
    ],
)
def test_reading(scene):
    def play(pads_class):
        rig = Rig(chips=1, irq=False)
        rig.pads["1L"].rest_pf = 1.0  # a level of 350, which the driver rounds down to 320
        return scene(pads_class(rig))

    assert not play(StockPads)
    assert play(OurPads)


class StockChip:
    def __init__(self, rig):
        self.driver = MPR121(rig.bus)
        rig.bus.writeto(ADDRESS, bytes([ECR, 0x85]))
        self.touched = self.driver.touched

    def set_threshold(self, value):
        self.driver[1].threshold = value


class OurChip:
    def __init__(self, rig):
        self.chip = Chip(rig.bus, ADDRESS, rig.clock, electrodes=5)
        self.chip.start({})
        self.touched = self.chip.touched

    def set_threshold(self, value):
        self.chip.start({1: Thresholds(value, 20)}, self.chip.tuning())


def a_held_finger_survives_a_new_threshold(chip, rig):
    chip.set_threshold(40)
    rig.clock.sleep(0.1)
    return chip.touched() == 1


def the_number_of_electrodes_survives_a_new_threshold(chip, rig):
    chip.set_threshold(40)
    return rig.chips[ADDRESS].read(ECR, 1)[0] & 0x0F == 5


def a_refused_threshold_leaves_the_chip_running(chip, rig):
    with pytest.raises(ValueError):
        chip.set_threshold(300)
    rig.move("1L", False)
    rig.clock.sleep(0.1)
    return chip.touched() == 0


@pytest.mark.parametrize(
    "scene",
    [
        a_held_finger_survives_a_new_threshold,
        the_number_of_electrodes_survives_a_new_threshold,
        a_refused_threshold_leaves_the_chip_running,
    ],
)
def test_writing(scene):
    def play(chip_class):
        rig = Rig(chips=1)
        chip = chip_class(rig)
        rig.clock.sleep(3)
        rig.move("1L", True)
        rig.clock.sleep(0.1)
        assert chip.touched() == 1
        return scene(chip, rig)

    assert not play(StockChip)
    assert play(OurChip)


def test_fingers_that_land_together_are_read_together():
    pads = ("1L", "6R")  # the first and the last electrode

    def torn_by_driver(delay):
        rig = Rig(chips=1)
        driver = MPR121(rig.bus)
        rig.clock.sleep(3)
        for pad in pads:
            rig.move(pad, True, seconds=1e-6)
        rig.clock.sleep(delay)
        values = [driver[electrode].value for electrode in range(12)]
        return values[0] != values[11]

    assert any(torn_by_driver(step * 0.0005) for step in range(12))
    rig = Rig(chips=1, irq=False)
    ours = OurPads(rig)
    ours.changes(1)
    for pad in pads:
        rig.move(pad, True, seconds=1e-6)
    rig.clock.sleep(0.04)
    signals = [signal for _read in range(3) for signal in ours.sensing.wait(rig.clock.now() + 0.01)]
    edges = [signal for signal in signals if isinstance(signal, Edge)]
    assert len(edges) == 2 and edges[0].at == pytest.approx(edges[1].at, abs=0.001)

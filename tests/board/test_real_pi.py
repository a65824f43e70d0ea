"""What a real Pi does that an ideal one would not."""

import subprocess
import sys
import time
from types import SimpleNamespace

import pytest

from doigt.board.parts.leds import Leds
from doigt.board.parts.piezo import Piezo
from doigt.board.sensors.mpr121.irq import IrqLine
from doigt.board.wiring import Wiring
from doigt.checks.examination import Examination
from doigt.checks.system import Platform, core_mhz
from doigt.errors import DeviceError
from doigt.show.tunes import TICK_HERTZ
from doigt.table import events
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from doigt_sim.stand_in.control import StandIn
from tests.show.device import Device

LISTENER = """
import resource, sys, threading, time
from doigt.board.hardware import Pi
from doigt.board.sensors.mpr121.irq import IrqLine
fell = threading.Event()
line = IrqLine(Pi.clock, fell.set)
assert line.listen(Pi(), 17)
before = resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw
time.sleep(0.2)
print(resource.getrusage(resource.RUSAGE_SELF).ru_nvcsw - before, flush=True)
assert fell.wait(20)
print(line.fell_at)
"""


def test_an_irq_line_is_watched_with_no_polling_and_without_lgpio():
    rig, woken = Rig(), []
    inject(rig, "unwritable_directory")
    line = IrqLine(rig.clock, lambda: woken.append(True))
    assert line.listen(rig, 17)
    rig.clock.sleep(3)
    rig.gpio.pull(17, low=True)
    assert (woken, line.fell_at, rig.gpio.wakeups_per_second) == ([True], 3, 0)


@pytest.mark.parametrize("fault", ["no_edge_detection", "gpio_forbidden"])
def test_a_line_that_cannot_be_watched_says_so(fault):
    rig = Rig()
    inject(rig, fault)
    assert not IrqLine(rig.clock, lambda: None).listen(rig, 17)


@pytest.mark.skipif(sys.platform != "linux", reason="the stand-in needs Linux")
def test_on_a_pi_the_header_is_found_by_its_label_and_nothing_wakes_until_a_fall():
    with StandIn() as chips:
        command = [sys.executable, "-c", LISTENER]
        with subprocess.Popen(command, env=chips.environment, stdout=subprocess.PIPE) as pi:
            wakeups = int(pi.stdout.readline())
            before = time.monotonic()
            chips.inject("irq_grounded")
            after = time.monotonic()
            assert before <= float(pi.stdout.readline()) <= after
    assert wakeups < 20  # lgpio's alerts would make 400


def test_a_piezo_that_was_hushed_starts_up_to_20_ms_late():
    rig, late = Rig(), []
    piezo = Piezo(rig, 12)
    for _tick in range(40):
        piezo.sound(2000)
        late.append(rig.gpio.tones[-1][0] - rig.clock.now())
        rig.clock.sleep(0.08)
        piezo.hush()
    assert 0 <= min(late) < 0.003 and 0.017 < max(late) <= 0.02


def test_the_ticks_are_on_time_all_the_same_and_a_waiting_piezo_costs_nothing():
    device = Device(without=["speaker", "display", "leds"])
    device.start(2, ["red 8"] * 5)
    for _call in range(2):
        beat = device.count_in().beat
        device.next(events.Count)
        ticks = [at - beat for at, _s, hertz in device.beeps(beat - 1.9) if hertz == TICK_HERTZ]
        assert ticks == pytest.approx([-1.8, -1.2, -0.6, 0], abs=0.002)
        device.next(events.Verdict)
    device.lift("1R", "1L", "2R", "2L")
    device.run(5)
    assert device.rig.gpio.wakeups_per_second == 50  # lgpio's idle thread


@pytest.mark.parametrize(
    ("model", "hertz", "share", "known", "line"),
    [
        ("Zero 2 W", 400_000, 0.625, True, "core_freq_min=400"),
        ("3 Model B", 400_000, 0.625, False, "core_freq_min=400"),
        ("4 Model B", 400_000, 0.4, True, "core_freq_min=500"),
        ("4 Model B", 400_000, 0.4, False, "core_freq_min=500"),
        ("4 Model B", 100_000, 0.4, False, "i2c_arm_baudrate=400000"),
        ("4 Model B", 150_000, 1.0, True, "i2c_arm_baudrate=400000"),
        ("5 Model B", 100_000, 1.0, True, "i2c_arm_baudrate=400000"),
    ],
)
def test_a_slow_bus_gets_the_line_that_cures_it(model, hertz, share, known, line):
    rig, model = Rig(chips=1), f"Raspberry Pi {model}"
    rig.bus.hertz, rig.bus.core_share = hertz, share
    pi = Platform(model, False, core_mhz(model), {1: hertz} if known else {})
    speed = next(f for f in Examination(rig, Wiring(), pi).find_chips() if f.name == "speed")
    assert speed.status == "warning" and line in speed.remedy


def remedies_for(fault):
    """The doctor's, and those of the parts that fail to open."""
    rig = Rig(chips=1)
    inject(rig, fault)
    findings = Examination(rig, Wiring(), Platform("Raspberry Pi 5")).without_fingers()
    said = [next(finding.remedy for finding in findings if finding.code)]
    for open_part in (rig.open_gpio, lambda: rig.open_i2c(1)):
        try:
            open_part()
        except DeviceError as error:
            said.append(str(error))
    return said


@pytest.mark.parametrize(
    ("fault", "by_hand"),
    [
        ("i2c_forbidden", "usermod"),
        ("gpio_forbidden", "usermod"),
        ("no_gpio_library", "pip install"),
        ("no_edge_detection", "pip install"),
    ],
)
def test_an_installed_table_is_mended_by_its_installer(fault, by_hand, monkeypatch):
    assert all(by_hand in remedy for remedy in remedies_for(fault))
    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    assert all("install.sh" in remedy and by_hand not in remedy for remedy in remedies_for(fault))


def test_so_is_its_right_to_the_lights(monkeypatch):
    def forbidden():
        raise PermissionError

    monkeypatch.setenv("DOIGT_MAY_POWER_OFF", "1")
    with pytest.raises(DeviceError, match=r"SPI.*install\.sh"):
        Leds(SimpleNamespace(open_spi=forbidden), 2)

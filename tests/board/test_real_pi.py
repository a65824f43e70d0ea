"""What a real Pi does that an ideal one would not."""

import subprocess
import sys
import time

import pytest

from doigt.board.sensors.mpr121.irq import IrqLine
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from doigt_sim.stand_in.control import StandIn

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

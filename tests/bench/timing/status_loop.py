"""The yardstick: a process that reads the chips' status without a pause, and does nothing else."""

import os
import subprocess
import sys
import time
from contextlib import suppress

from doigt.board.hardware import Pi
from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.wiring import Thresholds, Wiring
from tests.bench.timing.lifts import CHIPS, Errors, rest_all, schedule

_HALF_A_FINGER = Thresholds(50, 45)  # of an ideal one, which suits the status best


def measure(board, calls):
    command = [sys.executable, "-m", __name__]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=board.environment
    ) as loop:
        loop.stdout.readline()
        truths = []
        for call in calls:
            rest_all(board)
            truths.append(schedule(board, call, time.monotonic() + 0.2))
            time.sleep(0.4)
        loop.terminate()
        seen = [(pad, float(at)) for pad, at in map(str.split, loop.stdout)]
    errors = Errors()
    for true in truths:
        errors.add({pad: at for pad, at in seen if abs(at - true[pad]) < 0.05}, true)
    return errors


def _run():
    with suppress(OSError):  # the same favour as the sensing process asks
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    pi, wiring = Pi(), Wiring()
    bus = pi.open_i2c(wiring.touch_bus)
    chips = [Chip(bus, address, pi.clock) for address in wiring.addresses[: len(CHIPS)]]
    for chip, pads in zip(chips, CHIPS, strict=True):
        chip.start(dict.fromkeys(range(len(pads)), _HALF_A_FINGER))
    before = dict.fromkeys(chips, 0)
    print(flush=True)
    while True:
        for chip, pads in zip(chips, CHIPS, strict=True):
            status, now = chip.touched(), time.monotonic()
            if lifted := before[chip] & ~status:
                lines = (f"{pad} {now}" for e, pad in enumerate(pads) if lifted >> e & 1)
                print(*lines, sep="\n", flush=True)
            before[chip] = status


if __name__ == "__main__":
    _run()

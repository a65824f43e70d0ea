"""The limit and the baselines. Each is a process that prints the lifts it sees."""

import os
import subprocess
import sys
import time
from contextlib import suppress

from doigt.board.hardware import Pi
from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.wiring import Wiring
from tests.bench.timing.lifts import CHIPS, Errors, rest_all, schedule

RIVALS = {
    "limit": "The limit: a bare loop on the status",
    "driver": "The Adafruit driver, pad by pad",
    "poll": "A 100 Hz poll",
}


def measure(name, board, calls):
    command = [sys.executable, "-m", __name__, name]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, text=True, env=board.environment
    ) as rival:
        rival.stdout.readline()
        time.sleep(2.5)  # for the stock baseline to climb
        truths = []
        for call in calls:
            rest_all(board)
            truths.append(schedule(board, call, time.monotonic() + 0.3))
            time.sleep(0.6)
        rival.terminate()
        seen = [(pad, float(at)) for pad, at in map(str.split, rival.stdout)]
    errors = Errors()
    for true in truths:
        errors.add({pad: at for pad, at in seen if abs(at - true[pad]) < 0.1}, true)
    return errors


def _readers(name):
    """Each reads some pads, as a list of them and a function giving their bits."""
    from adafruit_mpr121 import MPR121

    pi, wiring = Pi(), Wiring()
    bus = pi.open_i2c(wiring.touch_bus)
    for address, pads in zip(wiring.addresses, CHIPS, strict=True):
        if name == "driver":
            driver = MPR121(bus, address)
            yield from (([pad], lambda c=driver[e]: c.value) for e, pad in enumerate(pads))
        else:  # with our set-up, so that only the way of reading differs
            chip = Chip(bus, address, pi.clock, len(pads))
            chip.start({})
            yield pads, chip.touched


def _run(name):
    with suppress(OSError):  # the same favour as the sensing process asks
        os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(10))
    readers = list(_readers(name))
    before = [0] * len(readers)
    print(flush=True)
    while True:
        if name == "poll":
            time.sleep(0.01 - time.monotonic() % 0.01)
        for i, (pads, read) in enumerate(readers):
            status, now = read(), time.monotonic()
            if lifted := before[i] & ~status:
                print(
                    *(f"{p} {now}" for e, p in enumerate(pads) if lifted >> e & 1),
                    sep="\n",
                    flush=True,
                )
            before[i] = status


if __name__ == "__main__":
    _run(sys.argv[1])

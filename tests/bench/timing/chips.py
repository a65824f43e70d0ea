"""What the chips on the bus, emulated or real, tell with no finger: their periods and read time."""

import json
import time
from statistics import median

from doigt.board.hardware import Pi
from doigt.board.sensors.sensing import Sensing
from doigt.board.wiring import Wiring


def read_ms(chip):
    began = time.perf_counter()
    chip.frame()
    return (time.perf_counter() - began) * 1000


if __name__ == "__main__":
    sensing, until = Sensing(Pi(), Wiring()), time.monotonic() + 2
    sensing.watch(0, until)
    while time.monotonic() < until:
        sensing.wait(until)
    found = [
        (each.address, each.updates.period * 1000, median(read_ms(each.chip) for _ in range(500)))
        for each in sensing.sources
        if each.chip
    ]
    print(json.dumps(found))

"""How finely lifts are dated, and at what cost. docs/figures.md gives the method."""

import argparse
import compileall
import json
import os
import subprocess
import sys
import time
from statistics import median
from tempfile import TemporaryDirectory

import doigt
from doigt.board.hardware import is_pi
from doigt_sim.sampler import FILTERS
from doigt_sim.stand_in.control import StandIn
from tests.bench.report import Report
from tests.bench.timing import status_loop
from tests.bench.timing.lifts import OSCILLATORS, Errors, plan
from tests.bench.timing.table import table
from tests.cli.playing import playing

_SETTLING_SECONDS, _WAITING_SECONDS = 6, 15


def chips(report, environment, true_periods=()):
    command = [sys.executable, "-m", "tests.bench.timing.chips"]
    found = json.loads(subprocess.check_output(command, env=environment))
    for position, (address, period, read) in enumerate(found):
        truth = f" (truly {true_periods[position] * 1000:.4g})" if true_periods else ""
        report.figure(f"0x{address:02X}: period", period, f"ms{truth}")
        report.figure(f"0x{address:02X}: a read of the levels", read, "ms")


def yardstick(report, calls, filter):
    print(f"A bare loop on the status: ideal, {filter}")
    with StandIn(oscillators=OSCILLATORS, filter=filter) as board:
        errors = status_loop.measure(board, calls)
        report.figure("spread", errors.spread, "ms")
        report.figure("mean", errors.mean, "ms")
        report.figure("lifts lost", errors.lost)
        steps = 4 if filter == "moving" else 1  # a moving mean changes with each sample
        chips(report, board.environment, [steps * step for _at, step in board.updates()])
    return errors.spread


def dating(report, played, calls, widest, bias):
    errors = Errors()
    in_play = played.cpu_per_cent(lambda: played.play(calls, errors))
    report.figure("spread", errors.spread, "ms", most=widest)
    report.figure("mean", errors.mean, "ms", least=-bias, most=bias)
    report.figure("between chips", errors.between_chips, "ms")
    report.figure(f"calls replayed, of {len(calls)}", played.replayed, most=0.03 * len(calls))
    report.figure("lifts lost", errors.lost, most=0)
    report.figure("CPU, in play", in_play, "%", most=15)


def ideal(report, calls):
    for filter in FILTERS:
        widest = 0.6 * yardstick(report, calls, filter)
        print(f"doigt under full load: ideal, {filter}")
        with table(parts=True, voice=True, filter=filter) as played:
            dating(report, played, calls, widest, bias=1)
            lost = played.lost_when_all_lift_at_once()
            report.figure("lifts lost, of 16 in a millisecond", lost, most=0)
            report.figure("stalls replayed, of 1", played.replays_a_stall(), least=1)
            report.figure("memory", played.megabytes, "MB", most=180)


def cardboard(report, calls):
    print("doigt under full load but for the microphone, with no IRQ wire: cardboard, blocks")
    with table(parts=True, table="cardboard", irq=False) as played:
        dating(report, played, calls, widest=18, bias=3)
        report.figure("memory", played.megabytes, "MB", most=100)


def buttons(report, calls):
    print("doigt under full load: buttons")
    with table(parts=True, voice=True, table="buttons") as played:
        errors = Errors()
        played.play(calls, errors)
        report.figure("the worst date", errors.worst, "ms", most=2)
        report.figure(f"calls replayed, of {len(calls)}", played.replayed, most=0)
        report.figure("lifts lost", errors.lost, most=0)


def waiting(report, _calls):
    print("A table with no sound but its piezo, waiting")
    for irq in (True, False):
        with table(irq=irq) as played:
            played.tap()  # an IRQ wire is found by its first fall
            time.sleep(_SETTLING_SECONDS)
            used = played.cpu_per_cent(lambda: time.sleep(_WAITING_SECONDS))
            report.figure(f"CPU, with {'an' if irq else 'no'} IRQ wire", used, "%", most=2)


def start_up(report, _calls):
    print("From the start of the process")
    imports, starts = [], []
    compileall.compile_dir(doigt.__path__[0], quiet=1)  # as pip has done for Blinka
    with StandIn() as board:
        for _try in range(7):
            began = time.monotonic()
            command = [sys.executable, "-c", "import busio, adafruit_mpr121"]
            subprocess.run(command, env=board.environment, check=True, capture_output=True)
            imports.append(time.monotonic() - began)
            began = time.monotonic()
            with playing("--board", "pi", env=board.environment) as play:
                play.next("ready")
                starts.append(time.monotonic() - began)
    report.figure("Blinka and the driver imported", median(imports) * 1000, "ms")
    report.figure("ready for a touch", median(starts) * 1000, "ms", most=4000 * median(imports))


PARTS = {part.__name__: part for part in (ideal, cardboard, buttons, waiting, start_up)}


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=10, help="of 16 lifts each")
    parser.add_argument("--only", choices=PARTS)
    flags, report = parser.parse_args(), Report()
    if is_pi():
        print("The real chips")
        chips(report, os.environ)
    for name in [flags.only] if flags.only else PARTS:
        PARTS[name](report, plan(flags.calls))
    return report.missed


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["DOIGT_HOME"]:
        sys.exit(main())

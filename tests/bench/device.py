"""The table's own parts: the beat as captured, and the answer to a touch."""

import os
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import numpy as np

from doigt.board.parts.leds import led_of
from doigt.show.looks import GREEN
from doigt.show.tunes import TICK_HERTZ, TICK_SECONDS
from doigt_sim.clock import PacedClock
from doigt_sim.rig import Rig
from doigt_sim.stand_in.control import StandIn
from tests.bench.report import Report
from tests.cli.playing import playing, rest_fingers
from tests.show.device import Device
from tests.voice.pulse import null_sink

RATE, CALLS, TOUCHES = 48_000, 8, 50


def tick_onsets(sound):
    """In samples. It listens only at the ticks' pitch, since speech runs over the first ones."""
    carrier = np.exp(-2j * np.pi * TICK_HERTZ * np.arange(len(sound)) / RATE)
    sums, width = np.cumsum(sound * carrier), RATE // 200
    loudness = abs(sums[width:] - sums[:-width])
    loud = loudness > np.percentile(loudness, 98) / 2
    starts, ends = np.flatnonzero(np.diff(loud, prepend=False, append=False)).reshape(-1, 2).T
    return starts[abs((ends - starts) / RATE - TICK_SECONDS) < TICK_SECONDS / 5]


def beats(report, folder):
    recording = Path(folder, "sink.raw")
    record = ["parec", "--format=s16le", f"--rate={RATE}", "--channels=1", "--latency-msec=20"]
    with (
        null_sink() as sink,
        recording.open("wb") as file,
        subprocess.Popen(record, env=os.environ | sink, stdout=file) as recorder,
        StandIn(parts=True) as board,
        playing("--board", "pi", "--players", 3, env=board.environment | sink) as play,
    ):
        time.sleep(3)  # for the speaker to open
        rest_fingers(board, play.next("waiting")["pads"])
        for _call in range(CALLS):
            play.next("count")
            # The table stops when nobody moves.
            board.move([("1R", False, None), ("1R", True, time.monotonic() + 0.3)])
        time.sleep(0.5)
        recorder.terminate()
    gaps = np.diff(tick_onsets(np.fromfile(recording, np.int16))) * 1000 / RATE
    errors = abs(gaps[gaps < 1000] - 600)
    report.figure("gaps between beats, captured", len(errors), least=3 * CALLS)
    report.figure("the worst is off by", errors.max(), "ms", most=1)


def touches(report, irq):
    device, random = Device(rig=Rig(clock=PacedClock(), irq=irq)), Random(1)
    lit, sounded, delays = [], [], []
    strip = device.parts.strip
    strip.on_change = lambda: (
        strip.colours[led_of("1R", 2)] == GREEN and lit.append(time.monotonic())
    )
    device.parts.sound_card.on_block = lambda _at, pcm: (
        any(pcm) and sounded.append(time.monotonic())
    )
    device.tap("1R")  # an IRQ wire is found by its first fall
    device.run(3)
    for touch in range(TOUCHES):
        device.run(6 if touch % 10 == 0 else 0)  # some find the sensing loop dozing
        lit.clear()
        sounded.clear()
        device.put("1R", at=(touched := device.now + random.uniform(0.02, 0.05)))
        device.run(0.2)
        delays.append((lit[0] - touched, sounded[0] - touched))
        device.hands_off()
        device.run(0.1)
    way, (light, sound) = "with IRQ" if irq else "polled", np.max(delays, axis=0) * 1000
    report.figure(f"touch to LEDs {way}, slowest of {TOUCHES}", light, "ms", most=30)
    report.figure(f"touch to audio buffer {way}, slowest of {TOUCHES}", sound, "ms", most=30)


if __name__ == "__main__":
    with TemporaryDirectory() as os.environ["DOIGT_HOME"]:
        report = Report()
        beats(report, os.environ["DOIGT_HOME"])
        touches(report, irq=True)
        touches(report, irq=False)
    sys.exit(report.missed)

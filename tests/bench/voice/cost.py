"""What hearing takes: the CPU for a call, and the memory of `doigt listen` and of play."""

import os
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import soundfile

from doigt.voice.model import model_folder_in
from doigt_sim.stand_in.control import StandIn
from tests.bench.report import megabytes
from tests.bench.voice.corpus import SPEECH, clips_in
from tests.cli.playing import playing, rest_fingers
from tests.voice import pulse
from tests.voice.fixtures import cached_model
from tests.voice.scenes import RATE, ROOM_20
from tools.fit_prototypes.clips import resample

USB_RATE = 48_000


def cost(report, trials):
    calls = [trials.call(clip.samples, ROOM_20, USB_RATE) for clip in clips_in("fr")]
    report.figure("CPU a call, at 48 kHz", np.mean([call.cpu_ms for call in calls]), "ms", most=40)
    with TemporaryDirectory() as home:
        model_folder_in(Path(home)).symlink_to(cached_model().parent)
        os.environ["DOIGT_HOME"] = home
        words = SPEECH.glob("en/*_jackson_*.flac")
        report.figure("peak memory of doigt listen", listen_megabytes(*words), "MB", most=120)
        largest = listen_megabytes(largest_recording(Path(home, "largest.wav")))
        report.figure("on 30 s of stereo at 192 kHz", largest, "MB", most=150)
        report.figure("memory of play, having heard a call", play_megabytes(), "MB", most=180)


def largest_recording(path):
    sound = np.random.default_rng(0).normal(0, 1e-4, (30 * 192_000, 2))
    word = resample(clips_in("en")[0].samples, RATE, 192_000)
    sound[192_000:][: len(word)] += word[:, None]
    soundfile.write(path, sound, 192_000, "PCM_24")
    return path


def listen_megabytes(*calls):
    # Asked of the child itself: its resource usage would include this process's size at the fork.
    program = (
        "import atexit, doigt.cli\n"
        "atexit.register(lambda: print(open('/proc/self/status').read()))\n"
        "doigt.cli.main()"
    )
    command = [sys.executable, "-c", program, "listen", *calls]
    status = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def play_megabytes():
    """With every part on, and the sensing process."""
    flags = "--board", "pi", "--players", 3, "--calls", "voice"
    with (
        pulse.null_sink() as sink,
        StandIn(parts=True) as board,
        playing(*flags, env=board.environment | sink) as play,
    ):
        heard = None
        while heard is None:
            rest_fingers(board, play.next("waiting")["pads"])
            beat = play.next("count_in")["beat"]
            board.move([("2R", False, beat)])
            pulse.say(SPEECH / "en/2_jackson_2.flac", beat, sink)
            heard = play.next("verdict")["call"]
        return megabytes(play.process.pid)

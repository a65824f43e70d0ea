"""How well calls are heard, on real recordings placed in made-up rooms. See docs/voice.md."""

import argparse
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

import numpy as np
import soundfile

from doigt.voice.enrolment import ORDER
from doigt.voice.voiceprint import NUMBERS
from doigt_sim.microphone import resample
from tests.bench.report import Report
from tests.bench.voice_trials import REPORTED, SPEECH, Trials, clip
from tests.voice.scenes import QUIET, RATE, ROOM_10, ROOM_20, Room

# In per cent: right after two takes, and after one count; onset within 50 ms, and within 150 ms.
# One count may lose 8 points on the 89.0, 73.3 and 45.4 that two takes were first measured at.
TARGETS = {QUIET: (88, 81, 95, 98), ROOM_20: (58, 65.3, 80, 95), ROOM_10: (25, 37.4, 65, 92)}
MOST_WRONG = 1
MISCOUNTS = ((), ORDER[1:], ORDER[:-1], (0, *ORDER), (*ORDER[:3], None, *ORDER[4:]))
LOUD_PIEZO = Room("Quiet, piezo 15 dB over the word", tone_db=15, piezo=True, tone_hz=1850)
USB_RATE = 48_000


class VoiceReport(Report):
    def figure(self, name, value, unit="%", **target):
        super().figure(name, value, unit, **target)

    def numbers(self, name, said_and_heard, right=None, wrong=None):
        said, heard = np.array([(s, -1 if h is None else h) for s, h in said_and_heard]).T
        self.figure(f"{name}, right", 100 * np.mean(heard == said), least=right)
        self.figure(f"{name}, wrong", 100 * np.mean((heard != said) & (heard >= 0)), most=wrong)


def recording(number, speaker, take):
    return clip(SPEECH / f"en/{number}_{speaker}_{take}.flac")


def count_of(speaker, take, order=ORDER):
    return [None if number is None else recording(number, speaker, take) for number in order]


def counted_voices(trials, report, room, repeats):
    """Each speaker counts with take 0, and again with take 1: two separate enrolments."""
    counts = [(s, trials.count(count_of(s, t), room)) for s in REPORTED for t in (0, 1) * repeats]
    learnt = [(speaker, count) for speaker, count in counts if count.takes]
    print(f"Counting aloud, {room.name}: {len(counts)} counts")
    report.figure("learnt at the first try", 100 * len(learnt) / len(counts))
    if learnt:
        report.figure("time taken, slowest", max(c.seconds for _, c in learnt), "s", most=10)
        report.figure("CPU to learn one", np.mean([c.cpu_s for _, c in learnt]), "s")
    wrong = [count_of(s, t, order) for s in REPORTED for t in (0, 1) for order in MISCOUNTS]
    mislearnt = sum(bool(trials.count(clips, room).takes) for clips in wrong)
    report.figure(f"learnt from {len(wrong)} wrong counts", mislearnt, "")
    return [(speaker, trials.voiceprint(count.takes)) for speaker, count in learnt]


def two_take_voices(trials, room):
    """As `doigt listen --enrol` makes them, and as voices were stored before counting aloud."""

    def takes(number, speaker):
        made = (trials.take(recording(number, speaker, take), room) for take in (0, 1) * 2)
        return [*islice((take for take in made if take is not None), 2)]

    return [(s, trials.voiceprint({n: takes(n, s) for n in NUMBERS})) for s in REPORTED]


def answers(calls, voices):
    return [(n, call.number(v)) for n, s, call in calls for speaker, v in voices if speaker == s]


def english(trials, report, repeats):
    twice = two_take_voices(trials, QUIET)
    enrolling = Trials(seed=1)  # so that adding to it changes no call
    counted = counted_voices(enrolling, report, QUIET, repeats)
    tests = [(n, s, recording(n, s, t)) for s in REPORTED for n in range(9) for t in range(2, 10)]
    for room in (*TARGETS, LOUD_PIEZO):
        right, after_count, within_50, within_150 = TARGETS.get(room, [None] * 4)
        calls = [(n, s, trials.call(w, room)) for n, s, w in tests * repeats]
        print(f"{room.name}: {len(tests)} recordings, {repeats} placings each")
        errors = np.abs([call.onset_error_ms for *_, call in calls])
        report.figure("onset within 50 ms", 100 * np.mean(errors <= 50), least=within_50)
        report.figure("onset within 150 ms", 100 * np.mean(errors <= 150), least=within_150)
        heard = zip(calls, answers(calls, twice), strict=True)
        waits = [call.wait_ms for (*_, call), (_, number) in heard if number is not None]
        report.figure("verdict after the word or count, 95 in 100", np.quantile(waits, 0.95), "ms")
        report.figure("verdict after the word or count, slowest", max(waits), "ms", most=300)
        report.numbers("one count", answers(calls, counted), after_count, MOST_WRONG)
        report.numbers("two takes", answers(calls, twice), right, MOST_WRONG)
        if room.babble_db and (noisy := counted_voices(enrolling, report, room, repeats)):
            report.numbers("one count in this room", answers(calls, noisy), wrong=MOST_WRONG)
            noisy = two_take_voices(enrolling, room)
            report.numbers("two takes in this room", answers(calls, noisy))

    print(f"Other words, Quiet: {len(trials.other_words)} recordings against each speaker")
    others = [trials.call(word, QUIET) for word in trials.other_words * repeats]
    for name, voices in {"one count": counted, "two takes": twice}.items():
        passed = [call.number(voice) is not None for call in others for _, voice in voices]
        report.figure(f"{name}, accepted", 100 * np.mean(passed), most=7)

    print("Cost")
    calls = [trials.call(w, ROOM_20, USB_RATE) for *_, w in tests[::4]]
    report.figure("CPU a call, at 48 kHz", np.mean([call.cpu_ms for call in calls]), "ms", most=25)
    words = SPEECH.glob("en/*_jackson_[2-9].flac")
    report.figure("peak memory of doigt listen", listen_megabytes(*words), "MB", most=120)
    report.figure("on 30 s of stereo at 192 kHz", largest_recording_megabytes(), "MB", most=150)


def largest_recording_megabytes():
    sound = np.random.default_rng(0).normal(0, 1e-4, (30 * 192_000, 2))
    word = resample(recording(3, "jackson", 2), RATE, 192_000)
    sound[192_000:][: len(word)] += word[:, None]
    with tempfile.TemporaryDirectory() as folder:
        soundfile.write(path := Path(folder, "largest.wav"), sound, 192_000, "PCM_24")
        return listen_megabytes(path)


def listen_megabytes(*calls):
    # Asked of the child itself: its resource usage would include this process's size at the fork.
    program = (
        "import atexit, doigt.cli\n"
        "atexit.register(lambda: print(open('/proc/self/status').read()))\n"
        "doigt.cli.main()"
    )
    with tempfile.TemporaryDirectory() as folder:
        for take in SPEECH.glob("en/*_jackson_[01].flac"):
            Path(folder, take.name).symlink_to(take.resolve())
        command = [sys.executable, "-c", program, "listen", "--enrol", folder, *calls]
        status = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e6


def french_voices(root):
    """One take of each digit by each. All but the first come from Debian packages."""
    voices = {"june": [clip(SPEECH / f"fr/{n}_june_0.flac") for n in NUMBERS]}
    if (folder := root / "usr/share/asterisk/sounds/fr/digits").is_dir():
        gsm = {"format": "RAW", "subtype": "GSM610", "samplerate": 8000, "channels": 1}
        takes = [soundfile.read(folder / f"{n}.gsm", 80_000, **gsm)[0] for n in NUMBERS]
        voices["armelle"] = [resample(take, 8000, RATE) for take in takes]
    if (folder := root / "usr/share/tuxpaint/stamps/symbols/math").is_dir():
        for name, ending in {"tuxpaint 1": "fr", "tuxpaint 2": "desc_fr"}.items():
            voices[name] = [clip(folder / f"{n}_{ending}.ogg") for n in NUMBERS]
    return voices


def french(trials, report, voices, repeats):
    takes = {name: [trials.take(word) for word in words] for name, words in voices.items()}
    counts = {
        name: [trials.count([words[n] for n in ORDER]).takes for _try in range(2 * repeats)]
        for name, words in voices.items()
    }
    print("French, counting aloud, Quiet")
    for name, tries in counts.items():
        report.figure(f"{name}, learnt at the first try", 100 * np.mean([*map(bool, tries)]))
    for room in TARGETS:
        own, strangers, errors = [], [], []
        for name, words in voices.items():
            others = [takes[other] for other in voices if other != name]
            itself = [trials.voiceprint(learnt) for learnt in counts[name] if learnt]
            rest = others and trials.voiceprint(
                {n: [other[n] for other in others] for n in NUMBERS}
            )
            for number in [*range(9)] * 5:
                pace = trials.rng.uniform(0.92, 1.08)
                call = trials.call(resample(words[number], RATE * pace, RATE), room)
                own += [(number, call.number(voice)) for voice in itself]
                strangers += [(number, call.number(rest))] if rest else []
                errors.append(abs(call.onset_error_ms))
        print(f"French, {room.name}")
        report.figure("onset within 150 ms", 100 * np.mean(np.array(errors) <= 150))
        report.numbers("the counted take at another speed", own)
        if strangers:
            report.numbers("enrolled on the other voices", strangers)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repeats", type=int, default=3, help="placings of each recording")
    parser.add_argument("--debian", type=Path, default=Path("/"), help="root of unpacked packages")
    arguments = parser.parse_args()
    trials, report = Trials(), VoiceReport()
    english(trials, report, arguments.repeats)
    french(trials, report, french_voices(arguments.debian), arguments.repeats)
    return int(report.missed)


if __name__ == "__main__":
    sys.exit(main())

"""What the voice benchmarks share: the recordings, and one call through the listener's own path."""

import os
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from doigt.voice.call import Call, Spoken
from doigt.voice.count_in import Echo
from doigt.voice.embedding import Embedder
from doigt.voice.enrolment import Count, beeps_from
from doigt.voice.install import find_model
from doigt.voice.recording import read_recording
from doigt.voice.voiceprint import Match, Takes, Voiceprint
from doigt_sim.microphone import resample
from tests.voice.scenes import BEAT_S, QUIET, RATE, TICKS_S, counting, extent, scene

SPEECH = Path(os.environ.get("DOIGT_SPEECH", Path(__file__).parents[3] / "shared/data/speech"))
REPORTED = ("jackson", "nicolas", "yweweler")


def clip(path):
    recording = read_recording(path)
    return resample(recording.samples, recording.rate, RATE)


def follow(sound, rate=RATE):
    """Feeds a scene in 10 ms blocks. Gives the word, and how far from the beat it was decided."""
    call = Call(BEAT_S, TICKS_S, rate, Echo())
    block = rate // 100
    for at in range(0, len(sound), block):
        call.hear(sound[at : at + block], at / rate)
        if call.over:
            break
    return call.spoken, (at + block) / rate - BEAT_S


@dataclass
class Trial:
    spoken: Spoken | None
    embedding: np.ndarray | None
    onset_error_ms: float
    wait_ms: float  # from the end of the word, or the count if that is later, to the verdict
    cpu_ms: float

    def match(self, voiceprint: Voiceprint) -> Match | None:
        return None if self.embedding is None else voiceprint.match(self.embedding)

    def number(self, voiceprint, highest=8):
        match = self.match(voiceprint)
        return match and match.number(highest)


@dataclass
class Counted:
    takes: Takes  # empty if the count was refused
    seconds: float  # from the start of the request, until the table goes on
    cpu_s: float  # to learn it, after that


class Trials:
    def __init__(self, seed=0):
        if not (SPEECH / "en").is_dir():
            sys.exit(f"No recordings in {SPEECH}: set DOIGT_SPEECH. See docs/voice.md.")
        self.embedder = Embedder(find_model())
        self.rng = np.random.default_rng(seed)
        self.other_words = [clip(path) for path in sorted(SPEECH.glob("en-other/*.flac"))]

    def voiceprint(self, takes):
        return Voiceprint(takes, self.embedder.noises)

    def take(self, word, room=QUIET):
        """An enrolment take."""
        spoken = self.call(word, room).spoken
        return spoken and self.embedder.embed_in_rooms(spoken.power, spoken.word)

    def count(self, clips, room=QUIET):
        """Someone counts aloud."""
        beeps = beeps_from(0)
        sound = counting(clips, beeps, room, self.rng, chatter=self.other_words)
        count, block = Count(beeps, RATE, Echo()), RATE // 100
        for at in range(0, len(sound), block):
            count.hear(sound[at : at + block], at / RATE)
            if count.over:
                break
        began, embed = time.thread_time(), self.embedder.embed_only_take
        takes = {number: [embed(said.power, said.word)] for number, said in count.words.items()}
        return Counted(takes, (at + block) / RATE, time.thread_time() - began)

    def call(self, word, room, rate=RATE):
        onset_s = self.rng.uniform(-0.15, 0.15)
        sound = scene(word, room, self.rng, onset_s=onset_s, chatter=self.other_words)
        sound = resample(sound, RATE, rate)
        began = time.thread_time()
        spoken, decided_s = follow(sound, rate)
        embedding = spoken and self.embedder.embed(spoken.power, spoken.word)
        cpu_ms = (time.thread_time() - began) * 1000
        first, last = extent(word)
        due_s = max(onset_s + (last - first) / RATE, 0.45)
        error_ms = spoken.onset_ms - onset_s * 1000 if spoken else np.inf
        return Trial(spoken, embedding, error_ms, (decided_s - due_s) * 1000 + cpu_ms, cpu_ms)

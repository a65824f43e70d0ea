"""One call or one count, placed in a made-up room and heard through the listener's own path."""

import time
from dataclasses import dataclass

import numpy as np

from doigt.voice.call import Spoken
from doigt.voice.count_in import Echo
from doigt.voice.enrolment import Count, beeps_from
from doigt.voice.recording import resample
from tests.bench.voice.corpus import clips_in
from tests.voice.scenes import (
    BEAT_S,
    QUIET,
    RATE,
    TICKS_S,
    WORD_RMS,
    add,
    babble,
    counting,
    extent,
    follow,
    in_room,
    rms,
    scene,
    tones,
)

HIGHEST = 8


@dataclass
class Trial:
    spoken: Spoken | None
    embedding: np.ndarray | None
    onset_error_ms: float
    wait_ms: float  # from the end of the word, or the count if that is later, to the verdict
    cpu_ms: float

    def number(self, voiceprint, highest=HIGHEST):
        return None if self.embedding is None else voiceprint.match(self.embedding).number(highest)


class Trials:
    def __init__(self, embedder, seed):
        self.embedder = embedder
        self.rng = np.random.default_rng(seed)
        self._talk = babble([clip.samples for clip in clips_in("en-other")], 60 * RATE, self.rng)

    def count(self, words, room=QUIET):
        """Someone counts aloud. Gives each number's word, or none if the count was refused."""
        beeps = beeps_from(0)
        sound = counting(words, beeps, room, self.rng, talk=self._talk)
        count, block = Count(beeps, RATE, Echo()), RATE // 10
        for at in range(0, len(sound), block):
            count.hear(sound[at : at + block], at / RATE)
        return count.words

    def takes(self, words):
        embed = self.embedder.embed_take
        return {number: [embed(said.power, said.word)] for number, said in words.items()}

    def call(self, word, room, rate=RATE):
        onset_s = self.rng.uniform(-0.15, 0.15)
        sound = scene(word, room, self.rng, onset_s=onset_s, talk=self._talk)
        return self._hear(resample(sound, RATE, rate), word, onset_s, TICKS_S, rate)

    def call_by_a_lift(self, word, room, lead_in=()):
        """With no count-in. The first finger lifts with the word, or in answer to it."""
        onset_s, pace_s = self.rng.uniform(-0.3, 0.1), self.rng.uniform(0.55, 0.8)
        sound = tones(room)
        for place, said in enumerate((word, *reversed(lead_in))):
            first, last = extent(said)
            at = round((BEAT_S + onset_s - place * pace_s) * RATE) - first
            add(sound, said * (WORD_RMS / rms(said[first:last])), at)
        return self._hear(in_room(sound, room, self.rng, self._talk), word, onset_s, ())

    def chatter(self, sentence, room, ticks):
        """Somebody talks on, as loud as a call, and nobody calls."""
        sound = tones(room)
        at = round(BEAT_S * RATE) - self.rng.integers(len(sentence))
        add(sound, sentence * (WORD_RMS / rms(sentence)), at)
        return self._hear(in_room(sound, room, self.rng, self._talk), sentence, 0, ticks)

    def _hear(self, sound, word, onset_s, ticks, rate=RATE):
        began = time.process_time()
        spoken, decided_s = follow(sound, rate, ticks)
        embedding = spoken and self.embedder.embed(spoken.power, spoken.word)
        cpu_ms = (time.process_time() - began) * 1000
        first, last = extent(word)
        due_s = max(onset_s + (last - first) / RATE, 0.45)
        error_ms = spoken.onset_ms - onset_s * 1000 if spoken else np.inf
        return Trial(spoken, embedding, error_ms, (decided_s - due_s) * 1000 + cpu_ms, cpu_ms)

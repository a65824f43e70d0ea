"""One call or one count, placed in a made-up room and heard through the listener's own path."""

import time
from dataclasses import dataclass

import numpy as np

from doigt.voice.count import SpokenCount, beeps_from
from doigt.voice.spectrum import frames, without_tone
from doigt.voice.word import find_word
from tests.bench.voice.corpus import clips_in
from tests.voice.scenes import (
    BEAT_S,
    QUIET,
    RATE,
    TICKS_S,
    WORD_RMS,
    add,
    babble,
    blocks,
    counting,
    extent,
    follow,
    in_room,
    rms,
    scene,
    tones,
)
from tools.fit_prototypes.clips import resample

HIGHEST = 8


@dataclass
class Trial:
    embedding: np.ndarray | None
    onset_error_ms: float = np.inf
    wait_ms: float = 0  # from the end of the word, or the count if that is later, to the verdict
    cpu_ms: float = 0
    released_embedding: np.ndarray | None = None

    def number(self, recogniser, highest=HIGHEST):
        return None if self.embedding is None else recogniser.guess(self.embedding).number(highest)


class Trials:
    def __init__(self, embedder, seed, ask_released=None):
        self.embedder, self.ask_released = embedder, ask_released
        self.rng = np.random.default_rng(seed)
        self._talk = babble([clip.samples for clip in clips_in("en-other")], 60 * RATE, self.rng)

    def count(self, words, room=QUIET):
        """Someone counts aloud. Gives the takes, and those that the first release would store.

        Either is empty if that code refused the count.
        """
        count = SpokenCount(beeps_from(0), RATE)
        sound = counting(words, count.beeps, room, self.rng, talk=self._talk)
        for block in blocks(sound):
            count.hear(*block)
        takes = {n: [self.embedder.embed_take(word)] for n, word in count.words.items()}
        return takes, self.ask_released("count", sound, count.beeps) if self.ask_released else {}

    def call(self, word, room, rate=RATE, released_too=False):
        onset_s = self.rng.uniform(-0.15, 0.15)
        sound = scene(word, room, self.rng, onset_s=onset_s, talk=self._talk)
        trial = self._hear(resample(sound, RATE, rate), word, onset_s, TICKS_S, rate)
        if released_too and self.ask_released:
            trial.released_embedding = self.ask_released("call", sound, BEAT_S, TICKS_S)
        return trial

    def file(self, samples):
        """As `doigt listen` hears it."""
        word = find_word(without_tone(frames(np.pad(samples, 480), RATE)))
        return Trial(word and self.embedder.embed(word))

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
        call, decided_s = follow(sound, rate, ticks)
        embedding = call.word and self.embedder.embed(call.word)
        cpu_ms = (time.process_time() - began) * 1000
        first, last = extent(word)
        due_s = max(onset_s + (last - first) / RATE, 0.45)
        error_ms = call.onset_ms(call.word) - onset_s * 1000 if call.word else np.inf
        return Trial(embedding, error_ms, (decided_s - due_s) * 1000 + cpu_ms, cpu_ms)

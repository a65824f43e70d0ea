"""A table as its players hear and see it, with speech as long as espeak-ng's but no samples."""

import threading
from itertools import pairwise
from types import SimpleNamespace
from typing import NamedTuple

from doigt.show.seat_lights import SeatLights
from doigt.show.sound import Sound
from tests.table.hands import BareHands

SECONDS_A_LETTER = 0.08


class Said(NamedTuple):
    at: float
    end: float
    text: str
    whole: bool = True


class Voice:
    """Stands in for the speaker and for the speech."""

    rate, delay = 100, 0.065

    def __init__(self, now):
        self.now, self.said, self.prepared = now, [], set()
        self.tones = []

    def prepare(self, language, sentences):
        self.prepared.update(sentences)

    def clip(self, language, sentence):
        return SimpleNamespace(text=sentence, seconds=SECONDS_A_LETTER * len(sentence))

    def earliest(self):
        return self.now() + self.delay

    def play(self, sounds):
        for at, clip, _gain in sounds:
            if hasattr(clip, "text"):
                self.said.append(Said(at, at + clip.seconds, clip.text))
            else:
                self.tones.append(clip)

    def cut(self):
        at = self.earliest()
        begun = (said for said in self.said if said.at < at)
        self.said = [s._replace(end=at, whole=False) if s.end > at else s for s in begun]

    def close(self):
        pass


class Lamps:
    def __init__(self, now):
        self.now, self.log = now, [(now(), frozenset())]

    def show(self, lit):
        self.log.append((self.now(), lit))

    def close(self):
        pass


class BaseKit(BareHands):
    """Speech, and one plain light a seat."""

    def __init__(self, options=None, has_display=False, lit=True):
        super().__init__(options)
        self.voice, self.lamps = Voice(self.clock.now), Lamps(self.clock.now)
        post, sleep = self.loop.post, None
        sound = Sound(self.voice, self.voice, post, sleep, has_display, threading.Event(), lit)
        self.loop.attach(sound)
        self.loop.attach(SeatLights(self.lamps))
        self.run(0.1)

    def heard(self, since=0.0):
        return [said.text for said in self.voice.said if since <= said.at <= self.now]

    def lightings(self, seat, seconds):
        """How often its light comes on in this time, and whether it ends lit."""
        first = len(self.lamps.log) - 1
        self.run(seconds)
        states = [seat in lit for _at, lit in self.lamps.log[first:]]
        return sum(b > a for a, b in pairwise(states)), states[-1]

"""A whole emulated device with every part, and ways to decode what it shows and plays."""

from array import array
from itertools import groupby, pairwise

import numpy as np

from doigt.app import device
from doigt.board.parts.leds import led_of
from doigt.board.parts.speaker import Clip
from doigt.referee.pads import ALL_PADS
from doigt.show.canvas import lettering
from doigt.table import events
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig
from tests.table.hands import Hands


class MarkedSpeech:
    """Each sentence is a flat stretch of sound at a level of its own, which no tone can fake."""

    RATE, SECONDS, LOWEST, STEP = 44_100, 0.2, 8000, 60

    def __init__(self):
        self.sentences = []
        self.prepared = set()

    def prepare(self, language, sentences):
        self.prepared.update(sentences)

    def clip(self, language, sentence):
        if sentence not in self.sentences:
            self.sentences.append(sentence)
        level = self.LOWEST + self.STEP * self.sentences.index(sentence)
        return Clip(array("h", [level]) * round(self.RATE * self.SECONDS), self.RATE)

    clip_now = clip

    def close(self):
        pass


class Device(Hands):
    def __init__(self, options=None, *, without=(), audio_delay=None, rig=None):
        """Its pads are buttons unless a `rig` is given, since those cost far less to simulate."""
        super().__init__(options, rig=rig or Rig(table="buttons"))
        self.parts = parts = EmulatedParts(self.clock)
        self.speech = MarkedSpeech()
        self.light_log, self.pixel_log, self.blocks = [], [], []
        parts.strip.on_change = lambda: self._log(self.light_log, parts.strip.colours)
        parts.oled.on_change = lambda: self._log(self.pixel_log, parts.oled.rows)
        parts.sound_card.on_block = lambda *block: self.blocks.append(block)
        parts.sound_card.latency = audio_delay or parts.sound_card.latency
        parts.unplug(*without)
        self.session.load([device.piezo(self.session)])
        self.loop.announce(events.Ready(None))
        self.session.load(device.Device(parts, self.clock, self.speech).parts)
        self.run(0.3)

    @property
    def logs(self):
        return (
            self.light_log,
            self.pixel_log,
            [(at, hertz) for at, _pin, hertz in self.rig.gpio.tones],
        )

    def _log(self, log, shown):
        log.append((self.now, shown))

    def led(self, pad):
        return self.parts.strip.colours[led_of(pad, 2)]

    def watch_leds(self, seconds):
        """The colours that each pad goes through, in order."""
        frames, logged = [self.parts.strip.colours], len(self.light_log)
        self.run(seconds)
        frames += [colours for _, colours in self.light_log[logged:]]
        return {
            pad: [colour for colour, _ in groupby(frame[led_of(pad, 2)] for frame in frames)]
            for pad in ALL_PADS
        }

    def shows(self, text, scale=1):
        return find_text(self.parts.oled.rows, text, scale) != []

    def audio(self, since, until):
        """The samples heard between two times, and when the first is."""
        rate = self.parts.sound_card.rate
        blocks = [(at, pcm) for at, pcm in self.blocks if since - 0.01 <= at < until]
        samples = np.frombuffer(b"".join(pcm for _, pcm in blocks), np.int16).astype(float)
        first, last = (max(0, round((at - blocks[0][0]) * rate)) for at in (since, until))
        return samples[first:last], blocks[0][0] + first / rate

    def onsets(self, since, until):
        """When each sound that follows a silence is first heard."""
        samples, began = self.audio(since, until)
        rate = self.parts.sound_card.rate
        loud = np.flatnonzero(samples)
        return list(began + loud[np.diff(loud, prepend=-rate) > rate // 100] / rate)

    def pitch(self, at, seconds=0.03):
        """The strongest frequency from the speaker, and its amplitude."""
        samples, _ = self.audio(at, at + seconds)
        rate = self.parts.sound_card.rate
        spectrum = np.abs(np.fft.rfft(samples - samples.mean(), rate))
        return int(spectrum.argmax()), 2 * spectrum.max() / len(samples)

    def said(self, since=0.0, gain=0.36):
        """The marked sentences in the sound, in order."""
        speech, found = self.speech, []
        for at, pcm in self.blocks:
            flat = at >= since and any(pcm[:2]) and pcm == pcm[:2] * (len(pcm) // 2)
            level = array("h", pcm[:2])[0] / gain
            found.append(round((level - speech.LOWEST) / speech.STEP) if flat else None)
        return [speech.sentences[mark] for mark, _ in groupby(found) if mark is not None]

    def beeps(self, since=0.0, until=float("inf")):
        """The piezo's notes, as (start, seconds, hertz)."""
        changes = [(at, hertz) for at, _pin, hertz in self.rig.gpio.tones]
        return [
            (at, end - at, hertz)
            for (at, hertz), (end, _) in pairwise(changes)
            if hertz and end > at and since <= at < until
        ]


def find_text(rows, text, scale=1):
    """Where the display shows this text, light on dark or dark on light, as (x, y, inverse)."""
    dots = np.array(lettering(text))[:7].repeat(scale, 0).repeat(scale, 1)
    art = ["".join(row) for row in np.where(dots, "#", ".")]
    found = []
    for inverse in (False, True):
        wanted = [row.translate(str.maketrans("#.", ".#")) if inverse else row for row in art]
        key = max(range(len(art)), key=lambda y: art[y].count("#"))
        for y in range(len(rows) - len(art) + 1):
            x = rows[y + key].find(wanted[key])
            while x >= 0:
                if all(rows[y + n].startswith(row, x) for n, row in enumerate(wanted)):
                    found.append((x, y, inverse))
                x = rows[y + key].find(wanted[key], x + 1)
    return found

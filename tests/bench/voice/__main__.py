"""How well calls are heard, on real recordings in made-up rooms. See docs/figures.md."""

import argparse
import sys
from contextlib import nullcontext
from pathlib import Path

import numpy as np

from doigt.voice.count import ORDER
from doigt.voice.embedding import Embedder
from doigt.voice.format_1 import migrate
from doigt.voice.profiles import Format1Profile
from doigt.voice.recogniser import STRANGER, Recogniser, profile_from_count
from tests.bench.report import Report
from tests.bench.voice.corpus import NAMED, Fits, clips_in
from tests.bench.voice.cost import cost
from tests.bench.voice.first_release import first_release
from tests.bench.voice.trials import HIGHEST, Trials
from tests.voice.fixtures import cached_model
from tests.voice.scenes import CLIPPED, QUIET, ROOM_10, ROOM_20, TICKS_S, Room

ROOMS = (QUIET, ROOM_20, ROOM_10)
NO_TONE = Room("Quiet", tone_db=None)
LANGUAGES = {"en": "English", "fr": "French"}
PLACINGS = {"en": 1, "fr": 4}
OTHER_WORDS = {"en": ("en-other", "en-other-more"), "fr": ("fr-other",)}

# In per cent.
RIGHT = {
    "en": {QUIET: 88, ROOM_20: 78, ROOM_10: 55, CLIPPED: 55},
    "fr": {QUIET: 80, ROOM_20: 68, ROOM_10: 50, CLIPPED: 55},
    "counted": {QUIET: 92, ROOM_20: 80, ROOM_10: 50},
}
WRONG = {QUIET: 1, ROOM_20: 1, ROOM_10: 2, CLIPPED: 1}


def shares(said_and_heard):
    said, heard = np.array([(s, -1 if h is None else h) for s, h in said_and_heard]).T
    return 100 * np.mean(heard == said), 100 * np.mean((heard != said) & (heard >= 0))


def takes_of(speaker, number, language="en"):
    return [c for c in clips_in(language) if (c.speaker, c.number) == (speaker, number)]


def legal(language):
    """Without the takes that the named men count with."""
    counted = [clip for man in NAMED for n in ORDER for clip in takes_of(man, n)[:2]]
    return [c for c in clips_in(language) if c.number <= HIGHEST and c not in counted]


def format_1(takes):
    """As the first release stores them."""
    packed = {n: [take.astype("<f2").tobytes() for take in each] for n, each in takes.items()}
    return Format1Profile(name="", model="", takes=packed)


class Bench(Report):
    def __init__(self, fits, trials):
        self.fits, self.trials = fits, trials
        self.calls = {
            (language, room): [
                (clip, trials.call(clip.samples, room, released_too=clip.speaker in NAMED))
                for clip in legal(language) * PLACINGS[language]
            ]
            for language in LANGUAGES
            for room in (*ROOMS, CLIPPED)
        }
        self.others = {
            language: [(c, trials.call(c.samples, QUIET)) for f in folders for c in clips_in(f)]
            for language, folders in OTHER_WORDS.items()
        }
        # Each man counts with his first take of each number, and again with his second.
        counts = [
            (man, *trials.count([takes_of(man, n)[take].samples for n in ORDER]))
            for man in NAMED
            for take in (0, 1)
        ]
        self.counted = [(man, takes) for man, takes, _old in counts if takes]
        self.stored = [(man, old) for man, _takes, old in counts if old]
        # To prototypes that have heard no English number, English is any other language.
        self.no_english = fits.without(lambda c: c.language == "en" and c.number is not None)

    def numbers(self, name, said_and_heard, right=None, wrong=None):
        right_share, wrong_share = shares(said_and_heard)
        self.figure(f"{name}, right", right_share, "%", least=right)
        self.figure(f"{name}, wrong", wrong_share, "%", most=wrong)

    def accepted(self, name, heard, most=None):
        self.figure(name, 100 * np.mean([each is not None for each in heard]), "%", most=most)

    def stranger(self, clip):
        return Recogniser(self.fits.strangers_to(clip), STRANGER, clip.language)

    def heard(self, calls):
        return [(clip.number, call.number(self.stranger(clip))) for clip, call in calls]

    def calls_of(self, man, room):
        return [(clip, call) for clip, call in self.calls["en", room] if clip.speaker == man]

    def heard_by_voice(self, voices, room, learn=profile_from_count, prototypes=None):
        heard = []
        for man, takes in voices:
            fit = prototypes or self.fits.strangers_to(takes_of(man, 0)[0])
            recogniser = Recogniser(fit, learn(fit, takes), "en")
            heard += [
                (clip.number, call.number(recogniser)) for clip, call in self.calls_of(man, room)
            ]
        return heard

    def with_no_enrolment(self, language):
        speakers = {clip.speaker for clip in legal(language)}
        print(f"{LANGUAGES[language]}: {len(legal(language))} clips, {len(speakers)} names")
        for room, right in RIGHT[language].items():
            calls = self.calls[language, room]
            self.numbers(room.name, self.heard(calls), right, WRONG[room])
            errors = np.abs([call.onset_error_ms for _clip, call in calls])
            self.figure(f"{room.name}, onset within 150 ms", 100 * np.mean(errors <= 150), "%")
        each = [
            shares(self.heard(c for c in self.calls[language, QUIET] if c[0].speaker == name))[0]
            for name in (NAMED if language == "en" else speakers)
        ]
        self.figure("Quiet, right for the worst named voice", min(each), "%")
        heard = (call.number(self.stranger(clip), 9) for clip, call in self.others[language])
        self.accepted(f"{len(self.others[language])} other words, accepted", heard, 5)

    def unknown_other_words(self):
        """The English ones are 25 words, which the fit has heard from other people."""
        words = sorted({clip.word for clip, _call in self.others["en"]})
        heard = []
        for unknown in (words[fold::5] for fold in range(5)):
            prototypes = self.fits.without(lambda clip, unknown=unknown: clip.word in unknown)
            recogniser = Recogniser(prototypes, STRANGER, "en")
            heard += [c.number(recogniser, 9) for w, c in self.others["en"] if w.word in unknown]
        self.accepted("other words that the fit never heard, accepted", heard)

    def chatter(self, language):
        for name, room, ticks in (("on a beat", QUIET, TICKS_S), ("at a lift", NO_TONE, ())):
            heard = [
                self.trials.chatter(clip.samples, room, ticks).number(self.stranger(clip), 9)
                for clip in clips_in(f"chatter-{language}") * 10
            ]
            self.accepted(f"chatter {name}, accepted", heard, 3)
        sentences = clips_in(f"chatter-{language}")
        heard = [self.trials.file(c.samples).number(self.stranger(c), 9) for c in sentences]
        self.accepted("chatter as whole files, accepted", heard, 3)

    def with_no_count_in(self, language):
        clips = [c for c in legal(language) if language == "fr" or c.speaker in NAMED]
        for name, numbers in (("no count-in", ()), ("no count-in, after “1, 2”", (1, 2))):
            calls = []
            for clip in clips[::2] if language == "en" else clips * 2:
                lead_in = [takes_of(clip.speaker, n, language)[0].samples for n in numbers]
                calls.append((clip, self.trials.call_by_a_lift(clip.samples, NO_TONE, lead_in)))
            self.numbers(name, self.heard(calls), wrong=WRONG[QUIET])

    def after_a_count(self):
        print(f"The three named men: {len(self.counted)} counts learnt of {2 * len(NAMED)}")
        for room, right in RIGHT["counted"].items():
            alone = self.heard(call for man in NAMED for call in self.calls_of(man, room))
            self.numbers(f"{room.name}, no count", alone)
            heard = self.heard_by_voice(self.counted, room)
            self.numbers(f"{room.name}, one count", heard, right, WRONG[room])
            heard = self.heard_by_voice(self.counted, room, prototypes=self.no_english)
            self.numbers(f"{room.name}, as an unknown language", heard, wrong=WRONG[room])
        heard = []
        for _man, takes in self.counted:
            for clip, call in self.others["en"][::4]:
                fit = self.fits.strangers_to(clip)
                heard.append(call.number(Recogniser(fit, profile_from_count(fit, takes), "en"), 9))
        self.accepted("other words after a count, accepted", heard, 5)
        raised = [(m, {(n + 1) % 10: t for n, t in takes.items()}) for m, takes in self.counted]
        heard = self.heard_by_voice(raised, QUIET)
        self.numbers("Quiet, having counted from 0", heard, RIGHT["counted"][QUIET], WRONG[QUIET])

    def stored_voices(self, ask):
        print(f"Voices that the first release learnt from {len(self.stored)} of those counts")
        stored = [(man, format_1(takes)) for man, takes in self.stored]
        for room in ROOMS:
            then = []
            for man, takes in self.stored:
                clips, calls = zip(*self.calls_of(man, room), strict=True)
                heard = ask("numbers", takes, [call.released_embedding for call in calls])
                then += zip((clip.number for clip in clips), heard, strict=True)
            self.numbers(f"{room.name}, by the first release", then)
            now = self.heard_by_voice(stored, room, migrate)
            self.numbers(f"{room.name}, migrated", now, shares(then)[0] - 3, WRONG[room])
            heard = self.heard_by_voice(stored, room, migrate, self.no_english)
            self.numbers(f"{room.name}, migrated, as an unknown language", heard)

    def waits(self):
        waits = [
            call.wait_ms
            for (_language, room), calls in self.calls.items()
            for clip, call in calls
            if call.number(self.stranger(clip)) is not None
        ]
        self.figure("answer after the word, 99 in 100", np.quantile(waits, 0.99), "ms")
        self.figure("answer after the word, slowest", max(waits), "ms", most=300)

    def run(self, ask):
        for language in LANGUAGES:
            self.with_no_enrolment(language)
            if language == "en":
                self.unknown_other_words()
            self.chatter(language)
            self.with_no_count_in(language)
        self.after_a_count()
        if ask:
            self.stored_voices(ask)
        print("Cost")
        self.waits()
        cost(self, self.trials)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="of the placings; 0 served for tuning")
    parser.add_argument("--cache", type=Path, help="a file to keep the fit's embeddings in")
    parser.add_argument("--released", type=Path, help="the Python of commit 3d3476d, to compare")
    arguments = parser.parse_args()
    embedder = Embedder(cached_model())
    with first_release(arguments.released) if arguments.released else nullcontext() as ask:
        bench = Bench(Fits(embedder, arguments.cache), Trials(embedder, arguments.seed, ask))
        bench.run(ask)
    return int(bench.missed)


if __name__ == "__main__":
    sys.exit(main())

"""One player counts aloud, once: a take of each number is cut out of the count."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from doigt.voice.call import Spoken
from doigt.voice.count_in import Echo, hear_ticks
from doigt.voice.spectrum import FRAME_S, HZ, Floats, decibels, frame_time, frames, without_tone
from doigt.voice.word import find_word

# People begin at 1 whatever they are told, and a count begun elsewhere would be learnt all wrong.
ORDER = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)
PACE_S = 0.57

_ASKING_S = 2.8  # for the table to say who is to count
_BEEPS = 14  # a lead-in, the ten, and some for a late start
_BEFORE_BEEPS_S = 0.1
_LONGEST_S = 13.0
_FIRST_LOOK_S = 3.0
_LOOK_EVERY_S = 0.1
_LOST_S = 0.1

# Lengths are in frames.
_CLICK = 7  # A median this long removes the click at each end of a beep.
_VOWEL = 14
_ONE_WORD = 38  # Longer than from one syllable of "seven" or "zéro" to the other.
_HURRIED = 26  # Two words can be this close, but then the voice stops between them.
_GIVEN_UP = 250
_NEXT_WOULD_SHOW = 20
_HALF_WORD = 50
_SURROUNDINGS = 80
_UNEVEN = 1.65  # A gap this much longer than the usual one may hide a word.

_VOWEL_BINS = (HZ >= 90) & (HZ < 900)
_FAINTEST_DB = -70
_STANDS_OUT_DB = 12
_CLEAR_DB = 24  # A voice learnt in a louder room is misheard too often, for as long as it is kept.
_WITHIN_DB = 14
_ABOVE_CHATTER = 0.68  # of the way from the room's level to the usual word's
_STOPS_DB = 8
_LAST_SYLLABLE_DB = 4  # The end of "quatre" comes after a stop too, but is weaker.


def beeps_from(now: float) -> tuple[float, ...]:
    return tuple(now + _ASKING_S + beep * PACE_S for beep in range(_BEEPS))


class Count:
    """Give it sound with `hear` until `over`. Then `words` has each number, or else is empty.

    The beeps only keep the words apart. Words are numbered by their order, so there must be
    exactly ten, evenly spaced and well above the room.
    """

    def __init__(self, beeps: Sequence[float], rate: int, echo: Echo) -> None:
        self.beeps = beeps
        self.echo = echo
        self.over = False
        self.silent = True
        self.words: dict[int, Spoken] = {}
        self._rate = rate
        self._from = beeps[0] - _BEFORE_BEEPS_S
        self._unframed: list[Floats] = []
        self._samples = np.zeros(0, np.float32)
        self._length = 0
        self._origins: list[float] = []
        self._power = np.zeros((0, len(HZ)), np.float32)
        self._next_look = self._from + _FIRST_LOOK_S
        self._deadline = self._from + _LONGEST_S

    def hear(self, samples: Floats, at: float) -> None:
        """`at` dates the first sample, on the clock of the beeps."""
        if self.over or at < self._from:
            return
        self._unframed.append(samples)
        self._origins.append(at - self._length / self._rate)
        self._length += len(samples)
        if at >= self._next_look:
            self._next_look = at + _LOOK_EVERY_S - 1e-3
            self._look()
            self.over |= at >= self._deadline

    def _look(self) -> None:
        self._samples = np.concatenate([self._samples, *self._unframed])
        self._unframed.clear()
        fresh = frames(self._samples, self._rate, len(self._power))
        self._power = np.concatenate([self._power, fresh])
        loudness = _loudness(self._power)
        peaks = _peaks(loudness)
        self.silent = not peaks
        silence = len(loudness) - (peaks[-1] if peaks else 0)
        if len(peaks) < len(ORDER):
            self.over = silence > _GIVEN_UP
            return
        gaps = np.diff(peaks)
        self.over = bool(silence > np.median(gaps) + _NEXT_WOULD_SHOW)
        even = gaps.max() < _UNEVEN * np.median(gaps)
        clear = np.median(loudness[peaks]) - _room(loudness) > _CLEAR_DB
        if self.over and len(peaks) == len(ORDER) and even and clear and not self._lost_sound():
            self._cut(peaks)

    def _lost_sound(self) -> bool:
        return bool(abs(np.median(self._origins[-15:]) - np.median(self._origins[:15])) > _LOST_S)

    def _cut(self, peaks: list[int]) -> None:
        origin = float(np.median(self._origins)) + frame_time(0)
        due = [(beep - origin) / FRAME_S for beep in self.beeps]
        self.echo = hear_ticks(self._power, due) or self.echo
        power = without_tone(self._power, self.echo.tone_hz)
        level = power.sum(axis=1)
        room = power[level <= np.quantile(level, 0.15)]
        calm = np.convolve(level, np.ones(5), "same")
        valleys = [one + int(calm[one:two].argmin()) for one, two in pairwise(peaks)]
        edges = pairwise([0, *valleys, len(power)])
        words = [
            _alone(power[max(first, peak - _HALF_WORD) : min(last, peak + _HALF_WORD)], room)
            for peak, (first, last) in zip(peaks, edges, strict=True)
        ]
        found = [word for word in words if word]
        if len(found) == len(ORDER):
            self.words = dict(zip(ORDER, found, strict=True))


def _loudness(power: Floats) -> Floats:
    """Of the vowels, in decibels."""
    vowels = np.pad(power @ _VOWEL_BINS, _CLICK // 2 + 1)
    steady = np.median(sliding_window_view(vowels, _CLICK), axis=1)
    return decibels(np.convolve(steady, np.ones(_VOWEL) / _VOWEL, "same"))[1:-1]


def _room(loudness: Floats) -> float:
    return float(np.quantile(loudness, 0.05))


def _peaks(loudness: Floats) -> list[int]:
    """The loudest frame of each word, in order."""
    rising = np.diff(loudness, prepend=np.inf) > 0
    tops = np.flatnonzero(rising & ~np.append(rising[1:], False))
    room = _room(loudness)
    tops = tops[loudness[tops] > max(_FAINTEST_DB, room + _STANDS_OUT_DB)]
    peaks: list[int] = []
    for top in tops[np.argsort(-loudness[tops])].tolist():
        if all(_apart(loudness, *sorted((top, peak))) for peak in peaks):
            peaks.append(top)
    usual = float(np.median(loudness[peaks[: len(ORDER)]])) if peaks else room
    faintest = max(usual - _WITHIN_DB, room + _ABOVE_CHATTER * (usual - room))
    return sorted(peak for peak in peaks if loudness[peak] > faintest)


def _apart(loudness: Floats, one: int, two: int) -> bool:
    """Whether these peaks, in order, belong to two words."""
    if not _HURRIED <= two - one < _ONE_WORD:
        return two - one >= _ONE_WORD
    stops = loudness[one:two].min() < min(loudness[one], loudness[two]) - _STOPS_DB
    return bool(stops and loudness[two] > loudness[one] - _LAST_SYLLABLE_DB)


def _alone(word: Floats, room: Floats) -> Spoken | None:
    """With the room in place of its neighbours, as a call would be."""
    around = room[np.random.default_rng(0).integers(len(room), size=(2, _SURROUNDINGS))]
    power = np.concatenate([around[0], word, around[1]])
    found = find_word(power)
    return Spoken(power, found, 0) if found else None

"""One player counts aloud, once: a take of each number is cut out of the count."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from doigt.voice.count_in import Loopback, hear_ticks
from doigt.voice.microphone import Capture
from doigt.voice.spectrum import HZ, Floats, decibels, without_tone
from doigt.voice.word import Word, find_word

ORDER = (1, 2, 3, 4, 5, 6, 7, 8, 9, 0)  # People begin at 1 whatever they are told.
PACE_S = 0.57

_ASKING_S = 2.8  # for the table to say who is to count
_BEEPS = 14  # a lead-in, the ten, and some for a late start
_FIRST_LOOK_S, _LOOK_EVERY_S, _LAST_LOOK_S = 2.9, 0.1, 12.9  # from the first beep

# Lengths are in frames.
_CLICK = 7  # A median this long removes the click at each end of a beep.
_VOWEL = 14
_ONE_WORD = 38  # Longer than from one syllable of "seven" or "zéro" to the other.
_HURRIED = 26  # Two words can be this close, but then the voice stops between them.
_GIVEN_UP = 250  # A silence this long ends an unfinished count.
_EXTRA_WAIT = 20  # beyond the usual gap, in case an eleventh word comes
_HALF_WORD = 50
_UNEVEN = 1.65  # A gap this many times the usual one may hide a word.

_VOWEL_BINS = (HZ >= 90) & (HZ < 900)
_FAINTEST_DB = -70
_STANDS_OUT_DB = 12
_CLEAR_DB = 24  # A voice learnt in a louder room is misheard too often, for as long as it is kept.
_WITHIN_DB = 14  # of the usual word
_ABOVE_CHATTER = 0.68  # of the way from the room's level to the usual word's
_STOPS_DB = 8
_LAST_SYLLABLE_DB = 4  # The end of "quatre" comes after a stop too, but is weaker.


def beeps_from(now: float) -> tuple[float, ...]:
    return tuple(now + _ASKING_S + beep * PACE_S for beep in range(_BEEPS))


class SpokenCount:
    """Cuts a count into words. Feed `hear` until `over`; `words` then has ten, or none.

    The beeps only keep the words apart. Words are numbered by their order, so there must be
    exactly ten, evenly spaced and well above the room.
    """

    def __init__(self, beeps: Sequence[float], rate: int) -> None:
        self.beeps = tuple(beeps)
        self.over = False
        self.silent = True
        self.words: dict[int, Word] = {}
        self._sound = Capture(rate)
        self._next_look = beeps[0] + _FIRST_LOOK_S

    def hear(self, at: float, pcm: bytes) -> None:
        if self.over or at < self.beeps[0] - 0.1:
            return
        self._sound.add(at, pcm)
        if at >= self._next_look:
            self._next_look += _LOOK_EVERY_S
            self._look(self._sound.power())
            self.over |= at >= self.beeps[0] + _LAST_LOOK_S

    def _look(self, power: Floats) -> None:
        loudness = _vowel_loudness(power)
        room = float(np.quantile(loudness, 0.05))
        peaks = _peaks(loudness, room)
        self.silent = not peaks
        silence = len(loudness) - max(peaks, default=0)
        if len(peaks) < len(ORDER):
            self.over = silence > _GIVEN_UP
            return
        gaps = np.diff(peaks)
        self.over = bool(silence > np.median(gaps) + _EXTRA_WAIT)
        even = gaps.max() < _UNEVEN * np.median(gaps)
        clear = np.median(loudness[peaks]) - room > _CLEAR_DB
        if self.over and len(peaks) == len(ORDER) and even and clear:
            self._cut(power, peaks)

    def _cut(self, power: Floats, peaks: list[int]) -> None:
        """Splits the sound at the quietest moment between each word and the next."""
        loopback = hear_ticks(power, [*map(self._sound.frame_at, self.beeps)]) or Loopback()
        power = without_tone(power, loopback.tone_hz)
        level = np.convolve(power.sum(axis=1), np.ones(5), "same")
        cuts = [one + int(level[one:two].argmin()) for one, two in pairwise(peaks)]
        pieces = np.split(power, [max(0, peaks[0] - _HALF_WORD), *cuts])[1:]
        words = [word for word in map(find_word, pieces) if word]
        if len(words) == len(ORDER) and not self._sound.has_a_gap():
            self.words = dict(zip(ORDER, words, strict=True))


def _vowel_loudness(power: Floats) -> Floats:
    vowels = np.pad(power @ _VOWEL_BINS, _CLICK // 2 + 1)
    steady = np.median(sliding_window_view(vowels, _CLICK), axis=1)
    return decibels(np.convolve(steady, np.ones(_VOWEL) / _VOWEL, "same"))[1:-1]


def _peaks(loudness: Floats, room: float) -> list[int]:
    """The loudest frame of each word, in order."""
    rising = np.diff(loudness, prepend=np.inf) > 0
    tops = np.flatnonzero(rising & ~np.append(rising[1:], False))
    tops = tops[loudness[tops] > max(_FAINTEST_DB, room + _STANDS_OUT_DB)]
    peaks: list[int] = []
    for top in tops[np.argsort(-loudness[tops])].tolist():
        if all(_are_two_words(loudness, *sorted((top, peak))) for peak in peaks):
            peaks.append(top)
    usual = float(np.median(loudness[peaks[: len(ORDER)]])) if peaks else room
    faintest = max(usual - _WITHIN_DB, room + _ABOVE_CHATTER * (usual - room))
    return sorted(peak for peak in peaks if loudness[peak] > faintest)


def _are_two_words(loudness: Floats, one: int, two: int) -> bool:
    if not _HURRIED <= two - one < _ONE_WORD:
        return two - one >= _ONE_WORD
    stops = loudness[one:two].min() < min(loudness[one], loudness[two]) - _STOPS_DB
    return bool(stops and loudness[two] > loudness[one] - _LAST_SYLLABLE_DB)

"""Where the word is: its start, middle and end, above whatever the room is doing."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from doigt.voice.spectrum import HZ, Floats, decibels

_EDGES_HZ = (90, 400, 900, 1600, 2600, 3800, 7600)
_BANDS = np.array([(low <= HZ) & (high > HZ) for low, high in pairwise(_EDGES_HZ)], np.float32).T
_VOWEL_BANDS = 2

# Lengths are in frames.
PAUSE = 15  # Longer than the silence inside "six" or "quatre".
_CLICK = 5  # A median this long removes the click at each end of a tone.
_SHORTEST = 8
_LONGEST_RISE = 60  # from the start of a word to its peak
_CENTRE_WITHIN = 30  # Only the sound this near the peak places the word's centre.
_ROOM_BEYOND = 45  # What lies further from the peak is the room's own noise.
_LEAST_ROOM = 15

_ROOM_SWELLS = 10  # The room's noise rises to this many times its usual power, at most.
_FAINTEST_DB = -70
_STANDS_OUT_DB = 7
_STARTS_ABOVE_DB = 3.5
_STARTS_WITHIN_DB = 32
_ENDS_WITHIN_DB = 18
_VOWEL_WITHIN_DB = 14


@dataclass(frozen=True, eq=False)
class Word:
    """A stretch of sound, and the numbers of the word's first, middle and last frames in it."""

    power: Floats
    start: int
    centre: int
    end: int

    @property
    def has_ended(self) -> bool:
        return len(self.power) > self.end + PAUSE

    @property
    def peak_db(self) -> float:
        return float(decibels(self.power[self.start : self.end + 1].sum(axis=1).max()))

    def next(self) -> "Word | None":
        later = find_word(self.power, self.end + 1)
        return later if later and later.start > self.end else None


def find_word(power: Floats, earliest: int = 0) -> Word | None:
    """The loudest sound from frame `earliest` on, if it could be a word."""
    if len(power) < earliest + _SHORTEST:
        return None
    padded = np.pad(power @ _BANDS, ((_CLICK // 2, _CLICK // 2), (0, 0)))
    bands = np.sort(sliding_window_view(padded, _CLICK, axis=0))[..., _CLICK // 2]
    total = bands.sum(axis=1)
    # Every number has a vowel, and nothing that the device plays during a call is as low.
    vowel = bands[:, :_VOWEL_BANDS].sum(axis=1)
    peak = earliest + int(np.convolve(vowel, np.ones(_SHORTEST), "same")[earliest:].argmax())

    distance = np.abs(np.arange(len(power)) - peak)
    far = np.sort(bands[distance > _ROOM_BEYOND], axis=0)
    if len(far) < _LEAST_ROOM:  # A recording cut close to its word has no room to measure.
        far = np.zeros_like(bands)
    usual = far[len(far) // 2]
    room = usual.sum()
    # What stands far above the room is another word, such as a lead-in, and not the room itself.
    room_at_its_loudest = np.minimum(far[int(len(far) * 0.84)], usual * _ROOM_SWELLS)

    level = decibels(total)
    top = level[distance <= _SHORTEST].max()
    clear = decibels(room) + _STANDS_OUT_DB
    vowel_clear = decibels(usual[:_VOWEL_BANDS].sum()) + _STANDS_OUT_DB
    faintest_vowel = np.max([_FAINTEST_DB, vowel_clear, top - _VOWEL_WITHIN_DB])
    if top < clear or decibels(vowel[peak]) < faintest_vowel:
        return None

    # Each frame back from the peak votes for or against being speech, and the word starts where
    # the tally is highest. Unlike a threshold, that crosses a dip but not a stretch of chatter.
    excess = (decibels(bands) - decibels(room_at_its_loudest)).clip(0, 30)
    votes = (np.sqrt((excess**2).mean(axis=1)) / _STARTS_ABOVE_DB - 1).clip(-1, 3)
    votes[level < top - _STARTS_WITHIN_DB] = -1
    back = votes[peak::-1][:_LONGEST_RISE]
    # What comes before a pause is another word.
    start = peak - int(back[: _until_a_pause(back > 0) + 1].cumsum().argmax())

    # The end is judged more loosely, or the room's echo would keep the table waiting.
    end = peak + _until_a_pause(level[peak:] > max(top - _ENDS_WITHIN_DB, min(clear + 1, top - 3)))
    if end - start + 1 < _SHORTEST:
        return None

    weight = np.sqrt((total - 2 * room).clip(0)) * (distance <= _CENTRE_WITHIN)
    centre = round(float(weight @ np.arange(len(power)) / weight.sum()))
    return Word(power, start, centre, end)


def _until_a_pause(sounding: NDArray[np.bool_]) -> int:
    """The last frame that sounds before the first pause."""
    frames = np.flatnonzero(sounding)
    pauses = np.flatnonzero(np.diff(frames, prepend=0, append=np.inf) > PAUSE)
    return int(frames[pauses[0] - 1]) if pauses[0] else 0

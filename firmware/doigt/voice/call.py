"""Follows the sound around one call, block by block, until the word has ended.

The beat is the one that a count-in leads to or, with no count-in, the first lift of a finger.
"""

from collections.abc import Sequence

from doigt.voice.count_in import Loopback, hear_ticks
from doigt.voice.microphone import Capture
from doigt.voice.spectrum import FRAME_S, Floats, without_tone
from doigt.voice.word import Word, find_word

# In seconds from the beat.
_LISTENS_FROM_S = -3.0  # early enough to measure the room
FIRST_LOOK_S = 0.45
_EARLIEST_START_S, _EARLIEST_START_AFTER_TICKS_S = -0.5, -0.45
_LATEST_START_S = 0.3  # with no count-in. With one, a later word is recognised, and judged a miss.
_SILENCE_ENDS_S, _SILENCE_ENDS_AFTER_TICKS_S = 0.6, 1.05
_LONGEST_WORD_S = 0.6  # beyond those

_LOOK_EVERY_S = 0.025
_SAME_SPEAKER_DB = 10


class WordFinder:
    """Finds the word of one call. Feed `hear` until `over`; `word` is then set, or None."""

    def __init__(self, beat: float, ticks: Sequence[float], rate: int, loopback: Loopback) -> None:
        self.beat = beat
        self.loopback = loopback
        self.sound = Capture(rate)
        self.over = False
        self.word: Word | None = None
        self._ticks = ticks
        self._from = ticks[0] - 0.1 if ticks else beat + _LISTENS_FROM_S
        self._earliest_s = _EARLIEST_START_AFTER_TICKS_S if ticks else _EARLIEST_START_S
        self._silence_ends_s = _SILENCE_ENDS_AFTER_TICKS_S if ticks else _SILENCE_ENDS_S
        self._next_look = beat + FIRST_LOOK_S
        self._beat_frame: float | None = None

    def hear(self, at: float, pcm: bytes) -> None:
        if self.over or at < self._from:
            return
        self.sound.add(at, pcm)
        if at >= self._next_look:
            self._next_look = at + _LOOK_EVERY_S
            self._look()

    def onset_ms(self, word: Word) -> int:
        return round(self._seconds(word.start) * 1000)

    def _look(self) -> None:
        power = self.sound.power()
        if self._beat_frame is None:
            ticks = [self.sound.frame_at(tick) for tick in self._ticks]
            self.loopback = hear_ticks(power, ticks) or self.loopback
            # The delay is mostly the speaker's, which has no part in a call with no count-in.
            self._beat_frame = self.sound.frame_at(self.beat + self.loopback.delay * bool(ticks))
        earliest = round(self._beat_frame + self._earliest_s / FRAME_S)
        now_s = self._seconds(len(power) + 3)
        if earliest < 0:  # The microphone missed the start.
            self.over = True
        elif now_s >= FIRST_LOOK_S:
            word = self._find_call(without_tone(power, self.loopback.tone_hz), earliest)
            if word and word.has_ended:
                self.over, self.word = True, None if self.sound.has_a_gap() else word
            else:
                self.over = now_s >= self._silence_ends_s + (_LONGEST_WORD_S if word else 0)

    def _find_call(self, power: Floats, earliest: int) -> Word | None:
        word = find_word(power, earliest)
        # A word begun earlier is someone counting along with the ticks, or a lead-in.
        if word and word.start < earliest:
            word = word.next()
        if word is None or self._ticks:
            return word
        if not self._in_time(word):  # a cry at the result, louder than the call
            word = find_word(power[: word.start], earliest)
            return word if word and self._in_time(word) else None
        # In "un, deux, trois !" the call is the last word, and need not be the loudest.
        later = word.next()
        if later and self._in_time(later) and word.peak_db - later.peak_db < _SAME_SPEAKER_DB:
            return later
        return word

    def _in_time(self, word: Word) -> bool:
        return self._earliest_s <= self._seconds(word.start) <= _LATEST_START_S

    def _seconds(self, frame: int) -> float:
        """A frame's time from the beat."""
        assert self._beat_frame is not None
        return (frame - self._beat_frame) * FRAME_S

"""The speaker, lights and display as people meet them: as sentences, notes, colours and words.

They stand under the real presenters, and mix no sound and draw no pixel, so that a game is cheap.
"""

from array import array
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import NamedTuple

from doigt.board.parts.leds import Colour
from doigt.board.parts.speaker import Clip
from doigt.referee.pads import Pad, seat_of
from doigt.show.canvas import Art, Canvas
from doigt_sim.clock import VirtualClock
from tests.people.speech_length import seconds_to_say

_LATENCY_SECONDS = 0.065
_PLAIN = (255, 0, 0)


class Sound(NamedTuple):
    began: float
    lasts: float  # unless it is cut short
    sentence: str = ""
    hertz: float = 0.0  # of a note
    heard: float = 1.0  # the share of it before the cut

    @property
    def ends(self) -> float:
        return self.began + self.lasts * self.heard


class _Sentence(Clip):
    text: str
    lasts: float

    @property
    def seconds(self) -> float:
        return self.lasts


class Voice:
    """Takes the place of `Speech`. Every sentence is ready at once."""

    def prepare(self, language: str, sentences: Iterable[str]) -> None:
        pass

    def clip(self, language: str, sentence: str) -> Clip:
        clip = _Sentence(array("h"), 1)
        clip.text, clip.lasts = sentence, seconds_to_say(language, sentence)
        return clip

    def close(self) -> None:
        pass


class Loudspeaker:
    """Takes the place of `Speaker`, and tells of each sound as it begins and as it ends."""

    rate = 44_100
    delay = _LATENCY_SECONDS

    def __init__(
        self, clock: VirtualClock, begins: Callable[[Sound], None], ends: Callable[[Sound], None]
    ) -> None:
        self._clock, self._begins, self._ends = clock, begins, ends
        self._placed: set[Sound] = set()

    def earliest(self) -> float:
        return self._clock.now() + _LATENCY_SECONDS

    def play(self, sounds: Iterable[tuple[float, Clip, float]]) -> None:
        for at, clip, gain in sounds:
            began = max(at, self.earliest())
            if isinstance(clip, _Sentence):
                sound = Sound(began, clip.seconds, sentence=clip.text)
            else:
                sound = Sound(began, clip.seconds, hertz=_pitch(clip))
            if gain:
                self._placed.add(sound)
                self._clock.at(began, partial(self._begin, sound))

    def cut(self) -> None:
        placed, self._placed = self._placed, set()
        now = self._clock.now()
        for sound in sorted(placed):
            if sound.began <= now:
                heard = min(1.0, (self.earliest() - sound.began) / sound.lasts)
                self._clock.at(now, partial(self._ends, sound._replace(heard=heard)))

    close = cut

    def _begin(self, sound: Sound) -> None:
        if sound in self._placed:
            self._clock.at(sound.ends, partial(self._end, sound))
            self._begins(sound)

    def _end(self, sound: Sound) -> None:
        if sound in self._placed:
            self._placed.remove(sound)
            self._ends(sound)


_PITCHES: dict[bytes, float] = {}


def _pitch(clip: Clip) -> float:
    """From the zero crossings of its first 20 ms."""
    start = clip.samples[1 : clip.rate // 50]
    if (key := start.tobytes()) not in _PITCHES:
        rises = [
            n - start[n] / (start[n] - start[n - 1])
            for n in range(1, len(start))
            if start[n - 1] < 0 <= start[n]
        ]
        _PITCHES[key] = clip.rate * (len(rises) - 1) / (rises[-1] - rises[0]) if rises[1:] else 0
    return _PITCHES[key]


class Buzzer:
    """Takes the place of `Piezo`. It tells of a note once that is over, with its true start."""

    def __init__(
        self, clock: VirtualClock, begins: Callable[[Sound], None], ends: Callable[[Sound], None]
    ) -> None:
        self._clock, self._begins, self._ends = clock, begins, ends
        self._note: Sound | None = None

    def sound(self, hertz: float, level: float = 1.0) -> None:
        self.hush()
        self._note = Sound(self._clock.now(), 0.0, hertz=hertz)

    def hush(self) -> None:
        note, self._note, now = self._note, None, self._clock.now()
        if note:
            for tell in (self._begins, self._ends):
                self._clock.at(now, partial(tell, note._replace(lasts=now - note.began)))

    stand_by = close = cut = hush


class Lamps:
    """Takes the place of `Leds`, or the plain LEDs of the seats."""

    def __init__(self) -> None:
        self.lit: dict[int, Colour] = {}  # by seat

    def show(self, lit: Mapping[Pad, Colour] | frozenset[int]) -> None:
        if isinstance(lit, frozenset):
            self.lit = dict.fromkeys(lit, _PLAIN)
        else:
            self.lit = {seat_of(pad): colour for pad, colour in lit.items() if any(colour)}

    def close(self) -> None:
        self.lit = {}


class WordsOnly(Canvas):
    """Its frame is the words that would be drawn, a line each."""

    def __init__(self) -> None:
        self._words: list[str] = []

    def frame(self) -> bytes:
        return "\n".join(filter(None, self._words)).encode()

    def art(self, x: int, y: int, art: Art, scale: int = 1) -> None:
        pass

    def text(self, x: int, y: int, text: str, scale: int = 1) -> None:
        self._words.append(text)

    def paragraph(self, top: int, bottom: int, text: str, largest: int = 1) -> None:
        self._words.append(text)


class Panel:
    """Takes the place of `Display`, under a screen that draws on `WordsOnly`."""

    def __init__(self, shows: Callable[[list[str]], None]) -> None:
        self._shows = shows

    def show(self, frame: bytes) -> None:
        self._shows(frame.strip(b"\0").decode().splitlines())

    def close(self) -> None:
        self._shows([])

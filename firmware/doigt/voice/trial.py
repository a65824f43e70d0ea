"""Listens for a number with no game under way, to try a microphone."""

from collections import deque

from doigt.voice.call import LOOK_BACK_S, Call
from doigt.voice.count_in import Echo
from doigt.voice.embedding import Embedder
from doigt.voice.microphone import Microphone, samples_of, suit_gain
from doigt.voice.prototypes import NUMBERS, read_prototypes
from doigt.voice.spectrum import Floats
from doigt.voice.voiceprint import Voice, Voiceprint

# A call covers the words that begin over 0.8 s, so with this step no word falls between two.
_STEP_S = 0.7


class Trial:
    def __init__(self, microphone: Microphone, embedder: Embedder, language: str) -> None:
        """A language with no prototypes gives way to each of those that have some."""
        self._microphone, self._embedder = microphone, embedder
        prototypes = read_prototypes()
        language = prototypes.language_for(language)
        languages = [language] if language in prototypes.numbers else prototypes.numbers
        self._voiceprints = [Voiceprint(prototypes, Voice(), each) for each in languages]
        self._recent: deque[tuple[Floats, float]] = deque()
        self._call: Call | None = None

    def hear(self, at: float, pcm: bytes) -> int | None:
        """Give it each block of sound in turn, until it answers with a number."""
        block = samples_of(pcm), at
        call = self._call = self._call or self._call_at(at + _STEP_S)
        self._recent.append(block)
        call.hear(*block)
        if not call.over:
            return None
        self._call = self._call_at(call.beat + _STEP_S)
        if call.spoken is None:
            return None
        embedding = self._embedder.embed(call.spoken.power, call.spoken.word)
        heard = (each.match(embedding).number(max(NUMBERS)) for each in self._voiceprints)
        number = next((each for each in heard if each is not None), None)
        suit_gain(self._microphone, call.peak, understood=number is not None)
        return number

    def _call_at(self, beat: float) -> Call:
        while self._recent and self._recent[0][1] < beat - LOOK_BACK_S:
            self._recent.popleft()
        call = Call(beat, (), self._microphone.rate, Echo())
        for block in self._recent:
            call.hear(*block)
        return call

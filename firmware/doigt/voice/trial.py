"""Listens for a number with no game under way, to try a microphone."""

from doigt.voice.embedding import Embedder
from doigt.voice.microphone import Block, Capture, Microphone
from doigt.voice.prototypes import NUMBERS, read_prototypes
from doigt.voice.recogniser import STRANGER, Recogniser
from doigt.voice.spectrum import without_tone
from doigt.voice.word import find_word


class MicrophoneTest:
    def __init__(self, microphone: Microphone, embedder: Embedder, language: str) -> None:
        """In a language with no prototypes, a number in any language that has some will do."""
        self._microphone, self._embedder = microphone, embedder
        prototypes = read_prototypes()
        known = prototypes.language_for(language) in prototypes.numbers
        languages = [language] if known else prototypes.numbers
        self._recognisers = [Recogniser(prototypes, STRANGER, each) for each in languages]
        self._sound = Capture(microphone.rate)
        self._next_frame = 0

    def hear(self, blocks: list[Block]) -> int | None:
        """Give it the sound as it comes, until it answers with a number."""
        for block in blocks:
            self._sound.add(*block)
        word = find_word(without_tone(self._sound.power()), self._next_frame)
        if word is None or not word.has_ended:
            return None
        self._next_frame = len(word.power)
        embedding = self._embedder.embed(word)
        heard = (each.guess(embedding).number(max(NUMBERS)) for each in self._recognisers)
        number = next((each for each in heard if each is not None), None)
        if step := self._sound.gain_step(word, understood=number is not None):
            self._microphone.change_gain(step)
        return number

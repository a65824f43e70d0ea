"""Respells what the synthesisers would say wrongly. Piper, too, reads text through espeak-ng."""

import re

from doigt.language import Language

_FEMININE = "(?= carte)"
_RESPELLINGS = {
    "fr": (
        (re.compile("rythme"), "ritme"),  # or it is read as English
        (re.compile(r"\bfils\b"), "fil"),  # wires, which would be read as "son"
        # A figure is always read as masculine.
        (re.compile(rf"\b1{_FEMININE}"), "une"),
        (re.compile(rf"\b([2-6])1{_FEMININE}"), r"\g<1>0 et une"),
        # A figure that counts nothing would be run into the next word, so that "Joueur 2 annonce"
        # became "deux annonces". A closing quote parts them with hardly a pause.
        (re.compile(r"(Joueur \d(?= \w)|\d(?= (?:à|chez|de|en|pour|sur) ))"), r'\1"'),
    )
}


def respelt(language: Language, sentence: str) -> str:
    for pattern, replacement in _RESPELLINGS.get(language, ()):
        sentence = pattern.sub(replacement, sentence)
    return sentence

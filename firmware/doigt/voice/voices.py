"""Whose voice is where: a named player's on disk, a nameless one's in memory."""

from collections.abc import Callable

import numpy as np

from doigt.errors import BadInput
from doigt.language import _
from doigt.table.names import same_name_key
from doigt.table.view import SeatView
from doigt.voice import embedding, format_1
from doigt.voice.profiles import FirstProfile, Profile, ProfileStore, unreadable
from doigt.voice.prototypes import NUMBERS, read_prototypes
from doigt.voice.spectrum import Floats
from doigt.voice.voiceprint import OWN_WORDS, Takes, Voice, Voiceprint, voice_from_count


class Voices:
    def __init__(self, profiles: ProfileStore, warn: Callable[[str], None]) -> None:
        self.prototypes = read_prototypes()
        self._profiles = profiles
        self._warn = warn
        self._unstored: dict[str | int, Voice] = {}
        self._unreadable: set[str | int] = set()

    def voiceprint(self, player: SeatView, language: str) -> Voiceprint | None:
        """None if they cannot be heard, at a table in this language, until they have counted."""
        voiceprint = Voiceprint(self.prototypes, self.voice(player) or Voice(), language)
        return voiceprint if voiceprint.numbers else None

    def voice(self, player: SeatView) -> Voice | None:
        """Read afresh each time, so that a voice forgotten during a game stays forgotten."""
        key = _key(player)
        if key in self._unstored or not player.name:
            return self._unstored.get(key)
        try:
            profile = self._profiles.load(player.name)
            voice = self._unpack(profile) if profile else None
        except BadInput as error:
            if key not in self._unreadable:
                self._unreadable.add(key)
                self._warn(str(error))
            return None
        self._unreadable.discard(key)
        return voice

    def keep(self, player: SeatView, voice: Voice) -> None:
        if player.name and _key(player) not in self._unreadable | self._unstored.keys():
            try:
                self._profiles.save(_pack(player.name, voice))
                return
            except OSError as error:
                self._warn(
                    _(
                        "Cannot store the voice of {name} in {path}: {cause}. "
                        "It is kept until the players change."
                    ).format(name=player.name, path=self._profiles.folder, cause=error.strerror)
                )
        self._unstored[_key(player)] = voice

    def forget(self, player: SeatView) -> None:
        self._unstored.pop(_key(player), None)
        try:
            if player.name:
                self._profiles.forget(player.name)
        except BadInput as error:
            self._warn(str(error))

    def clear_seats(self) -> None:
        """Someone else may sit there next."""
        self._unstored.clear()

    def _unpack(self, profile: Profile | FirstProfile) -> Voice | None:
        try:
            if isinstance(profile, Profile):
                return _unpack(profile)
            if profile.model != format_1.MODEL:  # The first release ignored these too.
                return None
            takes = _whole_count(_takes(profile.takes, format_1.read_map().migrate))
            return voice_from_count(self.prototypes, takes)
        except ValueError as error:
            raise unreadable(profile.name) from error


def _key(player: SeatView) -> str | int:
    return same_name_key(player.name) or player.seat


def _pack(name: str, voice: Voice) -> Profile:
    takes = {
        language: {n: [take.astype("<f2").tobytes() for take in each[n]] for n in each}
        for language, each in voice.takes.items()
    }
    return Profile(name=name, model=embedding.NAME, counted_in=voice.counted_in, takes=takes)


def _unpack(profile: Profile) -> Voice:
    if profile.model != embedding.NAME:
        raise ValueError(profile.model)
    takes = {
        language: _takes(packed, lambda take: take.reshape(embedding.SIZE))
        for language, packed in profile.takes.items()
    }
    if profile.counted_in == OWN_WORDS:
        _whole_count(takes.get(OWN_WORDS, {}))
    return Voice(takes, profile.counted_in)


def _takes(packed: dict[int, list[bytes]], convert: Callable[[Floats], Floats]) -> Takes:
    takes: Takes = {}
    for number, each in packed.items():
        stored = [np.frombuffer(take, "<f2").astype(np.float32) for take in each]
        if number not in NUMBERS or not stored or not np.isfinite(stored).all():
            raise ValueError(number)
        takes[number] = list(map(convert, stored))
    return takes


def _whole_count(takes: Takes) -> Takes:
    if len(takes) != len(NUMBERS):
        raise ValueError(list(takes))
    return takes

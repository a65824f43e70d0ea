"""Whose takes are where: a named player's on disk, a nameless one's in memory."""

from collections.abc import Callable

import numpy as np

from doigt.errors import BadInput
from doigt.language import _
from doigt.table.view import SeatView
from doigt.voice.embedding import ROOMS, SIZE
from doigt.voice.profiles import Profile, ProfileStore, unreadable
from doigt.voice.voiceprint import NUMBERS, Takes


class Voices:
    def __init__(self, profiles: ProfileStore, model: str, warn: Callable[[str], None]) -> None:
        self._profiles = profiles
        self._model = model
        self._warn = warn
        self._unstored: dict[str | int, Takes] = {}
        self._unreadable: set[str] = set()

    def takes(self, player: SeatView) -> Takes | None:
        """Read afresh each time, so that a voice forgotten during a game stays forgotten."""
        if _key(player) in self._unstored or not player.name:
            return self._unstored.get(_key(player))
        try:
            profile = self._profiles.load(player.name)
            takes = _unpack(profile) if profile and profile.model == self._model else None
        except BadInput as error:
            if player.name not in self._unreadable:
                self._unreadable.add(player.name)
                self._warn(str(error))
            return None
        self._unreadable.discard(player.name)
        return takes

    def keep(self, player: SeatView, takes: Takes) -> None:
        if player.name and player.name not in self._unreadable | self._unstored.keys():
            packed = {n: [take.astype("<f2").tobytes() for take in takes[n]] for n in takes}
            try:
                self._profiles.save(Profile(name=player.name, model=self._model, takes=packed))
                return
            except OSError as error:
                self._warn(
                    _(
                        "Cannot store the voice of {name} in {path}: {cause}. "
                        "It is kept until the players change."
                    ).format(name=player.name, path=self._profiles.folder, cause=error.strerror)
                )
        self._unstored[_key(player)] = takes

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


def _key(player: SeatView) -> str | int:
    return player.name or player.seat


def _unpack(profile: Profile) -> Takes:
    try:
        takes = {
            number: [np.frombuffer(t, "<f2").reshape(ROOMS, SIZE).astype(np.float32) for t in raw]
            for number, raw in profile.takes.items()
        }
    except ValueError as error:
        raise unreadable(profile.name) from error
    if set(takes) != set(NUMBERS) or not all(t and np.isfinite(t).all() for t in takes.values()):
        raise unreadable(profile.name)
    return takes

"""Each player's voice: a named player's on disk, a nameless one's in memory."""

from msgspec.structs import replace

from doigt.errors import BadInput
from doigt.language import N_, _
from doigt.runtime.ports import Post
from doigt.table.inputs import Tell
from doigt.table.names import same_name_key
from doigt.table.view import SeatView
from doigt.voice.format_1 import migrate
from doigt.voice.profiles import Format1Profile, Profile, ProfileStore
from doigt.voice.prototypes import read_prototypes
from doigt.voice.recogniser import STRANGER, Recogniser


class Voices:
    def __init__(self, store: ProfileStore, post: Post) -> None:
        self.prototypes = read_prototypes()
        self._store = store
        self._post = post
        # A player who is listed here is never read from the store, or written to it.
        self._in_memory: dict[str | int, Profile | None] = {}

    def recogniser(self, player: SeatView, language: str) -> Recogniser | None:
        """None if this player must count aloud first, at a table in this language."""
        recogniser = Recogniser(self.prototypes, self.profile(player) or STRANGER, language)
        return recogniser if recogniser.can_hear else None

    def profile(self, player: SeatView) -> Profile | None:
        """Read afresh each time, so that a voice forgotten during a game stays forgotten."""
        if _key(player) in self._in_memory or not player.name:
            return self._in_memory.get(_key(player))
        try:
            stored = self._store.load(player.name)
            if isinstance(stored, Format1Profile):
                return migrate(self.prototypes, stored)
            return stored
        except BadInput as damaged:
            self._in_memory[_key(player)] = None
            self._warn(str(damaged))
            return None

    def keep(self, player: SeatView, profile: Profile) -> None:
        if player.name and _key(player) not in self._in_memory:
            try:
                self._store.save(replace(profile, name=player.name))
                return
            except OSError as error:
                self._warn(
                    _(
                        "Cannot store the voice of {name} in {path}: {cause}. "
                        "It is kept until the players change."
                    ).format(name=player.name, path=self._store.folder, cause=error.strerror)
                )
        self._in_memory[_key(player)] = profile

    def forget(self, player: SeatView) -> None:
        self._in_memory.pop(_key(player), None)
        try:
            if player.name:
                self._store.forget(player.name)
        except BadInput as error:
            self._warn(str(error))

    def clear_seats(self) -> None:
        """Forgets the voices that are only in memory, since someone else may sit there next."""
        self._in_memory.clear()

    def _warn(self, problem: str) -> None:
        self._post(Tell(N_("Voice: {problem}"), {"problem": problem}))


def _key(player: SeatView) -> str | int:
    return same_name_key(player.name) or player.seat

"""The voices that the table remembers: embeddings, never sound. Works without the extra."""

import re
import unicodedata
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Literal

import msgspec

from doigt.errors import BadInput
from doigt.files.atomic import write_atomically
from doigt.language import _

# A voice of format 1 is never written to. What is learnt since goes in a file beside it.
_FIRST_SUFFIX, _SUFFIX = ".json", ".2.json"


class Profile(msgspec.Struct, frozen=True, kw_only=True):
    """Each take is an embedding, as little-endian 16-bit floats."""

    version: Literal[2] = 2
    name: str
    model: str
    counted_in: str | None = None
    takes: dict[str, dict[int, list[bytes]]]  # by language, then by number


class FirstProfile(msgspec.Struct, frozen=True, kw_only=True):
    """Format 1, which `format_1` migrates."""

    version: Literal[1] = 1
    name: str
    model: str
    takes: dict[int, list[bytes]]


class ProfileStore:
    def __init__(self, home: Path) -> None:
        self.folder = home / "voices"

    def names(self) -> list[str]:
        profiles = map(_if_whole, self._current_files())
        return sorted((profile.name for profile in profiles if profile), key=str.casefold)

    def damaged(self) -> list[str]:
        """A sentence for each file that cannot be used, with the player's name if it survives."""
        return [self._damage(path) for path in self._current_files() if not _if_whole(path)]

    def _current_files(self) -> list[Path]:
        paths = sorted(self.folder.glob("*.json"))
        return [path for path in paths if path.with_suffix(_SUFFIX) not in paths]

    def _damage(self, path: Path) -> str:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            named = re.search(rb'"name": *("(?:[^"\\]|\\.)*")', path.read_bytes())
            if named and _stem(name := msgspec.json.decode(named[1])) == _stem_of(path):
                return str(unreadable(name))
        return _("The stored voice {path} is damaged. Delete that file.").format(path=path)

    def load(self, name: str) -> Profile | FirstProfile | None:
        for suffix in (_SUFFIX, _FIRST_SUFFIX):
            try:
                return _read(self.folder / f"{_stem(name)}{suffix}")
            except FileNotFoundError:
                continue
            except (OSError, ValueError, msgspec.DecodeError) as error:
                raise unreadable(name) from error
        return None

    def save(self, profile: Profile) -> None:
        path = self.folder / f"{_stem(profile.name)}{_SUFFIX}"
        write_atomically(path, msgspec.json.encode(profile))

    def forget(self, name: str) -> bool:
        """Whether there was such a voice."""
        return self._delete(f"{_stem(name)}*.json") > 0

    def forget_all(self) -> int:
        return self._delete("*.json")

    def _delete(self, pattern: str) -> int:
        paths = list(self.folder.glob(pattern))
        # A power cut can leave a draft behind, which is as personal as the file.
        for path in (*paths, *self.folder.glob(f".{pattern}.*")):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                raise BadInput(
                    _("Cannot delete {path}: {cause}. Check who owns it.").format(
                        path=path, cause=error.strerror
                    )
                ) from error
        return len(set(map(_stem_of, paths)))


def _stem(name: str) -> str:
    same = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return sha256(same.encode(errors="replace")).hexdigest()[:16]


def _stem_of(path: Path) -> str:
    return path.name.partition(".")[0]


def unreadable(name: str) -> BadInput:
    return BadInput(
        _(
            "The stored voice of {name} is damaged, or comes from a newer doigt. "
            "Delete it with doigt listen --forget and that name."
        ).format(name=name)
    )


def _if_whole(path: Path) -> Profile | FirstProfile | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        profile = _read(path)
        languages = profile.takes.values() if isinstance(profile, Profile) else [profile.takes]
        takes = (take for numbers in languages for each in numbers.values() for take in each)
        if len(set(map(len, takes))) <= 1:
            return profile
    return None


def _read(path: Path) -> Profile | FirstProfile:
    content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
    if path.name.endswith(_SUFFIX):
        return msgspec.json.decode(content, type=Profile)
    return msgspec.json.decode(content, type=FirstProfile)

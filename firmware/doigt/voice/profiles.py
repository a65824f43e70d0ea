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


class Profile(msgspec.Struct, frozen=True, kw_only=True):
    """Each take is its embedding in every room, as little-endian 16-bit floats."""

    version: Literal[1] = 1
    name: str
    model: str
    takes: dict[int, list[bytes]]


class ProfileStore:
    def __init__(self, home: Path) -> None:
        self.folder = home / "voices"

    def names(self) -> list[str]:
        profiles = map(_if_whole, self.folder.glob("*.json"))
        return sorted((profile.name for profile in profiles if profile), key=str.casefold)

    def damaged(self) -> list[str]:
        """A sentence for each file that cannot be used, with the player's name if it survives."""
        paths = sorted(self.folder.glob("*.json"))
        return [self._damage(path) for path in paths if not _if_whole(path)]

    def _damage(self, path: Path) -> str:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            named = re.search(rb'"name": *("(?:[^"\\]|\\.)*")', path.read_bytes())
            if named and self._path(name := msgspec.json.decode(named[1])) == path:
                return str(unreadable(name))
        return _("The stored voice {path} is damaged. Delete that file.").format(path=path)

    def load(self, name: str) -> Profile | None:
        try:
            return _read(self._path(name))
        except FileNotFoundError:
            return None
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise unreadable(name) from error

    def save(self, profile: Profile) -> None:
        write_atomically(self._path(profile.name), msgspec.json.encode(profile))

    def forget(self, name: str) -> bool:
        """Whether there was such a voice."""
        return self._delete(self._path(name).name) > 0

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
        return len(paths)

    def _path(self, name: str) -> Path:
        same = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
        return self.folder / f"{sha256(same.encode(errors='replace')).hexdigest()[:16]}.json"


def unreadable(name: str) -> BadInput:
    return BadInput(
        _(
            "The stored voice of {name} is damaged, or comes from a newer doigt. "
            "Delete it with doigt listen --forget and that name."
        ).format(name=name)
    )


def _if_whole(path: Path) -> Profile | None:
    with suppress(OSError, ValueError, msgspec.DecodeError):
        profile = _read(path)
        if len({len(take) for takes in profile.takes.values() for take in takes}) <= 1:
            return profile
    return None


def _read(path: Path) -> Profile:
    return msgspec.json.decode(path.read_bytes().removeprefix(b"\xef\xbb\xbf"), type=Profile)

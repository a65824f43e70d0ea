"""The voices that the table remembers: embeddings, never sound. Works without the extra."""

import re
import unicodedata
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from doigt.errors import BadInput
from doigt.files.atomic import write_atomically
from doigt.language import _

Number = Annotated[int, Meta(ge=0, le=9)]
# A take is one word's embedding, as little-endian 16-bit floats.
Take = Annotated[bytes, Meta(min_length=4608, max_length=4608)]
Takes = dict[Number, Annotated[list[Take], Meta(min_length=1)]]

# A voice of format 1 is never written to. What is learnt since goes in a file beside it.
_SUFFIX = ".2.json"


class Profile(msgspec.Struct, frozen=True, kw_only=True):
    """What is known of one speaker, which may be nothing."""

    version: Literal[2] = 2
    name: str
    model: Literal["whisper-tiny/1"] = "whisper-tiny/1"
    counted_in: str | None = None  # They are heard in this language, whatever the table's.
    takes: dict[str, Takes] = {}  # by language


class Format1Profile(msgspec.Struct, frozen=True, kw_only=True):
    version: Literal[1] = 1
    name: str
    model: str
    takes: dict[Number, Annotated[list[bytes], Meta(min_length=1)]]

    def __post_init__(self) -> None:
        if len({len(take) for takes in self.takes.values() for take in takes}) > 1:
            raise ValueError("The takes differ in size.")


class ProfileStore:
    def __init__(self, home: Path) -> None:
        self.folder = home / "voices"

    def names(self) -> list[str]:
        profiles = map(_read, self._files())
        return sorted((profile.name for profile in profiles if profile), key=str.casefold)

    def damaged(self) -> list[str]:
        """A sentence for each file that cannot be used."""
        return [_describe_damage(path) for path in self._files() if not _read(path)]

    def load(self, name: str) -> Profile | Format1Profile | None:
        for path in self._files(_stem(name)):
            if profile := _read(path):
                return profile
            raise damaged_voice(name)
        return None

    def save(self, profile: Profile) -> None:
        path = self.folder / f"{_stem(profile.name)}{_SUFFIX}"
        write_atomically(path, msgspec.json.encode(profile))

    def forget(self, name: str) -> bool:
        """Deletes a voice, and says whether there was one."""
        return self._delete(_stem(name)) > 0

    def forget_all(self) -> int:
        return self._delete("")

    def _files(self, stem: str = "") -> list[Path]:
        """The newest file of each player."""
        paths = sorted(self.folder.glob(f"{stem}*.json"))
        return [path for path in paths if path.with_suffix(_SUFFIX) not in paths]

    def _delete(self, stem: str) -> int:
        count = len(self._files(stem))
        # A power cut can leave a draft behind, which is as personal as the file.
        for path in (*self.folder.glob(f"{stem}*.json"), *self.folder.glob(f".{stem}*.json.*")):
            try:
                path.unlink(missing_ok=True)
            except OSError as error:
                problem = _("Cannot delete {path}: {cause}. Check who owns it.")
                raise BadInput(problem.format(path=path, cause=error.strerror)) from error
        return count


def damaged_voice(name: str) -> BadInput:
    return BadInput(
        _(
            "The stored voice of {name} is damaged, or comes from a newer doigt. "
            "Delete it with doigt listen --forget and that name."
        ).format(name=name)
    )


def _stem(name: str) -> str:
    same = unicodedata.normalize("NFKC", " ".join(name.split())).casefold()
    return sha256(same.encode(errors="replace")).hexdigest()[:16]


def _read(path: Path) -> Profile | Format1Profile | None:
    """None if it is damaged."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        content = path.read_bytes().removeprefix(b"\xef\xbb\xbf")
        if path.name.endswith(_SUFFIX):
            return msgspec.json.decode(content, type=Profile)
        return msgspec.json.decode(content, type=Format1Profile)
    return None


def _describe_damage(path: Path) -> str:
    """Says that a file is damaged, with its player's name if that can still be read."""
    with suppress(OSError, ValueError, msgspec.DecodeError):
        named = re.search(rb'"name": *("(?:[^"\\]|\\.)*")', path.read_bytes())
        if named and path.name.startswith(_stem(name := msgspec.json.decode(named[1]))):
            return str(damaged_voice(name))
    return _("The stored voice {path} is damaged. Delete that file.").format(path=path)

"""Spoken sentences: made ahead in the background, and kept on disk from one game to the next."""

import hashlib
import os
import subprocess
import wave
from array import array
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from doigt.board.parts.pronunciation import respelt
from doigt.board.parts.speaker import Clip
from doigt.board.parts.synthesisers import Synthesiser, find_synthesisers
from doigt.errors import DeviceError
from doigt.language import Language, _

_LOWEST_PRIORITY = 19
_PATIENCE = 60  # seconds for one sentence: far more than the slowest Pi needs
LARGEST_CACHE = 64_000_000  # bytes; a table of eight, in one language, needs about 45 MB
_SENTENCES_BETWEEN_TRIMS = 40


def cache_folders(home: Path) -> tuple[Path, Path]:
    """The user's cache, and a folder to use if that cannot be written."""
    from platformdirs import user_cache_path

    return user_cache_path("doigt") / "speech", home / "speech"


class Speech:
    def __init__(self, home: Path, cache: Path | None = None, room: int = LARGEST_CACHE) -> None:
        """Piper's voices are looked for in `home`/piper."""
        self._home, self._room = home, room
        self._caches = (cache,) if cache else cache_folders(home)
        self._makers: dict[Language, list[_Maker]] = {}

    def prepare(self, language: Language, sentences: Iterable[str]) -> None:
        """Queues these sentences for synthesis, in place of those still queued.

        Raises DeviceError if nothing can speak this language.
        """
        wanted = self._working(language)
        sentences = [respelt(language, sentence) for sentence in sentences]
        for maker in chain(*self._makers.values()):
            maker.plan(sentences if maker in wanted else [])

    def clip(self, language: Language, sentence: str) -> Clip | None:
        """None if it is not synthesised yet, which is then started at once. Raises DeviceError."""
        if clip := self._made(language, sentence):
            return clip
        self._working(language)[-1].hurry(respelt(language, sentence))
        return None

    def clip_now(self, language: Language, sentence: str) -> Clip:
        """Waits for the sentence to be synthesised. Raises DeviceError."""
        while not (clip := self._made(language, sentence)):
            self._working(language)[-1].make([respelt(language, sentence)], urgent=True)
        return clip

    def close(self) -> None:
        makers, self._makers = self._makers, {}
        for maker in chain(*makers.values()):
            maker.stop()

    def _made(self, language: Language, sentence: str) -> Clip | None:
        text = respelt(language, sentence)
        clips = (_read(maker.path(text)) for maker in self._all(language))
        return next(filter(None, clips), None)

    def _all(self, language: Language) -> list["_Maker"]:
        if language not in self._makers:
            synthesisers = find_synthesisers(language, self._home / "piper")
            self._makers[language] = [
                _Maker(each, _writable(*self._caches), self._room) for each in synthesisers
            ]
        return self._makers[language]

    def _working(self, language: Language) -> list["_Maker"]:
        makers = self._all(language)
        if not makers:
            raise DeviceError(_("Nothing can speak. Run `sudo apt install espeak-ng`."))
        if all(maker.failure for maker in makers):
            failed = _("Speech could not be made ({error}). Check espeak-ng and the free space.")
            raise DeviceError(failed.format(error=makers[-1].failure))
        return [maker for maker in makers if not maker.failure]


class _Maker:
    """Runs one synthesiser, and fills the cache with what it makes."""

    def __init__(self, synthesiser: Synthesiser, folder: Path, room: int) -> None:
        self.failure: Exception | None = None
        self._synthesiser, self._folder, self._room = synthesiser, folder, room
        self._plan: list[str] = []
        self._planning = Lock()  # a Pi has no room for two Pipers
        self._hurried: set[str] = set()
        self._processes: set[subprocess.Popen[bytes]] = set()

    def path(self, sentence: str) -> Path:
        key = f"{self._synthesiser.voice}\n{sentence}".encode(errors="replace")
        return self._folder / f"{hashlib.blake2s(key, digest_size=12).hexdigest()}.wav"

    def plan(self, sentences: list[str]) -> None:
        self._plan = sentences
        Thread(target=self._make_ahead, args=(sentences,), name="speech", daemon=True).start()

    def hurry(self, sentence: str) -> None:
        if sentence not in self._hurried:
            self._hurried.add(sentence)
            Thread(target=self.make, args=([sentence], True), name="speech", daemon=True).start()

    def make(self, sentences: list[str], urgent: bool) -> None:
        try:
            # Made aside, so that a power cut leaves no half of a sentence in the cache.
            with TemporaryDirectory(dir=self._folder, prefix="making-") as scratch:
                self._run(sentences, Path(scratch), urgent)
                # Piper names them by the time, unpadded, so a shorter name is an earlier one.
                made = sorted(Path(scratch).glob("*.wav"), key=lambda f: (len(f.name), f.name))
                if len(made) != len(sentences) or not all(map(_read, made)):
                    raise OSError(f"{self._synthesiser.arguments[0]} made no sound")
                for sentence, file in zip(sentences, made, strict=True):
                    with file.open("r+b") as sound:
                        os.fsync(sound.fileno())
                    file.replace(self.path(sentence))
        except (OSError, subprocess.SubprocessError) as error:
            self.failure = error
        self._hurried.difference_update(sentences)

    def stop(self) -> None:
        self.failure = OSError("stopped")
        for process in [*self._processes]:
            process.kill()
        if self._planning.acquire(timeout=0.5):  # only to let it clear its scratch folder
            self._planning.release()

    def _make_ahead(self, sentences: list[str]) -> None:
        with self._planning:
            missing = [sentence for sentence in sentences if not _renew(self.path(sentence))]
            size = self._synthesiser.batch
            for first in range(0, len(missing), size):
                if self._plan is not sentences or self.failure:
                    break
                if first % _SENTENCES_BETWEEN_TRIMS == 0:
                    _trim(self._folder, self._room)
                self.make(missing[first : first + size], urgent=False)
            _trim(self._folder, self._room)

    def _run(self, sentences: list[str], folder: Path, urgent: bool) -> None:
        command = [*self._synthesiser.arguments, str(folder / self._synthesiser.output)]
        lines = "".join(" ".join(sentence.split()) + "\n" for sentence in sentences)
        quiet = subprocess.DEVNULL
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet) as run:
            self._processes.add(run)
            try:
                if self.failure:  # stopped while it was starting
                    raise self.failure
                if not urgent:
                    with suppress(AttributeError, OSError):  # Windows, or it has already ended
                        os.setpriority(os.PRIO_PROCESS, run.pid, _LOWEST_PRIORITY)
                run.communicate(lines.encode(errors="replace"), _PATIENCE if urgent else None)
            finally:
                run.kill()
                self._processes.remove(run)
        if run.returncode:
            raise OSError(f"{command[0]} ended with code {run.returncode}")


def _renew(path: Path) -> bool:
    """Updates the file's date, so that `_trim` keeps it. False if there is no such file."""
    with suppress(OSError):
        os.utime(path)
    return path.exists()


def _trim(folder: Path, room: int) -> None:
    """Deletes the recordings that were used least recently, until the rest fit."""
    with suppress(OSError):  # another table is trimming too
        files = {path: path.stat() for path in folder.rglob("*.wav")}
        for path in sorted(files, key=lambda path: files[path].st_mtime_ns, reverse=True):
            room -= files[path].st_size
            if room < 0:
                path.unlink()


def _writable(*folders: Path) -> Path:
    for folder in folders:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return folders[0]


def _read(path: Path) -> Clip | None:
    """The clip, or None. A damaged file is deleted, so that it is made again."""
    try:
        with wave.open(str(path)) as file:
            frames = file.readframes(file.getnframes())
            if frames and len(frames) == 2 * file.getnframes() and file.getframerate():
                return Clip(array("h", frames), file.getframerate())
    except FileNotFoundError:
        return None
    except (OSError, EOFError, RuntimeError, wave.Error):
        pass
    with suppress(OSError):
        path.unlink()
    return None

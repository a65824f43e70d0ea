"""Spoken sentences: made ahead in the background, and kept on disk from one game to the next."""

import hashlib
import os
import subprocess
import wave
from array import array
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Lock, Thread

from doigt.board.parts.speaker import Clip
from doigt.board.parts.synthesisers import Synthesiser, find_synthesisers
from doigt.errors import DeviceError
from doigt.language import Language, _

_LOWEST_PRIORITY = 19
_SECONDS_A_SENTENCE = 60  # far more than the slowest Pi needs


class Speech:
    def __init__(self, home: Path, cache: Path | None = None) -> None:
        """Piper's voices are looked for in `home`/piper. The cache is by default the user's."""
        if cache is None:
            from platformdirs import user_cache_path

            cache = user_cache_path("doigt") / "speech"
        self._home = home
        self._cache = cache
        self._makers: dict[Language, list[_Maker]] = {}

    def prepare(self, language: Language, sentences: Iterable[str]) -> None:
        """Returns at once. Raises DeviceError if nothing can speak this language."""
        sentences = list(sentences)
        for maker in self._working(language):
            maker.queue(sentences)

    def clip(self, language: Language, sentence: str) -> Clip | None:
        """None until it is made, which is then done first. Raises DeviceError if it cannot be."""
        if clip := self._made(language, sentence):
            return clip
        self._working(language)[-1].queue([sentence], urgent=True)
        return None

    def clip_now(self, language: Language, sentence: str) -> Clip:
        """Waits for it to be made. Raises DeviceError."""
        while not (clip := self._made(language, sentence)):
            self._working(language)[-1].make([sentence], urgent=True)
        return clip

    def close(self) -> None:
        for makers in self._makers.values():
            for maker in makers:
                maker.stop()

    def _made(self, language: Language, sentence: str) -> Clip | None:
        clips = (_read(maker.path(sentence)) for maker in self._all(language))
        return next(filter(None, clips), None)

    def _all(self, language: Language) -> list["_Maker"]:
        if language not in self._makers:
            synthesisers = find_synthesisers(language, self._home / "piper")
            folder = _writable(self._cache, self._home / "speech") if synthesisers else self._cache
            self._makers[language] = [_Maker(synthesiser, folder) for synthesiser in synthesisers]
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
    """One synthesiser's work. Its thread lives only while there is some."""

    def __init__(self, synthesiser: Synthesiser, folder: Path) -> None:
        self.failure: Exception | None = None
        self._synthesiser = synthesiser
        self._folder = folder
        self._lock = Lock()
        self._urgent: deque[str] = deque()
        self._ahead: deque[str] = deque()
        self._thread: Thread | None = None
        self._process: subprocess.Popen[bytes] | None = None
        self._stopped = False

    def path(self, sentence: str) -> Path:
        key = f"{self._synthesiser.voice}\n{sentence}".encode(errors="replace")
        return self._folder / f"{hashlib.blake2s(key, digest_size=12).hexdigest()}.wav"

    def queue(self, sentences: list[str], urgent: bool = False) -> None:
        with self._lock:
            waiting = self._urgent if urgent else self._ahead
            waiting += [sentence for sentence in sentences if sentence not in waiting]
            if self._thread is None:
                self._thread = Thread(target=self._work, name="speech", daemon=True)
                self._thread.start()

    def make(self, sentences: list[str], urgent: bool) -> None:
        try:
            # Made aside, so that a power cut leaves no half of a sentence in the cache.
            with TemporaryDirectory(dir=self._folder, prefix="making-") as scratch:
                self._run(sentences, Path(scratch), urgent)
                made = sorted(Path(scratch).glob("*.wav"))
                if len(made) != len(sentences) or not all(map(_read, made)):
                    raise OSError(f"{self._synthesiser.arguments[0]} made no sound")
                for sentence, file in zip(sentences, made, strict=True):
                    with file.open("r+b") as sound:
                        os.fsync(sound.fileno())
                    file.replace(self.path(sentence))
        except (OSError, subprocess.SubprocessError) as error:
            self.failure = error

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            thread = self._thread
            if self._process:
                self._process.kill()
        if thread:
            thread.join(0.5)  # only to let it clear its scratch folder

    def _work(self) -> None:
        while True:
            with self._lock:
                urgent = bool(self._urgent)
                waiting = self._urgent or self._ahead
                if not waiting or self._stopped or self.failure:
                    self._thread = None
                    return
                batch = [waiting.popleft() for _n in range(self._synthesiser.batch) if waiting]
            if missing := [sentence for sentence in batch if not self.path(sentence).exists()]:
                self.make(missing, urgent)

    def _run(self, sentences: list[str], folder: Path, urgent: bool) -> None:
        command = [*self._synthesiser.arguments, str(folder / self._synthesiser.output)]
        lines = "".join(" ".join(sentence.split()) + "\n" for sentence in sentences)
        quiet = subprocess.DEVNULL
        with self._lock:
            if self._stopped:
                raise OSError("stopped")
            process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet)
            self._process = process
        with process:
            if not urgent:
                with suppress(AttributeError, OSError):  # Windows, or it has already ended
                    os.setpriority(os.PRIO_PROCESS, process.pid, _LOWEST_PRIORITY)
            try:
                patience = _SECONDS_A_SENTENCE * len(sentences) if urgent else None
                process.communicate(lines.encode(errors="replace"), patience)
            finally:
                process.kill()
        if process.returncode:
            raise OSError(f"{command[0]} ended with code {process.returncode}")


def _writable(*folders: Path) -> Path:
    for folder in folders:
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    return folders[0]


def _read(path: Path) -> Clip | None:
    """A damaged file is removed, to be made again."""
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

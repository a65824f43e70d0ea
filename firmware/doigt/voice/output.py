"""Plugs hearing into the play loop. Nothing is loaded or opened until calls are by voice."""

from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

from doigt.errors import DeviceError
from doigt.language import N_
from doigt.runtime.ports import Output, Post
from doigt.table.events import Event
from doigt.table.inputs import Choose, Tell
from doigt.table.view import View
from doigt.voice.model import find_model
from doigt.voice.profiles import ProfileStore

if TYPE_CHECKING:
    from doigt.voice.listener import Listener
    from doigt.voice.microphone import Microphone


class Hearing(Output):
    """It computes for several milliseconds at a time, so in real time it needs a thread."""

    name = N_("hearing")

    def __init__(
        self,
        open_microphone: Callable[[], "Microphone"],
        profiles: ProfileStore,
        post: Post,
        model_folder: Path | None = None,
    ) -> None:
        self._open_microphone = open_microphone
        self._profiles = profiles
        self._post = post
        self._model_folder = model_folder
        self._wanted = False
        self._listener: Listener | None = None
        self._opened = ExitStack()

    def handle(self, event: Event, view: View) -> None:
        wanted = view.options.calls == "voice"
        if wanted and not self._wanted:
            self._open(view)
        elif not wanted:
            self.close()
        self._wanted = wanted
        if self._listener:
            self._listener.handle(event, view)

    def tick(self, now: float) -> float | None:
        try:
            return self._listener.tick(now) if self._listener else None
        except DeviceError as error:
            self._give_up(error)
            return None

    def close(self) -> None:
        self._listener = None
        self._opened.close()

    def _open(self, view: View) -> None:
        try:
            model = find_model(self._model_folder)
            microphone = self._open_microphone()
            self._opened.callback(microphone.close)
            from doigt.voice.embedding import Embedder
            from doigt.voice.listener import Listener

            self._listener = Listener(microphone, Embedder(model), self._profiles, self._post, view)
            self._opened.callback(self._listener.close)
        except (DeviceError, ImportError) as error:
            self._give_up(error)

    def _give_up(self, error: Exception) -> None:
        self.close()
        message = N_("{problem} Play goes on: claim your calls with a double tap.")
        self._post(Tell(message, {"problem": str(error)}))
        self._post(Choose({"calls": "claim"}, "unchosen"))

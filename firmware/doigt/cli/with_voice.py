"""Wires hearing into `doigt play`. The microphone is the real one, on a laptop too."""

from doigt.board.parts.microphone import Microphone
from doigt.cli.session import Session
from doigt.errors import DeviceError
from doigt.language import _
from doigt.runtime.threaded import Threaded
from doigt.voice.output import Hearing
from doigt.voice.profiles import ProfileStore


def attach(session: Session) -> None:
    """In every mode, since the players may turn to voice during a game."""
    settings, loop = session.settings, session.loop

    def open_microphone() -> Microphone:
        if not settings.parts.microphone:
            raise DeviceError(
                _("The microphone is off. Set microphone = true under [parts] in the settings.")
            )
        return Microphone(settings.voice.microphone)

    book = ProfileStore(session.home)
    loop.attach(Threaded(Hearing(open_microphone, book, loop.post, settings.voice.model_folder)))

"""Wires the piezo, the lights, the display and the speaker into `doigt play`."""

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from doigt.board.clock import Clock
from doigt.board.parts.piezo import Piezo
from doigt.cli.session import Session
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.language import N_
from doigt.runtime.failures import part_failed
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output
from doigt.runtime.threaded import Threaded
from doigt.show.beeps import Beeps
from doigt.table.inputs import Tell

if TYPE_CHECKING:
    from doigt.board.parts.ports import Ports
    from doigt.board.parts.speech import Speech
    from doigt.show.screen import Invitation

_ABSENT = N_(
    "Play goes on without {part}: {error} If this table has no such part, "
    "put `{key} = false` under [parts] in the settings."
)


def attach_piezo(session: Session) -> None:
    if not session.settings.parts.piezo:
        return
    hardware = session.hardware
    try:
        piezo = Piezo(hardware, session.settings.wiring().piezo_pin)
    except DeviceError as error:
        session.loop.post(part_failed(Beeps.name, error))
        return
    beeps = Beeps(piezo, session.loop.post, hardware.clock.sleep)
    # The rig's GPIO belongs to the play loop's thread.
    session.loop.attach(beeps if session.rig else Threaded(beeps))


def attach(session: Session) -> None:
    """The simulator's own parts wait until a page asks to see them: see `emulated_device`."""
    flags = session.flags
    # A browser makes its own sound, and a program that reads JSON wants none.
    if session.rig and (flags.browser or flags.json or not session.settings.parts.speaker):
        return
    from doigt.board.clock import RealClock
    from doigt.board.parts.ports import RealPorts
    from doigt.board.parts.speech import Speech

    parts = Parts(session.loop, RealPorts(), RealClock(), session.settings, Speech(session.home))
    if session.rig:
        with suppress(DeviceError):  # a laptop's speaker is no part of the device
            session.loop.attach(Threaded(parts.sound(has_display=True)))
    else:
        parts.attach_all(Threaded, invitation(session))


def invitation(session: Session) -> "Invitation | None":
    from doigt.cli.with_web import table_code
    from doigt.show.screen import Invitation
    from doigt.web.address import with_code

    url, code = session.url, table_code(session)
    return Invitation(url, code, with_code(url, code)) if url and code else None


class Parts:
    """Opens each part, real or emulated, with the output that drives it. Raises DeviceError."""

    def __init__(
        self, loop: PlayLoop, ports: "Ports", clock: Clock, settings: Settings, speech: "Speech"
    ) -> None:
        self._loop = loop
        self._ports = ports
        self._clock = clock
        self._settings = settings
        self._speech = speech

    def attach_all(
        self, wrap: Callable[[Output], Output], invitation: "Invitation | None" = None
    ) -> None:
        """Those that the settings want. A missing one is announced by those that are there."""
        from doigt.show.lights import Lights
        from doigt.show.screen import Screen
        from doigt.show.sound import Sound

        absences = []

        def attach_one(key: str, name: str, open_part: Callable[[], Output]) -> bool:
            if not getattr(self._settings.parts, key):
                return False
            try:
                self._loop.attach(wrap(open_part()))
            except DeviceError as error:
                absences.append(Tell(_ABSENT, {"part": name, "error": str(error), "key": key}))
            except Exception as error:  # a broken library must not cost the other parts
                absences.append(part_failed(name, error))
            else:
                return True
            return False

        attach_one("leds", Lights.name, self.lights)
        has_display = attach_one("display", Screen.name, lambda: self.screen(invitation))
        attach_one("speaker", Sound.name, lambda: self.sound(has_display))
        for absence in absences:
            self._loop.post(absence)

    def lights(self) -> Output:
        from doigt.board.parts.leds import Leds
        from doigt.show.lights import Lights

        return Lights(Leds(self._ports, self._settings.wiring().leds_per_seat))

    def screen(self, invitation: "Invitation | None" = None) -> Output:
        from doigt.board.parts.display import Display
        from doigt.show.screen import Screen

        wiring = self._settings.wiring()
        display = Display(self._ports, wiring.display_bus, wiring.display_addresses)
        return Screen(display, invitation)

    def sound(self, has_display: bool) -> Output:
        from doigt.board.parts.speaker import Speaker
        from doigt.show.sound import Sound

        speaker = Speaker(self._ports, self._clock.now)
        return Sound(speaker, self._speech, self._loop.post, self._clock.sleep, has_display)

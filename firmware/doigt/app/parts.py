"""The parts of `doigt play`. Those that are slow to load come once the pads are live."""

import os
import sys
from contextlib import suppress
from functools import partial

from doigt.app.device import Device, piezo, seat_lights
from doigt.app.session import Part, Session
from doigt.app.supply_watch import SUPPLY_WATCH
from doigt.board.clock import RealClock
from doigt.board.parts.ports import RealPorts
from doigt.errors import DeviceError
from doigt.language import N_, _
from doigt.runtime.loop import PlayLoop
from doigt.runtime.on_demand import OnDemand
from doigt.runtime.ports import Output
from doigt.show.json_lines import JsonLines
from doigt.show.terminal import NAME, PlainLines
from doigt.show.terminal_keys import QUIT, command_for, has_keyboard, reading_keys
from doigt.store.choices import Choices
from doigt.store.tracer import Tracer
from doigt.table.events import Event, Requested
from doigt.table.inputs import Request
from doigt.table.view import View


def first_parts(session: Session) -> list[Part]:
    return [
        Part(Choices.name, lambda session: Choices(session.home, session.loop.post)),
        Part(Tracer.name, lambda session: Tracer(session.home, session.loop.post)),
        piezo(session, heard=not session.board.rig),
        BOTS,
        Part(_PadTestByTouch.name, _PadTestByTouch, blocks=False),
        Part(NAME, _terminal),
    ]


def later_parts(session: Session) -> list[Part]:
    """On the simulator, `emulated_device` loads the lights, display and speaker on demand."""
    device = Device(RealPorts(), RealClock())
    laptop_speaker = device.speaker._replace(open=partial(_laptop_speaker, device))
    parts = [laptop_speaker] if session.board.rig else [*device.parts, SUPPLY_WATCH]
    return [seat_lights(session), *parts, Part(N_("hearing"), _hearing)]


class _PadTestByTouch(Output):
    name = N_("the pad test")

    def __init__(self, session: Session) -> None:
        self._session = session

    def handle(self, event: Event, view: View) -> None:
        if event == Requested(Request.TEST_PADS):
            self._session.stop_for("touch")


def _bots(session: Session) -> Output:
    """The bots. Their code is loaded only once one of them is at the table."""
    loop, rig = session.loop, session.board.rig

    def seat() -> Output:
        from doigt_sim.bots.playing import PlayingBots

        if rig is None:
            return PlayingBots(loop.post, loop.now, seed=session.flags.seed)
        seed, count_in = session.flags.seed, rig.tabletop.count_in
        return PlayingBots(loop.post, loop.now, rig.move, seed, rig.feint, count_in)

    def wanted(view: View) -> bool:
        return bots.output is not None or any(seat.bot for seat in view.seats)

    bots: OnDemand = OnDemand(BOTS.name, seat, wanted)
    return bots


BOTS = Part(N_("the bots"), _bots, blocks=False)


def _terminal(session: Session) -> Output:
    loop = session.loop
    if session.flags.json:
        return JsonLines(reader_gone=loop.stop)
    if keys := has_keyboard():
        session.closing.enter_context(reading_keys(partial(_pressed, loop)))
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        return OnDemand(NAME, partial(_live_view, session, keys))
    return PlainLines(lambda: session.url, reader_gone=loop.stop)


def _pressed(loop: PlayLoop, key: str) -> None:
    if key.lower() == QUIT:
        loop.stop()
    elif command := command_for(key, loop.view):
        loop.post(command)


def _live_view(session: Session, keys: bool) -> Output:
    from doigt.show.terminal_live import LiveView

    return LiveView(lambda: session.url, keys)


def _laptop_speaker(device: Device, session: Session) -> Output | None:
    """The laptop's own sound, unless a browser makes the sound or a program reads JSON."""
    if not (session.flags.browser or session.flags.json):
        with suppress(DeviceError):  # it is no part of the device
            return device.sound(session, has_display=True)
    return None


def _hearing(session: Session) -> Output:
    """Loaded in every mode, since players may switch to voice. Always with a real microphone."""
    from doigt.board.parts.microphone import Microphone
    from doigt.voice.output import Hearing
    from doigt.voice.profiles import ProfileStore

    settings = session.settings

    def open_microphone() -> Microphone:
        if not settings.parts.microphone:
            raise DeviceError(
                _("The microphone is off. Set microphone = true under [parts] in the settings.")
            )
        return Microphone(settings.voice.microphone)

    profiles = ProfileStore(session.home)
    return Hearing(open_microphone, profiles, session.loop.post, settings.voice.model_folder)

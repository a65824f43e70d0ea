"""The piezo, the lights, the display and the speaker, real or emulated."""

from typing import TYPE_CHECKING

from doigt.app.session import Part, Session
from doigt.board.clock import Clock
from doigt.board.parts.piezo import Piezo
from doigt.board.parts.ports import Ports
from doigt.board.pins import AMPLIFIER_PINS, may_drive
from doigt.language import N_
from doigt.runtime.ports import Output
from doigt.show.beeps import Beeps
from doigt.web.address import with_code

if TYPE_CHECKING:
    from doigt.board.parts.speaker import Speaker
    from doigt.board.parts.speech import Speech

_SEAT_LIGHTS = N_("the seat lights")


def piezo(session: Session, heard: bool = True) -> Part:
    """The piezo. On the simulator it is not `heard`, so the table does not wait for its beeps."""
    hardware, pin = session.board.hardware, session.settings.wiring.piezo_pin

    def alone() -> bool:
        return heard and not session.has_voice.is_set()

    def open_it(session: Session) -> Output:
        return Beeps(Piezo(hardware, pin), session.loop.post, hardware.clock.sleep, alone)

    # The rig's GPIO belongs to the play loop's thread.
    return Part(Beeps.name, open_it, blocks=not session.board.rig, key="piezo")


def seat_lights(session: Session) -> Part:
    """The seats' plain LEDs. Load them only once the sensor is live: see `doigt.board.pins`."""

    def open_it(session: Session) -> Output:
        from doigt.board.parts.seat_leds import SeatLeds
        from doigt.show.seat_lights import SeatLights

        return SeatLights(SeatLeds(session.board.hardware, session.settings.wiring.seat_led_pins))

    return Part(_SEAT_LIGHTS, open_it, blocks=not session.board.rig, key="seat_leds")


class Device:
    """The strip, the display and the speaker. Load them after the sensor: see `board.pins`."""

    def __init__(self, ports: Ports, clock: Clock, speech: "Speech | None" = None) -> None:
        self._ports, self._clock, self._speech = ports, clock, speech
        self.lights = Part(N_("the lights"), self._open_lights, key="leds")
        self.display = Part(N_("the display"), self._open_display, key="display")
        self.speaker = Part(N_("the speaker"), self._open_speaker, key="speaker")
        self.parts = [self.lights, self.display, self.speaker]

    def _open_lights(self, session: Session) -> Output:
        from doigt.board.parts.leds import Leds
        from doigt.show.lights import Lights

        return Lights(Leds(self._ports, session.settings.wiring.leds_per_seat))

    def _open_display(self, session: Session) -> Output:
        from doigt.board.parts.display import Display
        from doigt.show.screen import Invitation, Screen

        wiring, url, code = session.settings.wiring, session.url, session.code
        display = Display(self._ports, wiring.display_bus, wiring.display_addresses)
        invitation = Invitation(url, code, with_code(url, code)) if url and code else None
        return Screen(display, invitation)

    def _open_speaker(self, session: Session) -> Output:
        from doigt.app.replugging import Replugging
        from doigt.board.parts.speaker import outputs

        def failed(error: Exception, has_played: bool) -> None:
            session.loop.failed(self.speaker.name, error, None if has_played else self.speaker.key)

        def open_sound() -> tuple[str, Output]:
            speaker = self._speaker(session)
            speaker.turn_card_up()
            return speaker.name, self._sound(speaker, session, self.display.name in session.loaded)

        return Replugging(self._ports.sound, open_sound, lambda: outputs(self._ports), failed)

    def sound(self, session: Session, has_display: bool) -> Output:
        """Opens the sound without changing the card's mixer, as on a laptop."""
        return self._sound(self._speaker(session), session, has_display)

    def _speaker(self, session: Session) -> "Speaker":
        from doigt.board.parts.speaker import Speaker

        amplifier = may_drive(AMPLIFIER_PINS, session.settings.wiring, chip_answered=True)
        return Speaker(self._ports, self._clock.now, session.settings.sound_output, amplifier)

    def _sound(self, speaker: "Speaker", session: Session, has_display: bool) -> Output:
        from doigt.board.parts.speech import Speech
        from doigt.show.sound import Sound

        speech = self._speech or Speech(session.home)
        has_lights = not session.loaded.isdisjoint({self.lights.name, _SEAT_LIGHTS})
        post, sleep = session.loop.post, self._clock.sleep
        return Sound(speaker, speech, post, sleep, has_display, session.has_voice, has_lights)

"""The simulator's lights, display and speaker. They cost nothing until a page asks for them."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from doigt.board.parts.speech import Speech
from doigt.cli.session import Session
from doigt.cli.with_parts import Parts, invitation
from doigt.runtime.on_demand import OnDemand
from doigt.runtime.ports import Output
from doigt.runtime.threaded import Threaded
from doigt.web.device_page import Picture, SoundSink

if TYPE_CHECKING:
    from doigt_sim.parts import EmulatedParts

_BROWSER_DELAY_SECONDS = 0.15  # the emulated card's output delay, which the page makes real


class EmulatedDevice:
    """Its methods are for the server's thread."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._listening = False

    def switch_on(self, changed: Callable[[], None]) -> None:
        from doigt.show.lights import Lights
        from doigt.show.screen import Screen

        session = self._session
        self._emulated.strip.on_change = self._emulated.oled.on_change = changed
        if session.settings.parts.leds:
            session.loop.attach(Threaded(OnDemand(Lights.name, self._parts().lights)))
        if session.settings.parts.display:
            screen = partial(self._parts().screen, invitation(session))
            session.loop.attach(Threaded(OnDemand(Screen.name, screen)))

    def picture(self) -> Picture:
        emulated = self._emulated
        return Picture(
            leds=emulated.strip.colours,
            milliamps=round(emulated.strip.milliamps),
            rows=emulated.oled.rows,
            speaker=self._session.settings.parts.speaker,
        )

    def listen(self, sink: SoundSink | None) -> None:
        """Speech holds up the count-in, so the speaker runs only while somebody hears it."""
        card = self._emulated.sound_card
        self._listening = sink is not None and self._session.settings.parts.speaker
        if sink:
            card.on_block = lambda heard, samples: sink(heard, card.rate, samples)
        # Not threaded: the card runs on the rig's clock, which belongs to the play loop's thread.
        self._session.loop.attach(self._sound)

    @cached_property
    def _emulated(self) -> "EmulatedParts":
        from doigt_sim.parts import EmulatedParts

        rig = self._session.rig
        assert rig
        emulated = EmulatedParts(rig.clock, rig.wiring)
        emulated.sound_card.latency = _BROWSER_DELAY_SECONDS
        return emulated

    @cached_property
    def _sound(self) -> Output:
        from doigt.show.sound import Sound

        has_display = self._session.settings.parts.display
        return OnDemand(
            Sound.name, lambda: self._parts().sound(has_display), lambda: self._listening
        )

    def _parts(self) -> Parts:
        session = self._session
        speech = Speech(session.home)
        return Parts(session.loop, self._emulated, session.hardware.clock, session.settings, speech)

"""The simulator's lights, display and speaker. They cost nothing until a page asks for them."""

from collections.abc import Callable

from doigt.app.device import Device
from doigt.app.session import Session
from doigt.runtime.on_demand import OnDemand
from doigt.web.device_page import Picture, SoundSink
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig

_BROWSER_DELAY_SECONDS = 0.15  # the emulated card's output delay, which the page makes real


class EmulatedDevice:
    """Its methods are for the server's thread."""

    def __init__(self, session: Session, rig: Rig) -> None:
        self._session, self._wanted = session, session.settings.parts
        self._listening = False
        self._emulated = EmulatedParts(rig.clock, rig.wiring)
        self._emulated.sound_card.latency = _BROWSER_DELAY_SECONDS
        self._device = device = Device(self._emulated, rig.clock)
        self._sound = OnDemand(
            device.speaker.name,
            lambda: device.sound(session, self._wanted.display),
            lambda view: self._listening,
        )

    def switch_on(self, changed: Callable[[], None]) -> None:
        self._emulated.strip.on_change = self._emulated.oled.on_change = changed
        self._session.load_later([self._device.lights, self._device.display])

    def picture(self) -> Picture:
        emulated = self._emulated
        return Picture(
            leds=emulated.strip.colours,
            milliamps=round(emulated.strip.milliamps),
            rows=emulated.oled.rows,
            speaker=self._wanted.speaker,
        )

    def listen(self, sink: SoundSink | None) -> None:
        """Speech holds up the count-in, so the speaker runs only while somebody hears it."""
        card = self._emulated.sound_card
        self._listening = sink is not None and self._wanted.speaker
        if sink:
            card.on_block = lambda heard, samples: sink(heard, card.rate, samples)
        # Not threaded: the card runs on the rig's clock, which belongs to the play loop's thread.
        self._session.loop.attach(self._sound)

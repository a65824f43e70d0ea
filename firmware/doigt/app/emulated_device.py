"""The simulator's lights, display, speaker and pads, as the page shows and touches them."""

from collections.abc import Callable, Collection
from math import inf

from doigt.app.device import Device
from doigt.app.session import Session
from doigt.referee.pads import Pad
from doigt.runtime.loop import PlayLoop
from doigt.runtime.on_demand import OnDemand
from doigt.runtime.ports import Output
from doigt.web.device_page import Picture, SoundSink
from doigt_sim.parts import EmulatedParts
from doigt_sim.rig import Rig

_BROWSER_DELAY_SECONDS = 0.15  # the emulated card's output delay, which the page makes real
_LEASE_SECONDS = 1.0  # so that a page that is lost leaves no finger behind


class EmulatedDevice:
    """Costs nothing until a page asks for it. Its methods are for the server's thread."""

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
        """Sends the sound to `sink`. With none the speaker stops, so that speech delays nothing."""
        card = self._emulated.sound_card
        self._listening = sink is not None and self._wanted.speaker
        if sink:
            card.on_block = lambda heard, samples: sink(heard, card.rate, samples)
        # Not threaded: the card runs on the rig's clock, which belongs to the play loop's thread.
        self._session.loop.attach(self._sound)


class EmulatedFingers(Output):
    """For Pad signals. As an `Output` it runs in the play loop, which alone may touch the rig."""

    def __init__(self, loop: PlayLoop, move: Callable[[Pad, bool], None]) -> None:
        self._loop, self._move = loop, move
        self._wanted: tuple[set[Pad], float] = set(), -inf  # and until when
        self._down: set[Pad] = set()

    def rest_on(self, pads: Collection[Pad]) -> None:
        self._wanted = set(pads), self._loop.now() + _LEASE_SECONDS
        self._loop.attach(self)

    def tick(self, now: float) -> float | None:
        wanted, until = self._wanted
        before, self._down = self._down, wanted if now < until else set()
        for pad in before ^ self._down:
            self._move(pad, pad in self._down)
        return until if self._down else None

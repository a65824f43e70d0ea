"""The emulated lights, display and sound card, on their buses."""

from collections.abc import Iterable
from random import Random

from doigt.board.hardware import bus_error
from doigt.board.parts.sound_system import SoundSystem
from doigt.board.wiring import Wiring
from doigt.referee.pads import SEATS
from doigt_sim.bus import EmulatedBus
from doigt_sim.clock import VirtualClock
from doigt_sim.dotstar import EmulatedStrip
from doigt_sim.sound_card import AMPLIFIER, USB_SPEAKER, EmulatedSoundCard
from doigt_sim.ssd1306 import EmulatedSSD1306


class EmulatedParts:
    """Takes the place of `doigt.board.parts.ports.RealPorts`."""

    def __init__(self, clock: VirtualClock, wiring: Wiring | None = None) -> None:
        self.wiring = wiring = wiring or Wiring()
        self.strip = EmulatedStrip(len(SEATS) * wiring.leds_per_seat)
        self.oled = EmulatedSSD1306()
        self.display_bus = EmulatedBus(None, Random(0))
        self.display_bus.devices[wiring.display_addresses[0]] = self.oled
        self.sound_card = EmulatedSoundCard(clock)
        # Buttons take the amplifier's pins.
        self._speaker = USB_SPEAKER if wiring.sensor == "buttons" else AMPLIFIER
        self.sound_card.cards = [self._speaker]
        self.mixers: dict[str, list[str]] = {}  # the last commands for each card, by its name
        self.sound = SoundSystem(lambda: self.sound_card, lambda: self.sound_card.changes)

    def unplug(self, *parts: str) -> None:
        """Any of `leds`, `display` and `speaker`, at the start or in mid-game."""
        if "leds" in parts:
            self.strip.failure = OSError("/dev/spidev0.0 does not exist")
        if "display" in parts:
            self.display_bus.devices.clear()
        if "speaker" in parts:
            self.sound_card.unplug(self._speaker)

    def open_spi(self) -> EmulatedStrip:
        if self.strip.failure:
            raise self.strip.failure
        return self.strip

    def open_i2c(self, number: int) -> EmulatedBus:
        if number != self.wiring.display_bus:
            raise bus_error(number, FileNotFoundError())
        return self.display_bus

    def set_mixer(self, card: int, commands: Iterable[str]) -> None:
        self.mixers[self.sound_card.cards[card].name] = list(commands)

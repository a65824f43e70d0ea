"""A whole emulated board: chips on a bus, pads on the chips, and fingers for the pads."""

from collections.abc import Collection, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from doigt.board.hardware import bus_error, gpio_error, switches_error
from doigt.board.wiring import Wiring
from doigt.referee.pads import SEATS, Pad
from doigt_sim.bus import EmulatedBus
from doigt_sim.buttons import ButtonPanel, EmulatedSwitches
from doigt_sim.clock import VirtualClock
from doigt_sim.gpio import EmulatedEdges, EmulatedGpio
from doigt_sim.mpr121 import EmulatedMPR121
from doigt_sim.tables import BUTTONS
from doigt_sim.tabletop import Tabletop


class Rig:
    """Takes the place of `doigt.board.hardware.Pi`."""

    def __init__(
        self,
        wiring: Wiring | None = None,
        *,
        clock: VirtualClock | None = None,
        seed: int = 0,
        chips: int = 2,
        irq: bool = True,
        oscillators: Sequence[float] = (1.0, 1.0),
        table: str = "ideal",
        filter: str = "blocks",
        seats: Sequence[int] = SEATS,
    ) -> None:
        """`wiring` is how it is really built, whatever the firmware's settings say.

        `table` is one of `tables.TABLES`, or "buttons". `filter` is one of `sampler.FILTERS`, and
        `seats` are those that will play.
        """
        wiring = wiring or Wiring()
        if table == BUTTONS or wiring.sensor == "buttons":
            wiring, table, chips = replace(wiring, sensor="buttons"), "ideal", 0
        self.wiring = wiring
        self.clock = clock or VirtualClock()
        random = Random(seed)
        self.bus = EmulatedBus(self.clock, random)
        self.buses: dict[int, EmulatedBus | Exception] = {wiring.touch_bus: self.bus}
        self.gpio = EmulatedGpio(self.clock)
        self.gpio_failure: Exception | None = None  # what importing the library would raise
        self.irq_wires = dict(zip(wiring.addresses, wiring.irq_pins, strict=False)) if irq else {}
        self.tabletop = Tabletop(table, seed, seats)
        self.pads = self.tabletop.pads
        pins = wiring.button_pins if wiring.sensor == "buttons" else {}
        self.buttons = ButtonPanel(self.clock, random, pins)
        self.chips: dict[int, EmulatedMPR121] = {}
        for position, address in enumerate(wiring.addresses[:chips]):
            speed = oscillators[position] if position < len(oscillators) else 1.0
            chip = self.chips[address] = EmulatedMPR121(self.clock, random, speed, filter)
            self.tabletop.lay(chip.leads)
            chip.on_irq = partial(self._pull_irq, address)
            self.bus.devices[address] = chip
            for number, name in wiring.pads_on(address).items():
                chip.leads[number].connect([self.pads[name]])

    def open_i2c(self, number: int) -> EmulatedBus:
        bus = self.buses.get(number, FileNotFoundError())
        if isinstance(bus, Exception):
            raise bus_error(number, bus) from bus
        return bus

    def open_gpio(self) -> EmulatedGpio:
        if self.gpio_failure:
            raise gpio_error(self.gpio_failure) from self.gpio_failure
        return self.gpio

    def open_edges(self, pin: int) -> EmulatedEdges:
        return self.gpio.open_edges(pin)

    def open_switches(self, pins: Collection[int]) -> EmulatedSwitches:
        if not self.gpio.edge_detection:
            raise switches_error(ModuleNotFoundError("No module named 'gpiod'"))
        return EmulatedSwitches(self.buttons, pins)

    def move(
        self, pad: Pad, down: bool, at: float | None = None, seconds: float | None = None
    ) -> None:
        """Moves a finger so that it is halfway on or off `at` that time, or else starts now.

        The whole move takes `seconds`. With too little notice it begins now, and is late.
        """
        now = self.clock.now()
        if self.buttons.wires:
            self.clock.at(now if at is None else at, partial(self.buttons.press, pad, down))
        start, seconds = self.tabletop.plan(pad, down, now, at, seconds)
        if start == now:
            self.pads[pad].move(down, start, seconds)
        else:
            self.clock.at(start, partial(self.pads[pad].move, down, start, seconds))

    def feint(self, pad: Pad, at: float) -> None:
        """A resting finger eases for a moment, without lifting. An ideal one never does."""
        self.tabletop.feint(pad, self.clock.now(), at)

    def _pull_irq(self, address: int, low: bool) -> None:
        if address in self.irq_wires:
            self.gpio.pull(self.irq_wires[address], low)

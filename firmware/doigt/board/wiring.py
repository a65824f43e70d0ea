"""What is wired to what. GPIO numbers are Broadcom's, not header positions."""

from typing import Literal

from msgspec import Struct, field

ELECTRODES = 12

Sensor = Literal["mpr121", "buttons"]

_PADS = [f"{seat}{hand}" for seat in range(1, 9) for hand in "LR"]
# The screen's two come last, so that only an eighth seat takes them.
_BUTTON_PINS = (4, 17, 27, 22, 5, 6, 13, 19, 26, 16, 20, 21, 18, 25, 23, 24)


def hexadecimal(address: int) -> str:
    return f"0x{address:02X}"


class Electrode(Struct, frozen=True, order=True):
    address: int
    number: int


def default_pads(addresses: tuple[int, ...] = (0x5A, 0x5B)) -> dict[str, Electrode]:
    """1L, 1R, 2L … fill the first chip's electrodes in order, then the second's."""
    electrodes = [Electrode(address, n) for address in addresses for n in range(ELECTRODES)]
    return dict(zip(_PADS, electrodes, strict=False))


def default_button_pins() -> dict[str, int]:
    return dict(zip(_PADS, _BUTTON_PINS, strict=True))


class Thresholds(Struct, frozen=True):
    """How far below its baseline the chip senses a touch, in counts. Only IRQ uses them."""

    touch: int = 34
    release: int = 27


class Wiring(Struct, frozen=True, kw_only=True):
    sensor: Sensor = "mpr121"
    touch_bus: int = 1
    addresses: tuple[int, ...] = (0x5A, 0x5B)
    irq_pins: tuple[int, ...] = (17, 27)  # one for each address
    pads: dict[str, Electrode] = field(default_factory=default_pads)
    button_pins: dict[str, int] = field(default_factory=default_button_pins)  # each to ground
    seat_led_pins: tuple[int, ...] = (22, 25, 5, 6, 13, 26, 16, 4)  # from seat 1; high is lit
    piezo_pin: int = 12
    display_bus: int = 3
    display_addresses: tuple[int, ...] = (0x3D, 0x3C)
    leds_per_seat: int = 2  # clockwise along the strip: 1R, 1L, 2R …

    def pads_on(self, address: int) -> dict[int, str]:
        """The pads of one chip, by electrode number."""
        return {e.number: pad for pad, e in self.pads.items() if e.address == address}

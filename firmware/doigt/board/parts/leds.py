"""A strip of DotStar LEDs, through Adafruit's driver."""

import builtins
from collections.abc import Mapping
from importlib.util import find_spec, module_from_spec
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from doigt.board import remedies
from doigt.board.parts.ports import SPI, Ports
from doigt.board.system import is_ready_card
from doigt.errors import DeviceError
from doigt.language import _
from doigt.referee.pads import ALL_PADS, SEATS, Pad, is_right, seat_of

if TYPE_CHECKING:
    from adafruit_dotstar import DotStar

MAX_MILLIAMPS = 300
CHANNEL_MILLIAMPS = 20  # one colour of one LED, fully on
IDLE_MILLIAMPS = 1  # a dark LED

Colour = tuple[int, int, int]
DARK: Colour = (0, 0, 0)

_HERTZ = 1_000_000  # slow enough for a metre of loose wire


def led_of(pad: Pad, leds_per_seat: int) -> int:
    """The pad's first LED. Clockwise, the strip meets a player's right hand first."""
    first = (seat_of(pad) - 1) * leds_per_seat
    return first if is_right(pad) else first + leds_per_seat - _leds_per_pad(leds_per_seat)


def _leds_per_pad(leds_per_seat: int) -> int:
    return max(1, leds_per_seat // 2)


class Leds:
    def __init__(self, ports: Ports, leds_per_seat: int) -> None:
        """Raises DeviceError. LEDs never answer, so this succeeds even if none is wired."""
        self._per_seat = leds_per_seat
        try:
            self._strip = _open_strip(ports.open_spi(), len(SEATS) * leds_per_seat)
            self.show({})
        except (OSError, ImportError) as error:
            raise _spi_error(error) from error

    def show(self, colours: Mapping[Pad, Colour]) -> None:
        """Pads left out are dark. Where a seat has a single LED, it shows its right pad."""
        frame = [DARK] * len(self._strip)
        width = _leds_per_pad(self._per_seat)
        for pad in ALL_PADS:
            if pad in colours:
                first = led_of(pad, self._per_seat)
                frame[first : first + width] = [colours[pad]] * width
        for position, colour in enumerate(_within_budget(frame)):
            self._strip[position] = colour
        self._strip.show()

    def close(self) -> None:
        self._strip.deinit()


def _within_budget(frame: list[Colour]) -> list[Colour]:
    wanted = sum(map(sum, frame)) * CHANNEL_MILLIAMPS / 255
    allowed = max(0, MAX_MILLIAMPS - len(frame) * IDLE_MILLIAMPS)
    if wanted <= allowed:
        return frame
    share = allowed / wanted
    return [(int(r * share), int(g * share), int(b * share)) for r, g, b in frame]


def _open_strip(spi: SPI, length: int) -> "DotStar":
    """Adafruit's driver, unmodified, on this bus.

    It opens a bus of its own, through three Blinka modules that need a GPIO library on a Pi and
    print to standard output elsewhere. So it is imported with stand-ins for them.
    """
    given = {
        "busio": SimpleNamespace(SPI=lambda *_pins, **_named_pins: spi),
        "digitalio": SimpleNamespace(),
        "microcontroller": SimpleNamespace(Pin=object),
    }

    def load(name: str, *rest: Any) -> Any:
        return given.get(name) or __import__(name, *rest)

    spec = find_spec("adafruit_dotstar")
    if spec is None or spec.loader is None:
        raise ImportError("adafruit-circuitpython-dotstar is not installed")
    module = module_from_spec(spec)
    vars(module)["__builtins__"] = {**vars(builtins), "__import__": load}
    spec.loader.exec_module(module)
    return module.DotStar(None, None, length, auto_write=False, baudrate=_HERTZ)


def _spi_error(error: Exception) -> DeviceError:
    if isinstance(error, PermissionError):
        message = _("This user may not use SPI.") + " " + remedies.join_groups()
    elif is_ready_card():
        message = _(remedies.REINSTALL)
    else:
        message = _(
            "SPI will not open ({error}). "
            "Put `dtparam=spi=on` in /boot/firmware/config.txt, then reboot."
        )
    return DeviceError(message.format(error=error))

"""A 128×64 SSD1306 on an I2C bus of its own, through luma.oled."""

from collections.abc import Sequence

from doigt.board import remedies
from doigt.board.hardware import I2C
from doigt.board.parts.ports import Ports
from doigt.board.system import is_ready_card
from doigt.errors import DeviceError
from doigt.language import _

WIDTH, HEIGHT = 128, 64

_NO_OPERATION = b"\x00\xe3"


class Display:
    def __init__(self, ports: Ports, bus_number: int, addresses: Sequence[int]) -> None:
        """Raises DeviceError."""
        bus = _open_bus(ports, bus_number)
        address = next((address for address in addresses if _answers(bus, address)), None)
        if address is None:
            absent = _("No display answers on I2C bus {number}. Check its four wires.")
            raise DeviceError(absent.format(number=bus_number))
        self.address = address
        # Imported late, to save memory on a table with no display.
        from luma.core.interface.serial import i2c
        from luma.oled.device import ssd1306

        self._oled = ssd1306(i2c(bus=_AsSMBus(bus), address=address), width=WIDTH, height=HEIGHT)

    def show(self, frame: bytes) -> None:
        """Shows a frame of one bit a pixel, row by row from the top. Raises DeviceError."""
        from PIL import Image

        self._oled.display(Image.frombytes("1", (WIDTH, HEIGHT), frame))

    def close(self) -> None:
        self._oled.hide()
        self._oled.persist = True  # or luma would wipe it again at exit


class _AsSMBus:
    """The one method that luma calls, over a Blinka bus."""

    def __init__(self, bus: I2C) -> None:
        self._bus = bus

    def write_i2c_block_data(self, address: int, control: int, data: list[int]) -> None:
        try:
            self._bus.writeto(address, bytes([control, *data]))
        except OSError as error:
            lost = _("The display has stopped answering. Check its four wires.")
            raise DeviceError(lost) from error


def _open_bus(ports: Ports, number: int) -> I2C:
    try:
        return ports.open_i2c(number)
    except DeviceError as error:
        if isinstance(error.__cause__, PermissionError):
            raise
        if is_ready_card():
            raise DeviceError(remedies.prepare_for("full")) from error
        off = _(
            "There is no I2C bus {number}. Put `dtoverlay=i2c-gpio,bus={number},i2c_gpio_sda=23,"
            "i2c_gpio_scl=24` in /boot/firmware/config.txt, then reboot."
        )
        raise DeviceError(off.format(number=number)) from error


def _answers(bus: I2C, address: int) -> bool:
    try:
        bus.writeto(address, _NO_OPERATION)
    except OSError:
        return False
    return True

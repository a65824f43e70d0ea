"""The stand-ins for the buses and the GPIO libraries, in the process under test."""

import os
import sys
import time
from types import ModuleType

from doigt_sim.stand_in import gpiod, protocol
from doigt_sim.stand_in.protocol import ask, connect
from doigt_sim.wire_time import wire_seconds

_DISPLAY_BUS, _DISPLAY_HERTZ = 3, 100_000
_GONE = 121, 400_000  # the errno of a transfer that nobody answers, and the wire's hertz


class SMBus:
    def __init__(self, bus: int) -> None:
        self._bus, self._link = bus, connect()
        if refusal := ask(self._link, "open_bus", bus):
            self._link.close()
            raise OSError(refusal, os.strerror(refusal), f"/dev/i2c-{bus}")

    def write_bytes(self, address: int, data: bytes) -> None:
        self.read_i2c_block_data(address, data, 0)

    def write_quick(self, address: int) -> None:
        self.read_i2c_block_data(address, b"", 0)

    def read_bytes(self, address: int, length: int) -> bytes:
        return self.read_i2c_block_data(address, b"", length)

    def read_byte(self, address: int) -> int:
        return self.read_bytes(address, 1)[0]

    def read_i2c_block_data(self, address: int, written: bytes, length: int) -> bytes:
        began = time.monotonic()
        head = protocol.TRANSFER_HEAD.pack(protocol.TRANSFER, self._bus, address, length, began)
        self._link.send(head + written)
        reply = self._link.recv(protocol.REPLY_HEAD.size + length)
        failed, hertz = protocol.REPLY_HEAD.unpack_from(reply) if reply else _GONE
        wire = wire_seconds(0, 0, hertz) if failed else wire_seconds(len(written), length, hertz)
        if (left := began + wire - time.monotonic()) > 0:
            time.sleep(left)
        if failed:
            raise OSError(failed, os.strerror(failed))
        return reply[protocol.REPLY_HEAD.size :]


class DisplayBus:
    def write_bytes(self, address: int, data: bytes) -> None:
        time.sleep(wire_seconds(len(data), 0, _DISPLAY_HERTZ))


class SPI:
    max_speed_hz = 0

    def __init__(self, device: tuple[int, int]) -> None:
        if protocol.PARTS_VARIABLE not in os.environ:
            raise OSError("/dev/spidev{}.{} does not exist".format(*device))

    def writebytes(self, data: bytes) -> None:
        time.sleep(8 * len(data) / self.max_speed_hz)


def _open_bus(bus: int) -> SMBus | DisplayBus:
    try:
        return SMBus(bus)
    except FileNotFoundError:
        if bus == _DISPLAY_BUS and protocol.PARTS_VARIABLE in os.environ:
            return DisplayBus()
        raise


class Gpio(ModuleType):
    BCM, OUT, IN, LOW, HIGH, PUD_UP = 11, 0, 1, 0, 1, 22

    def _ignore(self, *arguments: object, **keywords: object) -> None:
        pass

    setwarnings = output = cleanup = _ignore

    def setup(self, pin: int, mode: int, **_state: int) -> None:
        with connect() as link:
            ask(link, "setup", pin, mode)

    def setmode(self, mode: int) -> None:
        with connect() as link:
            if failure := ask(link, "open_gpio"):
                raise OSError(*failure) if len(failure) > 1 else ImportError(*failure)

    def input(self, pin: int) -> int:
        with connect() as link:
            return int(ask(link, "level", pin))

    def PWM(self, pin: int, frequency: float) -> object:
        from doigt_sim.pwm import Pwm

        link = connect()
        return Pwm(frequency, time.monotonic, lambda at, hertz: ask(link, "tone", at, hertz))


def install() -> None:
    gpiod.install()
    for package, name, module in (
        ("Adafruit_PureIO", "smbus", ModuleType("Adafruit_PureIO.smbus")),
        ("Adafruit_PureIO", "spi", ModuleType("Adafruit_PureIO.spi")),
        ("RPi", "GPIO", Gpio("RPi.GPIO")),
    ):
        parent = sys.modules.setdefault(package, ModuleType(package))
        setattr(parent, name, module)
        sys.modules[module.__name__] = module
    vars(sys.modules["Adafruit_PureIO.smbus"])["SMBus"] = _open_bus
    vars(sys.modules["Adafruit_PureIO.spi"])["SPI"] = SPI

"""The bottom layer, which the simulator replaces: the I2C buses, the GPIO pins, the clock."""

from collections.abc import Collection
from typing import Any, Protocol

from doigt.board import remedies
from doigt.board.clock import Clock, RealClock
from doigt.board.edges import Edges, KernelEdges
from doigt.board.switches import KernelSwitches, Switches
from doigt.board.system import configured_buses, is_ready_card
from doigt.errors import DeviceError
from doigt.language import _

I2C = Any  # as Blinka's busio.I2C
Gpio = Any  # as the RPi.GPIO module


class Hardware(Protocol):
    @property
    def clock(self) -> Clock: ...

    def open_i2c(self, number: int) -> I2C:
        """Raises DeviceError."""

    def open_gpio(self) -> Gpio:
        """In Broadcom numbering. Raises DeviceError."""

    def open_edges(self, pin: int) -> Edges:
        """Raises DeviceError."""

    def open_switches(self, pins: Collection[int]) -> Switches:
        """Raises DeviceError."""


class Pi:
    clock = RealClock()

    def open_i2c(self, number: int) -> I2C:
        # Not through `board` and `busio.I2C`: they need a working GPIO library, which touch can do
        # without, and they know nothing of the display's bus.
        from adafruit_blinka import Lockable
        from adafruit_blinka.microcontroller.generic_linux.i2c import I2C as LinuxI2C

        try:
            return type("Bus", (LinuxI2C, Lockable), {})(number)
        except (OSError, RuntimeError) as error:
            raise bus_error(number, error) from error

    def open_gpio(self) -> Gpio:
        try:
            import RPi.GPIO as GPIO

            GPIO.setwarnings(False)
            GPIO.setmode(GPIO.BCM)
        except Exception as error:  # lgpio raises a class of its own
            raise gpio_error(error) from error
        return GPIO

    def open_edges(self, pin: int) -> Edges:
        try:
            return KernelEdges(pin)
        except (ImportError, AttributeError, OSError, ValueError) as error:  # gpiod 1 differs
            raise DeviceError(str(error)) from error

    def open_switches(self, pins: Collection[int]) -> Switches:
        try:
            return KernelSwitches(pins)
        except (ImportError, AttributeError, OSError, ValueError) as error:
            raise switches_error(error) from error


def switches_error(error: Exception) -> DeviceError:
    if isinstance(error, PermissionError):
        remedy = remedies.join_groups()
    elif isinstance(error, ImportError | AttributeError):
        remedy = remedies.install_gpiod()
    elif configured_buses():
        remedy = remedies.prepare_for("buttons")
    else:
        remedy = remedies.for_the_system(
            _(
                "Stop any other program that uses them, "
                "and check the pins under [buttons] in the settings."
            )
        )
    cause = _("The buttons’ pins cannot be read ({error}).").format(error=error)
    return DeviceError(f"{cause} {remedy}")


def bus_error(number: int, error: Exception) -> DeviceError:
    if isinstance(error, PermissionError):
        message = _("This user may not open I2C bus {number}.") + " " + remedies.join_groups()
    else:
        message = _(
            "There is no I2C bus {number}. On a Pi, put `dtparam=i2c_arm=on` in "
            "/boot/firmware/config.txt and `i2c-dev` in /etc/modules, then reboot. "
            "With no board, use `--board sim`."
        )
    return DeviceError(message.format(number=number))


def gpio_error(error: Exception) -> DeviceError:
    if isinstance(error, FileNotFoundError) and not is_ready_card():
        message = _(
            "The GPIO library needs a working directory that it can write to ({error}). "
            "Start doigt from one, or set WorkingDirectory in the service."
        )
    elif isinstance(error, PermissionError):
        message = _("This user may not use the GPIO pins ({error}).") + " " + remedies.join_groups()
    else:
        message = _("The GPIO library does not work ({error}).") + " " + remedies.install_lgpio()
    return DeviceError(message.format(error=error))


def is_pi() -> bool:
    from adafruit_platformdetect import Detector

    return bool(Detector().board.any_raspberry_pi)

"""The Pi itself: its model, its supply and its GPIO library."""

import platform
import re
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from doigt.board import remedies
from doigt.board.hardware import Gpio, Hardware, is_pi
from doigt.board.supply import find_alarm, is_raised
from doigt.board.system import configured_buses
from doigt.board.wiring import Wiring
from doigt.checks.finding import Finding, Status, header_pin
from doigt.checks.problems import PROBLEMS
from doigt.errors import DeviceError
from doigt.files.low_voltage import REMEMBERED_STARTS, starts_since_dip
from doigt.home import home
from doigt.language import _


class Platform(Struct, frozen=True):
    """What the system says of the Pi. A field is None where that cannot be read."""

    model: str | None = None  # of the Pi
    undervoltage: bool | None = None
    core_mhz: int | None = None  # at full speed, if the bus slows down with the core
    bus_hertz: dict[int, int] = {}  # as configured, by bus
    starts_since_dip: int | None = None  # None too if the voltage has never been low in play
    buses: frozenset[str] | None = None  # those of "screen" and "amplifier" that hold their pins


def core_mhz(model: str) -> int | None:
    """The core's full speed, for a model whose I2C bus slows down with it. A Pi 5's does not."""
    family = re.match(r"Raspberry Pi (?:Compute Module )?(Zero 2|3|4)", model)
    return {"Zero 2": 400, "3": 400, "4": 500}[family[1]] if family else None


def this_platform() -> Platform:
    starts, buses = starts_since_dip(home()), configured_buses()
    if not is_pi():
        return Platform(starts_since_dip=starts, buses=buses)
    model, alarm = "Raspberry Pi", find_alarm()
    with suppress(OSError):
        model = Path("/proc/device-tree/model").read_text().strip("\0\n")
    low = is_raised(alarm) if alarm else None
    bus_hertz = {}
    for setting in Path("/sys/bus/i2c/devices").glob("i2c-*/of_node/clock-frequency"):
        with suppress(OSError, ValueError):
            bus_hertz[int(setting.parts[-3][4:])] = int.from_bytes(setting.read_bytes())
    return Platform(model, low, core_mhz(model), bus_hertz, starts, buses)


def check_platform(pi: Platform) -> Finding:
    if pi.undervoltage:
        return PROBLEMS["undervoltage"].found("platform")
    if pi.starts_since_dip is not None and pi.starts_since_dip < REMEMBERED_STARTS:
        return PROBLEMS["dipped"].found("platform", starts=REMEMBERED_STARTS)
    software = f"{platform.system()} {platform.machine()}, Python {platform.python_version()}"
    if pi.model is None:
        detail = _("Not recognised as a Raspberry Pi ({software}).").format(software=software)
        return Finding("platform", Status.UNKNOWN, detail)
    return Finding("platform", Status.GOOD, f"{pi.model} ({software}).")


def check_gpio(hardware: Hardware, wiring: Wiring, pi: Platform) -> tuple[Finding, Gpio | None]:
    try:
        gpio = hardware.open_gpio()
    except DeviceError as error:
        return _no_gpio(error, header_pin(wiring.piezo_pin), pi), None
    for pin in wiring.irq_pins:
        try:
            hardware.open_edges(pin).close()
        except DeviceError as error:
            forbidden = isinstance(error.__cause__, PermissionError)
            remedy = remedies.join_groups() if forbidden else remedies.install_gpiod()
            problem = PROBLEMS["no_edges"]
            return problem.found("gpio", remedy=remedy, pin=header_pin(pin), error=error), gpio
    return Finding("gpio", Status.GOOD, _("The GPIO library works.")), gpio


def _no_gpio(error: DeviceError, pin: int, pi: Platform) -> Finding:
    cause = error.__cause__
    if isinstance(cause, FileNotFoundError):
        return PROBLEMS["unwritable_directory"].found("gpio", pin=pin)
    if isinstance(cause, PermissionError):
        return PROBLEMS["gpio_forbidden"].found("gpio", remedy=remedies.join_groups(), pin=pin)
    if pi.model is None:
        detail = _("No GPIO library works here, so there is no piezo.")
        return Finding("gpio", Status.UNKNOWN, detail)
    return PROBLEMS["no_gpio"].found("gpio", remedy=remedies.install_lgpio(), pin=pin, error=cause)

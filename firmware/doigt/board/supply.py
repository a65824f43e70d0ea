"""The Pi's low-voltage alarm, which clears itself about two seconds after a dip."""

from contextlib import suppress
from pathlib import Path

MONITORS = Path("/sys/class/hwmon")


def find_alarm() -> Path | None:
    for monitor in MONITORS.glob("hwmon*"):
        with suppress(OSError):
            if (monitor / "name").read_bytes().strip() == b"rpi_volt":
                return monitor / "in0_lcrit_alarm"
    return None


def is_raised(alarm: Path) -> bool:
    with suppress(OSError):
        return alarm.read_bytes().strip() == b"1"
    return False

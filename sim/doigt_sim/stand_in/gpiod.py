"""As much of `gpiod` as waiting for a line's falls needs, on the controllers of a Pi 5."""

import errno
import select
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from types import ModuleType, SimpleNamespace
from typing import NamedTuple

from doigt_sim.stand_in import protocol

_HEADER = "/dev/gpiochip4"
_LABELS = {"/dev/gpiochip0": "gpio-brcmstb@107d508500", _HEADER: "pinctrl-rp1"}

Bias = Enum("Bias", "AS_IS UNKNOWN DISABLED PULL_UP PULL_DOWN")
Direction = Enum("Direction", "AS_IS INPUT OUTPUT")
Edge = Enum("Edge", "NONE RISING FALLING BOTH")


class LineSettings(NamedTuple):
    direction: Direction = Direction.AS_IS
    edge_detection: Edge = Edge.NONE
    bias: Bias = Bias.AS_IS


def is_gpiochip_device(path: str) -> bool:
    return path in _LABELS


@contextmanager
def Chip(path: str) -> Iterator[SimpleNamespace]:
    yield SimpleNamespace(get_info=lambda: SimpleNamespace(label=_LABELS[path]))


class LineRequest:
    def __init__(self, path: str, config: dict[int, LineSettings], consumer: str = "") -> None:
        ((pin, settings),) = config.items()
        if path != _HEADER or settings != (Direction.INPUT, Edge.FALLING, Bias.PULL_UP):
            raise OSError(errno.EINVAL, "Invalid argument")
        self._link = protocol.listen(pin)

    def wait_edge_events(self, timeout: float | None = None) -> bool:
        return bool(select.select([self._link], [], [], timeout)[0])

    def read_edge_events(self) -> list[SimpleNamespace]:
        if not (fall := self._link.recv(protocol.FALL.size)):
            raise OSError(errno.ENODEV, "No such device")
        return [SimpleNamespace(timestamp_ns=round(protocol.FALL.unpack(fall)[0] * 1e9))]

    def release(self) -> None:
        self._link.close()


def install() -> None:
    gpiod, line = ModuleType("gpiod"), ModuleType("gpiod.line")
    vars(line).update(Bias=Bias, Direction=Direction, Edge=Edge)
    vars(gpiod).update(line=line, Chip=Chip, LineSettings=LineSettings)
    vars(gpiod).update(is_gpiochip_device=is_gpiochip_device, request_lines=LineRequest)
    sys.modules.update({"gpiod": gpiod, "gpiod.line": line})

"""As much of `gpiod` as an IRQ line and buttons need, on the controllers of a Pi 5."""

import errno
import select
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from enum import Enum
from itertools import count
from types import ModuleType, SimpleNamespace
from typing import NamedTuple

from doigt_sim.stand_in import protocol

_HEADER = "/dev/gpiochip4"
_LABELS = {"/dev/gpiochip0": "gpio-brcmstb@107d508500", _HEADER: "pinctrl-rp1"}

Bias = Enum("Bias", "AS_IS UNKNOWN DISABLED PULL_UP PULL_DOWN")
Direction = Enum("Direction", "AS_IS INPUT OUTPUT")
Edge = Enum("Edge", "NONE RISING FALLING BOTH")
EventType = Enum("EventType", "RISING_EDGE FALLING_EDGE")
Value = Enum("Value", "INACTIVE ACTIVE")

_ASKS = {Edge.FALLING: protocol.LISTEN, Edge.BOTH: protocol.BUTTONS}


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
    def __init__(
        self,
        path: str,
        config: dict[int | tuple[int, ...], LineSettings],
        consumer: str = "",
        event_buffer_size: int = 0,
    ) -> None:
        ((pins, (direction, edges, bias)),) = config.items()
        pulled_up_input = direction is Direction.INPUT and bias is Bias.PULL_UP
        if path != _HEADER or not pulled_up_input or edges not in _ASKS:
            raise OSError(errno.EINVAL, "Invalid argument")
        self._link = protocol.listen(_ASKS[edges], [pins] if isinstance(pins, int) else pins)
        self._sequence = count(1)

    def get_values(self, pins: Iterable[int]) -> list[Value]:
        with protocol.connect() as link:
            low = protocol.ask(link, "grounded")
        return [Value.INACTIVE if pin in low else Value.ACTIVE for pin in pins]

    def wait_edge_events(self, timeout: float | None = None) -> bool:
        return bool(select.select([self._link], [], [], timeout)[0])

    def read_edge_events(self) -> list[SimpleNamespace]:
        if not (edge := self._link.recv(protocol.EDGE.size)):
            raise OSError(errno.ENODEV, "No such device")
        pin, fell, at = protocol.EDGE.unpack(edge)
        event = SimpleNamespace(line_offset=pin, timestamp_ns=round(at * 1e9))
        event.event_type = EventType.FALLING_EDGE if fell else EventType.RISING_EDGE
        event.global_seqno = next(self._sequence)
        return [event]

    def release(self) -> None:
        self._link.close()


def install() -> None:
    gpiod, line = ModuleType("gpiod"), ModuleType("gpiod.line")
    vars(line).update(Bias=Bias, Direction=Direction, Edge=Edge)
    vars(gpiod).update(line=line, Chip=Chip, LineSettings=LineSettings)
    vars(gpiod).update(is_gpiochip_device=is_gpiochip_device, request_lines=LineRequest)
    sys.modules.update({"gpiod": gpiod, "gpiod.line": line})

"""An I2C bus with the methods of Blinka's, whose transfers take as long as on the wire."""

from random import Random
from typing import Protocol

from doigt_sim.clock import VirtualClock
from doigt_sim.wire_time import wire_seconds

_REMOTE_IO = 121  # Linux's errno for a transfer that nobody acknowledged


class Device(Protocol):
    def write(self, data: bytes) -> None: ...

    def read(self, register: int, length: int) -> bytes: ...


class EmulatedBus:
    def __init__(self, clock: VirtualClock | None, random: Random, hertz: int = 400_000) -> None:
        """With no clock, transfers take no time."""
        self.devices: dict[int, Device] = {}
        self.hertz = hertz  # as configured
        self.core_share = 1.0  # of its full speed, the Pi's core clock, which the bus follows
        self.error_rate = 0.0  # the share of transfers that fail
        self.all_ones_rate = 0.0  # the share of reads that come back as 0xFF
        self.zeros_rate = 0.0  # as 0x00
        self.flip_rate = 0.0  # with one bit wrong
        self.jam: OSError | None = None  # what every transfer raises
        self.clock = clock
        self._random = random
        self._locked = False

    @property
    def wire_hertz(self) -> float:
        return self.hertz * self.core_share

    def try_lock(self) -> bool:
        was_free, self._locked = not self._locked, True
        return was_free

    def unlock(self) -> None:
        self._locked = False

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        self.transfer(address, bytes(buffer[start:end]), 0)

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        self.writeto_then_readfrom(address, b"", buffer, in_start=start, in_end=end)

    def writeto_then_readfrom(
        self,
        address: int,
        buffer_out: bytes,
        buffer_in: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        length = (len(buffer_in) if in_end is None else in_end) - in_start
        written = buffer_out[out_start:out_end]
        buffer_in[in_start:in_end] = self.transfer(address, written, length)

    def transfer(self, address: int, written: bytes, length: int) -> bytes:
        if self.clock:
            self.clock.sleep(wire_seconds(len(written), length, self.wire_hertz))
        if self.jam:
            raise OSError(*self.jam.args)
        device = self.devices.get(address)
        if device is None or (self.error_rate and self._random.random() < self.error_rate):
            raise OSError(_REMOTE_IO, "Remote I/O error")
        if not length:
            device.write(written)
            return b""
        # With no register named just before, a read begins at 0.
        data = device.read(written[0] if written else 0, length)
        if self.all_ones_rate and self._random.random() < self.all_ones_rate:
            return b"\xff" * length
        if self.zeros_rate and self._random.random() < self.zeros_rate:
            return bytes(length)
        if self.flip_rate and self._random.random() < self.flip_rate:
            flip = 1 << self._random.randrange(8 * length)
            return (int.from_bytes(data) ^ flip).to_bytes(length)
        return data

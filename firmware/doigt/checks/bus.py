"""The touch bus: whether it opens, who answers on it, how fast and how reliably."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import suppress

from doigt.board.clock import Clock
from doigt.board.hardware import I2C, Hardware
from doigt.board.remedies import join_groups
from doigt.board.sensors.mpr121.patient_bus import answers
from doigt.board.wiring import Wiring, hexadecimal
from doigt.checks.finding import Finding, Status
from doigt.checks.problems import PROBLEMS, Problem
from doigt.checks.system import Platform
from doigt.errors import DeviceError
from doigt.language import N_, _

_ADDR_TIES = {
    0x5A: N_("left open"),
    0x5B: N_("tied to 3Vo"),
    0x5C: N_("tied to SDA"),
    0x5D: N_("tied to SCL"),
}
_UNUSED_ADDRESSES = (0x0B, 0x33, 0x65)  # addresses that no part of the kit can take
_SETTINGS = 0x41  # the registers from here on do not change while the chip runs
_CONFIG2 = 0x5D  # never 0 on an MPR121 that has been reset or set up
_READS, _TIMINGS = 300, 30
_SHORT, _LONG = 2, 42  # bytes in the two reads that are timed
_RIGHT_HERTZ, _IDLING_HERTZ = 400_000, 320_000  # an idle Pi 3 gives 250 kHz, and a Pi 4 160
_DEFAULT_HERTZ = 100_000
_SETTLE_SECONDS, _BETWEEN_SECONDS = 0.3, 0.005
_SLOW_HERTZ, _FAST_HERTZ, _IMPOSSIBLE_HERTZ = 200_000, 600_000, 2_000_000


class BusCheck:
    def __init__(self, hardware: Hardware, wiring: Wiring, pi: Platform) -> None:
        self.i2c: I2C = None
        self.chips: list[int] = []  # the expected addresses at which something answers
        self.unreliable: set[int] = set()
        self._hardware, self._wiring, self._pi = hardware, wiring, pi

    def findings(self) -> Iterator[Finding]:
        wiring, bus = self._wiring, self._wiring.touch_bus
        try:
            self.i2c = self._hardware.open_i2c(bus)
        except DeviceError as error:
            if isinstance(error.__cause__, PermissionError):
                yield PROBLEMS["i2c_forbidden"].found("i2c", bus=bus, remedy=join_groups())
            else:
                yield PROBLEMS["i2c_disabled"].found("i2c", bus=bus)
            return
        detail = _("I2C bus {bus} is enabled, and this user may open it.")
        yield Finding("i2c", Status.GOOD, detail.format(bus=bus))
        if grounded := _grounded_wire(self.i2c):
            yield grounded.found("bus")
            return
        found = _answering(self.i2c, {*_ADDR_TIES, *wiring.addresses})
        self.chips = [address for address in wiring.addresses if address in found]
        yield from self._addresses(found)
        for address in _answering(self.i2c, wiring.display_addresses):
            yield PROBLEMS["display_on_touch_bus"].found("bus", address=hexadecimal(address))
        if self.chips:
            yield self._speed(_hertz(self.i2c, self.chips[0], self._hardware.clock))
        yield from map(self._reliability, self.chips)

    def _addresses(self, found: list[int]) -> Iterator[Finding]:
        strays = [address for address in found if address not in self._wiring.addresses]
        for address in self._wiring.addresses:
            name, at = f"address {hexadecimal(address)}", hexadecimal(address)
            if address in found:
                detail = _("A chip answers at {address}.")
                yield Finding(name, Status.GOOD, detail.format(address=at))
            elif strays:
                yield _misplaced(PROBLEMS["wrong_address"], name, address, strays.pop(0))
            elif self._on_display_bus(address):
                yield PROBLEMS["wrong_bus"].found(name, address=at)
            elif address != self._wiring.addresses[0]:
                if pads := ", ".join(sorted(self._wiring.pads_on(address).values())):
                    detail = _("No chip at {address}, so these pads cannot play: {pads}.")
                    yield Finding(name, Status.ABSENT, detail.format(address=at, pads=pads))
            elif self.chips:
                yield _misplaced(PROBLEMS["only_second"], name, address, self.chips[0])
            else:
                yield PROBLEMS["no_answer"].found(name, address=at)

    def _on_display_bus(self, address: int) -> bool:
        try:
            bus = self._hardware.open_i2c(self._wiring.display_bus)
        except DeviceError:
            return False
        # A bus with no screen has no pull-ups either, and may seem to answer everywhere.
        return _answering(bus, [address, _UNUSED_ADDRESSES[0]]) == [address]

    def _speed(self, hertz: float) -> Finding:
        khz = round(hertz / 10_000) * 10
        if hertz >= _IMPOSSIBLE_HERTZ:
            return Finding("speed", Status.UNKNOWN, _("The bus's speed cannot be measured."))
        likely = _RIGHT_HERTZ if hertz > 1.25 * _DEFAULT_HERTZ else _DEFAULT_HERTZ
        configured = self._pi.bus_hertz.get(self._wiring.touch_bus, likely)
        if self._pi.core_mhz and configured >= _RIGHT_HERTZ and hertz < _IDLING_HERTZ:
            return PROBLEMS["idle_core"].found("speed", khz=khz, mhz=self._pi.core_mhz)
        if hertz < _SLOW_HERTZ:
            return PROBLEMS["too_slow"].found("speed", khz=khz)
        if hertz > _FAST_HERTZ:
            return PROBLEMS["too_fast"].found("speed", khz=khz)
        return Finding("speed", Status.GOOD, _("The bus runs at about {khz} kHz.").format(khz=khz))

    def _reliability(self, address: int) -> Finding:
        reads: list[bytes | None] = [None] * _READS
        for index in range(_READS):
            with suppress(OSError):
                reads[index] = _read(self.i2c, address, _SETTINGS, 30)
        # Each read is compared with its neighbours. A chip that restarts changes its registers
        # once, and that is another fault.
        bad = sum(
            read is None or read not in reads[max(0, i - 3) : i] + reads[i + 1 : i + 4]
            for i, read in enumerate(reads)
        )
        name, at = f"wires {hexadecimal(address)}", hexadecimal(address)
        if bad > 1:
            self.unreliable.add(address)
            return PROBLEMS["unreliable"].found(name, address=at, bad=bad, total=_READS)
        detail = _("{good} of {total} reads came back right.")
        return Finding(name, Status.GOOD, detail.format(good=_READS - bad, total=_READS))


def chip_answers(hardware: Hardware, wiring: Wiring) -> bool:
    """Whether there is a touch chip on the bus, at any of its addresses."""
    try:
        i2c = hardware.open_i2c(wiring.touch_bus)
    except DeviceError:
        return False
    return not _grounded_wire(i2c) and any(answers(i2c, address) for address in _ADDR_TIES)


def _grounded_wire(i2c: I2C) -> Problem | None:
    try:
        if _read(i2c, _UNUSED_ADDRESSES[0], _CONFIG2, 1) != b"\0":
            return None
    except OSError as error:
        return PROBLEMS["scl_low"] if error.errno == errno.ETIMEDOUT else None
    return (
        PROBLEMS["sda_low"]
        if len(_answering(i2c, _UNUSED_ADDRESSES)) == len(_UNUSED_ADDRESSES)
        else None
    )


def _misplaced(problem: Problem, name: str, address: int, found: int) -> Finding:
    ties = {"tie": _(_ADDR_TIES[found]), "wanted": _(_ADDR_TIES[address])}
    return problem.found(name, (), address=hexadecimal(address), found=hexadecimal(found), **ties)


def _hertz(i2c: I2C, address: int, clock: Clock) -> float:
    """The bus's speed. A short read's time is taken from a long one's, to cancel overheads."""
    times: dict[int, list[float]] = {_SHORT: [], _LONG: []}
    clock.sleep(_SETTLE_SECONDS)  # a busy Pi raises its clock, so let it idle as it does in play
    for length in (_SHORT, _LONG) * _TIMINGS:
        clock.sleep(_BETWEEN_SECONDS)
        began = clock.now()
        with suppress(OSError):
            _read(i2c, address, _SETTINGS, length)
            times[length].append(clock.now() - began)
    extra = min(times[_LONG]) - min(times[_SHORT]) if all(times.values()) else 0.0
    return 9 * (_LONG - _SHORT) / extra if extra > 0 else _IMPOSSIBLE_HERTZ


def _answering(i2c: I2C, addresses: Iterable[int]) -> list[int]:
    return [a for a in sorted(addresses) if answers(i2c, a)]


def _read(i2c: I2C, address: int, register: int, length: int) -> bytes:
    """Reads with no second try, so that every error is counted."""
    buffer = bytearray(length)
    i2c.try_lock()
    try:
        i2c.writeto_then_readfrom(address, bytes([register]), buffer)
    finally:
        i2c.unlock()
    return bytes(buffer)

"""One MPR121, set up for fingers that rest for minutes on an overlay.

The Adafruit driver finds, resets and reads the chip. We write the settings ourselves, because each
of its writes restarts the chip in a way that takes a resting finger for the background.
"""

import struct
from collections.abc import Mapping

from adafruit_bus_device.i2c_device import I2CDevice
from adafruit_mpr121 import MPR121
from msgspec import Struct

from doigt.board.clock import Clock
from doigt.board.hardware import I2C
from doigt.board.sensors.mpr121.patient_bus import PatientBus, answers, retried
from doigt.board.wiring import ELECTRODES, Thresholds

NOMINAL_PERIOD = 0.004  # between two updates
_FULL_SCALE = 1023
RESTING_LEVEL = 724

_STATUS_HIGH, _DATA, _BASELINE, _FILTERS, _THRESHOLDS = 0x01, 0x04, 0x1E, 0x2B, 0x41
_DEBOUNCE, _ECR, _CHARGE, _AUTOCONFIG = 0x5B, 0x5E, 0x5F, 0x7B
_CHARGE_BYTES = 19
_FRAME = struct.Struct(f"<{2 + ELECTRODES}H")  # the status, the out-of-range bits, and the levels
_OVERCURRENT = 0x8000
_LOAD_BASELINE, _KEEP_BASELINE = 0xC0, 0x00

_SETTINGS = {
    # The baseline rises fast, though not with each peak of noise; falls slowly, so that a slow
    # touch is seen; and stands still under a finger, so that a hold never fades.
    _FILTERS: bytes([1, 3, 0, 12, 1, 1, 32, 16, 0, 0, 0]),
    # No debounce (the referee does it, keeping the first edge), 18 conversions, 4 ms updates.
    _DEBOUNCE: bytes([0x00, 0x90, 0x20]),
}
# The limits and the target bring each pad's rest level to about RESTING_LEVEL, at 3.3 V.
_TUNE_CHARGE = bytes([0x8D, 0, 201, 131, 181])
_KEEP_CHARGE = bytes([0x8C, 0, 201, 131, 181])
_USABLE_LEVELS = range(100, 1001)
_SETTLE_SECONDS = 0.013  # two updates of the slowest oscillator
_SETTLE_TRIES = 20
_READ_TRIES = 8


class Garbled(OSError):
    """The chip answered with an impossible value."""


class Overcurrent(OSError):
    pass


class NotRunning(OSError):
    """The chip answers but measures nothing, which would read as every finger lifted."""


class Tuning(Struct, frozen=True):
    """What the chip has learnt of its pads. Restarted with it, it feels resting fingers at once."""

    charge: bytes
    baselines: bytes

    @classmethod
    def fixed(cls, microamps: int) -> "Tuning":
        """The same charge for every electrode, for half a microsecond."""
        return cls(bytes([microamps] * 13).ljust(_CHARGE_BYTES, b"\0"), bytes(ELECTRODES))

    def scaled(self, factors: Mapping[int, float]) -> "Tuning":
        """With the levels of these electrodes multiplied, as nearly as the chip allows."""
        charge = bytearray(self.charge)
        for electrode, factor in factors.items():
            wanted = self._picocoulombs(electrode) * factor
            code = next((code for code in range(1, 8) if wanted <= 63 * 2.0 ** (code - 2)), 7)
            charge[electrode] = min(63, max(1, round(wanted / 2.0 ** (code - 2))))
            at, shift = 13 + electrode // 2, 4 * (electrode % 2)
            charge[at] = charge[at] & (0x70 >> shift) | code << shift
        return Tuning(bytes(charge), self.baselines)

    def picofarads(self, electrode: int, level: float) -> float:
        return 1024 * self._picocoulombs(electrode) / (3.3 * max(level, 1))

    def _picocoulombs(self, electrode: int) -> float:
        microamps = self.charge[electrode] & 0x3F or 16
        time_code = self.charge[13 + electrode // 2] >> 4 * (electrode % 2) & 7 or 1
        return microamps * 2.0 ** (time_code - 2)


class Snapshot(Struct, frozen=True):
    touched: int  # a bit for each electrode
    out_of_range: int
    levels: tuple[int, ...]
    baselines: tuple[int, ...]

    def usable(self, electrode: int) -> bool:
        return self.levels[electrode] in _USABLE_LEVELS and not self.out_of_range >> electrode & 1


class Chip:
    """Every method may raise OSError."""

    def __init__(self, i2c: I2C, address: int, clock: Clock, electrodes: int = ELECTRODES) -> None:
        """Resets the chip; `start` comes next."""
        self.address = address
        self._clock = clock
        self._electrodes = electrodes
        self._ecr = 0
        if not answers(i2c, address):
            raise OSError(f"No I2C device at address: {address:#x}")
        self._device = I2CDevice(i2c, address, probe=False)
        try:
            self._write(_ECR, b"\0")
            self._write(_STATUS_HIGH, b"\x80")  # a tripped chip refuses to run until told this
            self._driver = MPR121(PatientBus(i2c), address)
        except ValueError as error:
            raise OSError(str(error)) from error
        except RuntimeError as error:
            raise Garbled(str(error)) from error

    def start(self, thresholds: Mapping[int, Thresholds], tuning: Tuning | None = None) -> Snapshot:
        """With no tuning, whatever is on the pads now becomes their background.

        To change thresholds under resting fingers, pass `tuning()` back in.
        """
        pairs = [thresholds.get(electrode, Thresholds()) for electrode in range(ELECTRODES)]
        settings = {
            **_SETTINGS,
            _THRESHOLDS: bytes(value for pair in pairs for value in (pair.touch, pair.release)),
            _AUTOCONFIG: _KEEP_CHARGE if tuning else _TUNE_CHARGE,
        }
        if tuning:
            settings |= {_CHARGE: tuning.charge, _BASELINE: tuning.baselines}
        self._write(_ECR, b"\0")  # a running chip silently ignores writes
        for register, values in settings.items():
            self._write(register, values)
            if not any(self._read(register, len(values)) == values for _ in range(_READ_TRIES)):
                raise Garbled(f"register 0x{register:02X} did not keep its value")
        self._ecr = (_KEEP_BASELINE if tuning else _LOAD_BASELINE) | self._electrodes
        self._write(_ECR, bytes([self._ecr]))
        return self._settle()

    def feign_touch(self) -> None:
        """Sets the baselines so high that IRQ falls, and stays low until the next read."""
        self._write(_ECR, b"\0")
        self._write(_AUTOCONFIG, _KEEP_CHARGE)
        self._write(_BASELINE, b"\xff" * ELECTRODES)
        self._ecr = _KEEP_BASELINE | self._electrodes
        self._write(_ECR, bytes([self._ecr]))
        self._clock.sleep(3 * _SETTLE_SECONDS)

    def touched(self) -> int:
        """The chip's own opinion, a bit for each electrode."""
        return self._checked(self._driver.touched())

    def frame(self) -> tuple[int, tuple[int, ...]]:
        """The status, and every level of one update."""
        words = _FRAME.unpack(self._read(0, _FRAME.size))
        levels = words[2:]
        if not 0 < max(levels) <= _FULL_SCALE:
            self.check_running()
            raise Garbled("impossible levels")
        return self._checked(words[0]), levels

    def check_running(self) -> None:
        """One good read is proof enough: a bad bus can make a running chip seem stopped."""
        # The two registers before ECR also change in a reset, so one wrong bit cannot hide it.
        expected = _SETTINGS[_DEBOUNCE][1:] + bytes([self._ecr])
        blanks = 0
        for _ in range(_READ_TRIES):
            mode = self._read(_ECR - 2, 3)
            if mode == expected:
                return
            blanks += min(mode) == 0xFF
        if blanks > _READ_TRIES / 2:
            raise Garbled("nothing but ones")
        self.touched()  # raises if the cause is over-current
        raise NotRunning("the chip has stopped, or another program has restarted it")

    def snapshot(self) -> Snapshot:
        data = self._read(0, _BASELINE + ELECTRODES)
        words = _FRAME.unpack_from(data)
        return Snapshot(
            touched=self._checked(words[0]),
            out_of_range=words[1],
            levels=words[2 : 2 + self._electrodes],
            baselines=tuple(top << 2 for top in data[_BASELINE:][: self._electrodes]),
        )

    def tuning(self) -> Tuning:
        tuning = Tuning(
            self._read_twice(_CHARGE, _CHARGE_BYTES), self._read_twice(_BASELINE, ELECTRODES)
        )
        self.check_running()
        return tuning

    def _read_twice(self, register: int, length: int) -> bytes:
        """Reads until two results match, because these values are later written back."""
        seen: set[bytes] = set()
        blanks = 0
        for _ in range(_READ_TRIES):
            data = self._read(register, length)
            # A bad bus gives the same blank again and again.
            if data in seen:
                return data
            if any(data) and min(data) < 0xFF:
                seen.add(data)
            blanks += not any(data)
        if blanks == _READ_TRIES:
            return bytes(length)
        raise Garbled("no two reads agree")

    def _settle(self) -> Snapshot:
        """The levels read 0 until the chip has tuned itself, which takes an unspecified time."""
        for _ in range(_SETTLE_TRIES):
            self._clock.sleep(_SETTLE_SECONDS)
            snapshot = self.snapshot()
            self.check_running()
            if any(snapshot.levels):
                break
        return snapshot

    def _checked(self, status: int) -> int:
        if status == _OVERCURRENT:
            raise Overcurrent("over-current on the REXT pin")
        if status >> self._electrodes:
            raise Garbled(f"an impossible status, 0x{status:04X}")
        return status

    def _read(self, register: int, length: int) -> bytes:
        buffer = bytearray(length)
        with self._device:
            retried(self._device.write_then_readinto, bytes([register]), buffer)
        return bytes(buffer)

    def _write(self, register: int, values: bytes) -> None:
        with self._device:
            retried(self._device.write, bytes([register]) + values)

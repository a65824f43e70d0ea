"""An MPR121 at register level, after its datasheet (revision 4).

For speed, an electrode that nothing could change is not updated: its noise is drawn when read.
Not emulated: proximity, the GPIO functions, and reconfiguration while running.
"""

from collections.abc import Callable
from functools import partial
from math import floor
from random import Random
from struct import Struct

from doigt_sim.channel import Channel
from doigt_sim.clock import VirtualClock
from doigt_sim.pads import Lead
from doigt_sim.sampler import FILTERS, FULL_SCALE, Sampler

_SUPPLY_VOLTS = 3.3
_DATA, _BASELINE, _SETTINGS = 0x04, 0x1E, 0x2B
_CONFIG1, _CONFIG2, _ECR, _CURRENTS, _TIMES = 0x5C, 0x5D, 0x5E, 0x5F, 0x6C
_AUTOCONFIG, _UPPER, _LOWER, _TARGET, _SOFT_RESET = 0x7B, 0x7D, 0x7E, 0x7F, 0x80
_ALWAYS_WRITABLE = range(0x73, 0x7B)
_CONVERSIONS, _SAMPLES = (6, 10, 18, 34), (4, 6, 10, 18)


class EmulatedMPR121:
    def __init__(
        self, clock: VirtualClock, random: Random, oscillator: float = 1.0, filter: str = "blocks"
    ) -> None:
        """`oscillator` is its speed: 1.2 is a fifth too fast."""
        if filter not in FILTERS:
            raise ValueError(f"filter must be one of {FILTERS}, not {filter!r}")
        self.oscillator = oscillator
        self._moving = filter == "moving"
        self._enabled = 0
        self.leads = [Lead(partial(self._lead_changed, number)) for number in range(12)]
        self.on_irq: Callable[[bool], None] = lambda low: None
        self.irq_low = False
        self._clock = clock
        self._random = random
        self._run = 0
        self.reset()

    def reset(self) -> None:
        """As after a dip in the power: it answers, but is stopped."""
        self.registers = bytearray(0x80)
        self.registers[_CONFIG1], self.registers[_CONFIG2] = 0x10, 0x24
        self.channels = [Channel(number) for number in range(12)]
        self._overcurrent = False
        self._stop()
        self._set_irq(False)

    def trip(self) -> None:
        """Over-current on the REXT pin."""
        self._stop()
        self._overcurrent = True
        self.registers[_ECR] &= 0xC0
        self.registers[:_SETTINGS] = b"\0\x80".ljust(_SETTINGS, b"\0")
        for channel in self.channels:
            channel.baseline = 0
        self._set_irq(True)

    def read(self, register: int, length: int) -> bytes:
        if register < _BASELINE and register + length > _DATA and self._enabled:
            self._measure(self._updates_so_far())
        if register < _SETTINGS and register + length > _BASELINE:
            self.registers[_BASELINE : _BASELINE + 12] = [c.baseline >> 2 for c in self.channels]
        if register <= 1 and self.irq_low:
            self._set_irq(False)
        if register + length <= 0x80:
            return bytes(self.registers[register : register + length])
        return bytes(self.registers[(register + i) % 0x80] for i in range(length))

    def write(self, data: bytes) -> None:
        for offset, value in enumerate(data[1:]):
            self._write(data[0] + offset, value)

    def _write(self, register: int, value: int) -> None:
        if register == _SOFT_RESET:
            if value == 0x63:
                self.reset()
        elif register == 1 and value & 0x80:
            self._overcurrent = False
            self.registers[1] &= 0x7F
        elif register == _ECR:
            self._write_ecr(value & 0xC0 if self._overcurrent else value)
        elif register in _ALWAYS_WRITABLE or (not self._enabled and _BASELINE <= register < 0x80):
            self.registers[register] = value
            if register < _BASELINE + 12:
                self.channels[register - _BASELINE].baseline = value << 2

    def _write_ecr(self, value: int) -> None:
        self.registers[_ECR] = value
        enabled = min(value & 0x0F, 12)
        if not enabled:
            self._stop()
        elif not self._enabled:
            self._start(enabled)

    def _stop(self) -> None:
        """The status is left as it was: the datasheet does not say."""
        self._enabled = 0
        self._active: set[int] = set()
        self._run += 1

    def _start(self, enabled: int) -> None:
        self._enabled = enabled
        registers = self.registers
        if registers[_AUTOCONFIG] & 1:
            self._autoconfigure()
        charges = [self._charge(number) for number in range(enabled)]
        self.gains = [1024 * current * time / _SUPPLY_VOLTS for current, time in charges]
        scan = _CONVERSIONS[registers[_CONFIG1] >> 6] * 2e-6 * sum(time for _, time in charges)
        sample = max(2 ** (registers[_CONFIG2] & 7) / 1000 / self.oscillator, scan)
        samples = _SAMPLES[registers[_CONFIG2] >> 3 & 3]
        self._sampler = Sampler(self.leads, self.gains, sample, samples, self._moving, self._random)
        # With either filter, the first level and each step of the baseline take a whole block.
        self._block = samples if self._moving else 1
        self.period = sample * samples / self._block
        self.started_at = self._clock.now()
        self._measured = self._block - 1
        self._layout = Struct(f"<{enabled}H")
        for channel in self.channels:
            channel.start(registers)
        self._active = set(range(enabled))
        self._schedule(self._block)

    def _charge(self, number: int) -> tuple[int, float]:
        """In microamps and microseconds."""
        current = self.registers[_CURRENTS + number] & 0x3F or self.registers[_CONFIG1] & 0x3F
        code = self.registers[_TIMES + number // 2] >> 4 * (number % 2) & 7
        code = code or self.registers[_CONFIG2] >> 5
        return current, 2.0 ** (code - 2) if code else 0.0

    def _autoconfigure(self) -> None:
        registers = self.registers
        failed = 0
        for number in range(self._enabled):
            lead = self.leads[number]
            picofarads = lead.bare_pf + lead.touch_pf(self._clock.now())
            counts_per_charge = 1024 / _SUPPLY_VOLTS / picofarads
            charge = 4 * registers[_TARGET] / counts_per_charge
            code = next((code for code in range(1, 8) if charge <= 63 * 2.0 ** (code - 2)), 1)
            current = min(63, max(1, round(charge / 2.0 ** (code - 2))))
            registers[_CURRENTS + number] = current
            shift = 4 * (number % 2)
            registers[_TIMES + number // 2] &= 0x70 >> shift
            registers[_TIMES + number // 2] |= code << shift
            level = counts_per_charge * current * 2.0 ** (code - 2)
            if not 4 * registers[_LOWER] <= level <= 4 * registers[_UPPER]:
                failed |= 0x8000 | 1 << number
        registers[2:4] = failed.to_bytes(2, "little")

    def _updates_so_far(self) -> int:
        return floor((self._clock.now() - self.started_at) / self.period + 1e-9)

    def _lead_changed(self, number: int) -> None:
        if number < self._enabled:
            if not self._active:
                index = self._updates_so_far()
                self._measure(index)  # the change must not show before the next update
                self._schedule(index + 1)
            self._active.add(number)
            self._sampler.mark_changed(number)

    def _schedule(self, index: int) -> None:
        self._clock.at(
            self.started_at + index * self.period, partial(self._update, self._run, index)
        )

    def _update(self, run: int, index: int) -> None:
        if run != self._run:
            return
        self._measure(index)
        mode, sampler, levels = self.registers[_ECR] >> 6, self._sampler, self._levels
        tracking = mode != 1
        tracks_now = tracking and index % self._block == 0
        changed = first = index == self._block
        if first and mode >= 2:
            for channel, level in zip(self.channels, levels, strict=False):
                channel.baseline = level & 0x3E0 if mode == 2 else level
        for number in self._active:
            changed |= self.channels[number].update(levels[number], tracks_now)
        for number in self._active.difference(sampler.changing):
            mean = min(sampler.means[number], FULL_SCALE)
            if self.channels[number].settled(mean, sampler.deviations[number], tracking):
                self._active.remove(number)
        if self._active:
            self._schedule(max(index + 1, self._updates_so_far()))  # the clock may have skipped
        if changed:
            status = sum(c.touched << number for number, c in enumerate(self.channels))
            if self.registers[:2] != (encoded := status.to_bytes(2, "little")):
                self.registers[:2] = encoded
                self._set_irq(True)

    def _measure(self, index: int) -> None:
        if index > self._measured:
            at = self.started_at + index * self.period
            self._levels = self._sampler.levels(at, index - self._measured)
            self._measured = index
            self._layout.pack_into(self.registers, _DATA, *self._levels)

    def _set_irq(self, low: bool) -> None:
        if low != self.irq_low:
            self.irq_low = low
            self.on_irq(low)

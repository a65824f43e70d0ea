"""The sensing loop: it owns the touch bus, dates the edges, and does nothing else.

It ambles between calls, to spare the processor, and hurries through the span that it is told to
watch. On a Pi it is a process of its own (`process`).
"""

from math import inf
from threading import Event

from msgspec import Struct

from doigt.board.hardware import Hardware
from doigt.board.sensors.levels import Levels
from doigt.board.sensors.mpr121.chip import Garbled, Overcurrent
from doigt.board.sensors.mpr121.irq import IrqLine
from doigt.board.sensors.mpr121.supervisor import Supervisor
from doigt.board.wiring import Wiring, hexadecimal
from doigt.errors import DeviceError
from doigt.language import _
from doigt.referee.gestures import CLAIM_SECONDS, DOUBLE_TAP_SECONDS
from doigt.referee.pads import ALL_PADS
from doigt.referee.signals import PadsOut, Signal, Suspect, Watched


class _Pace(Struct, frozen=True):
    """Seconds between reads, and between proofs that the chips are running."""

    polled: float
    wired: float  # a safety net under the IRQ
    check: float
    leisurely: bool = False  # no call is being timed


_DOZE = _Pace(polled=0.05, wired=0.25, check=1.0, leisurely=True)  # still quicker than a tap
_AMBLE = _Pace(polled=0.03, wired=0.1, check=0.2, leisurely=True)
_CLAIMING = _Pace(polled=0.03, wired=0.04, check=0.2, leisurely=True)
_HURRY = _Pace(polled=0.001, wired=0.01, check=inf)
_CLOSING = _Pace(polled=0.001, wired=0.005, check=0.005)  # the table awaits our word
_TAPS_POLL, _TAPS_SECONDS = 0.01, 1.0  # a move may be the start of some taps
_BLIP_SECONDS = 0.02  # or it may be noise, which only quick reads can tell
_DOZE_AFTER_SECONDS = 5.0
_CLAIMING_SECONDS = CLAIM_SECONDS + DOUBLE_TAP_SECONDS
_CLOSING_SECONDS = 0.05
_PULSE = 0.002  # while hurrying the loop wakes this often, which is how it notices a stall
_MEASURE_SECONDS = 0.0008
_START_TRIES = 4


class Sensing:
    def __init__(self, hardware: Hardware, wiring: Wiring) -> None:
        """Raises DeviceError if the bus or the first chip is missing."""
        self._clock = hardware.clock
        self._flag = Event()
        self._woken = self._recalibrate = self._levels_wanted = self._to_weigh = False
        self._levels = Levels()
        self._span = (-inf, -inf)
        self._bystanders: list[Supervisor] = []  # chips with no finger in this call
        self._awake_at = self._clock.now()
        self._watched = -inf
        self._signals: list[Signal] = []
        i2c = hardware.open_i2c(wiring.touch_bus)
        self.chips = [
            Supervisor(
                i2c,
                address,
                wiring,
                self._clock,
                IrqLine(self._clock, self._flag.set),
                self._signals,
            )
            for address in wiring.addresses
            if wiring.pads_on(address)
        ]
        for chip in self.chips:
            self._start(chip, wiring)
        self._listen_to_irqs(hardware, wiring)
        wired = {pad for chip in self.chips for pad in chip.pads}
        if unwired := tuple(pad for pad in ALL_PADS if pad not in wired):
            self._signals.append(PadsOut(unwired, "absent", 0))

    def _start(self, chip: Supervisor, wiring: Wiring) -> None:
        for _try in range(_START_TRIES):
            chip.set_up()
            if chip.chip:
                return
        if chip is self.chips[0]:
            raise no_chip_error(chip.address, wiring.touch_bus, chip.error)

    def _listen_to_irqs(self, hardware: Hardware, wiring: Wiring) -> None:
        pins = dict(zip(wiring.addresses, wiring.irq_pins, strict=False))
        wanted = [chip for chip in self.chips if chip.address in pins]
        if deaf := [chip for chip in wanted if not chip.irq.listen(hardware, pins[chip.address])]:
            self._signals.append(Suspect((), "no_irq", deaf[0].address))

    def wait(self, until: float) -> list[Signal]:
        while True:
            self._flag.clear()
            next_turn = self._turn()
            if self._signals or self._woken or self._clock.now() >= until:
                self._woken = False
                signals = self._signals.copy()
                self._signals.clear()
                return signals
            self._clock.wait(self._flag, min(next_turn, until))

    def wake(self) -> None:
        self._woken = True
        self._flag.set()

    def watch(self, since: float, until: float) -> None:
        self._span = (since, until)
        self._to_weigh = True
        self._bystanders = [chip for chip in self.chips if not chip.touched]
        self._flag.set()

    def recalibrate(self) -> None:
        self._recalibrate = True
        self._flag.set()

    def levels(self) -> Levels:
        """The last taken. Asking, from any thread, has fresh ones taken, but never in a call."""
        self._levels_wanted = True
        return self._levels

    def close(self) -> None:
        """The chips are left running, which harms nothing."""

    def _turn(self) -> float:
        """Reads the chips that are due, and says when to come back."""
        now = self._clock.now()
        since, until = self._span
        live = [chip for chip in self.chips if chip.chip]
        busy_at = max(until, self._levels.at, *(chip.moved_at for chip in self.chips))
        pace = _AMBLE if now < busy_at + _DOZE_AFTER_SECONDS else _DOZE
        if since <= now < until:
            pace = _HURRY
        elif now >= until and any(chip.checked_at < until + _CLOSING_SECONDS for chip in live):
            pace = _CLOSING  # by the last read, not the clock: a stall must not skip it
        elif until <= now < until + _CLAIMING_SECONDS:
            pace = _CLAIMING
        if due := [chip for chip in live if self._due(chip, pace) <= now]:
            # Waking costs more than reading, so a doze reads every chip at once.
            self._read(live if pace is _DOZE else due, pace, now)
        if pace.leisurely and (due or not live or self._recalibrate):
            self._do_chores(now)
        if self._to_weigh:
            self._to_weigh = False
            for chip in self.chips:
                chip.weigh_fingers()
        self._awake_at = now
        next_turn = now + (_DOZE.wired if pace.leisurely else _PULSE)
        if now < since:
            next_turn = min(next_turn, since)
        return min([next_turn, *(self._due(chip, pace) for chip in self.chips if chip.chip)])

    def _due(self, chip: Supervisor, pace: _Pace) -> float:
        if chip.unsettled:
            return chip.tried_at + _HURRY.polled
        if pace.leisurely and not chip.meter.done:
            return chip.tried_at + _MEASURE_SECONDS
        if chip.irq.fell_at >= chip.tried_at:
            return -inf
        return chip.tried_at + self._interval(chip, pace)

    def _interval(self, chip: Supervisor, pace: _Pace) -> float:
        if chip.irq.wired:
            return pace.wired
        if not pace.leisurely:
            return pace.wired if chip in self._bystanders else pace.polled
        still_for = chip.tried_at - chip.moved_at
        if still_for < _BLIP_SECONDS:
            return _HURRY.polled
        return _TAPS_POLL if still_for < _TAPS_SECONDS else pace.polled

    def _read(self, due: list[Supervisor], pace: _Pace, now: float) -> None:
        # Between calls a stall does not matter, so an IRQ's time is always taken as it comes.
        awake_at = inf if pace.leisurely else self._awake_at
        for chip, read in [(chip, chip.read()) for chip in due]:
            if read is None:
                continue
            chip.report_gap(read.ended, self._interval(chip, pace) if pace.leisurely else 0)
            chip.follow_up(read, awake_at, check=now - chip.checked_at >= pace.check)
            if pace.leisurely and chip.chip and not chip.meter.done:
                chip.measure_period()
        if pace in (_HURRY, _CLOSING, _CLAIMING):
            for chip in due:
                chip.audit(now, in_call=not pace.leisurely)
        if pace is not _HURRY:
            self._report_watched(now)

    def _report_watched(self, now: float) -> None:
        watched = min((chip.watched for chip in self.chips if chip.chip), default=now)
        if watched > self._watched:
            self._watched = watched
            self._signals.append(Watched(watched))

    def _do_chores(self, now: float) -> None:
        afresh, self._recalibrate = self._recalibrate, False
        for chip in self.chips:
            if afresh or (chip.chip is None and chip.retry_at <= now):
                chip.set_up(afresh)
            chip.do_chores(now)
        if self._levels_wanted:
            self._levels_wanted = False
            self._levels = Levels(now, tuple(each for chip in self.chips for each in chip.levels()))
        if now - self._watched >= _AMBLE.check:
            self._report_watched(now)


def no_chip_error(address: int, bus: int, cause: OSError | None = None) -> DeviceError:
    if isinstance(cause, Overcurrent):
        message = _(
            "The touch chip at {address} reports over-current. "
            "Power off and look for a short circuit on its board, or try another board."
        )
    elif isinstance(cause, Garbled):
        message = _(
            "What answers at {address} on I2C bus {bus} does not behave like an MPR121. "
            "Power off, check its wires and keep them short, then run `doigt doctor`."
        )
    else:
        message = _(
            "No touch chip answers at {address} on I2C bus {bus}. Power off and check its wires: "
            "Vin to pin 1, SDA to pin 3, SCL to pin 5, GND to pin 9, and ADDR open on the first "
            "chip but tied to 3Vo on the second. Then run `doigt doctor`."
        )
    return DeviceError(message.format(address=hexadecimal(address), bus=bus))

"""One chip as a `Source`: it reads the levels for `touch`, and keeps the chip alive.

Nothing is reported from a chip that has not just been seen to be running as it was set up.
"""

from collections import deque
from collections.abc import Collection
from math import inf
from statistics import median

from doigt.board.clock import Clock
from doigt.board.hardware import I2C
from doigt.board.sensors.levels import Level
from doigt.board.sensors.mpr121.chip import (
    NOMINAL_PERIOD,
    RESTING_LEVEL,
    Chip,
    NotRunning,
    Overcurrent,
    Tuning,
)
from doigt.board.sensors.mpr121.irq import IrqLine
from doigt.board.sensors.mpr121.updates import Updates
from doigt.board.sensors.source import Pace
from doigt.board.wiring import ELECTRODES, Thresholds, Wiring, hexadecimal
from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt, Gap, Outage, PadsOut, Signal, Suspect
from doigt.referee.timing import BOUNCE_MS
from doigt.touch.bank import Bank
from doigt.touch.frames import Frames

# The chip's own threshold only pulls its IRQ line, so a false touch there does no harm.
_THRESHOLD_COUNTS, _THRESHOLD_SIGMAS, _MOST_COUNTS = 10, 8, 50
# Both are out of step with the mains, whose hum would otherwise pass for a slow move.
_INTERVALS = {Pace.PLAYING: 0.014, Pace.IDLE: 0.018}
# Between frames, and between reads of the status, while the chip says that nothing is near.
_DOZING_SECONDS, _STATUS_SECONDS = 0.2, 0.021
_LANDING_SECONDS = 0.008  # the status changes before the levels show a whole finger
_READ_AGAIN_SECONDS, _GIVE_UP_SECONDS = 0.001, 0.1
_RETRY_SECONDS, _RETRY_ABSENT_SECONDS = 0.25, 2.0
_REVIEW_SECONDS = 0.5
_FAILURES, _FAILURES_SECONDS = 3, 600.0
_STUCK_SECONDS = 90.0
_TOO_HIGH, _OFF_THE_SCALE = 900, 1015


class Supervisor:
    def __init__(self, i2c: I2C, address: int, wiring: Wiring, clock: Clock, irq: IrqLine) -> None:
        self.address = address
        self.irq = irq
        self.updates = Updates()
        self.chip: Chip | None = None
        self.error: OSError | None = None  # why there is none
        self._i2c, self._clock = i2c, clock
        self._pads = wiring.pads_on(address)
        self._electrodes = sorted(self._pads)
        self.pads = tuple(self._pads[electrode] for electrode in self._electrodes)
        self._name = hexadecimal(address)
        self._seated: Collection[Pad] = ()
        self.bank = self._new_bank()
        self._tuning: Tuning | None = None
        self._threshold: int | None = None  # the chip's threshold, once the noise is known
        self._out: list[Signal] = []
        self._reset_wanted = self._announced_out = self._untouched = False
        self._retry_at = self._tried_at = self._read_at = self._reviewed_at = self._fed_at = -inf
        self._held_until = -inf
        self._checked = -inf  # how far the bank had settled when the chip was last seen running
        self._status, self._landing_until = 0, -inf
        self._levels: tuple[int, ...] = ()
        self._kept: list[tuple[float, tuple[int, ...]]] | None = None
        self._learnt = b""  # when the first of those frames was read
        self._failing_since: float | None = None
        self._failures: deque[float] = deque(maxlen=_FAILURES)
        self._stuck: set[tuple[Pad, float]] = set()

    def due(self, pace: Pace) -> float:
        if self._out:
            return -inf
        if self.chip is None or (self._reset_wanted and pace is not Pace.TIMING):
            return inf if pace is Pace.TIMING else self._set_up_at
        if self._failing_since is not None:
            return self._tried_at + _READ_AGAIN_SECONDS
        if pace is Pace.TIMING or not self.bank.warm:
            return self.updates.next_read
        if self.bank.busy or self._tried_at < self._landing_until:
            return self._tried_at + NOMINAL_PERIOD
        if self.irq.fell_at >= self._tried_at and not self._status:
            return self._tried_at + NOMINAL_PERIOD
        if self._dozing(pace) and not self.irq.wired:
            return self._tried_at + _STATUS_SECONDS
        return self._tried_at + self._interval(pace)

    def poll(self, pace: Pace) -> list[Signal]:
        try:
            wanted = self.chip is None or self._reset_wanted
            if wanted and pace is not Pace.TIMING and self._set_up_at <= self._clock.now():
                self.set_up()
            if self.chip and not self._still_untouched(self.chip, pace):
                self._read(self.chip, pace)
        except OSError as error:
            self._note_a_failure(error)
        out, self._out = self._out, []
        return out

    def hold(self, until: float) -> None:
        self._held_until = until

    def settled(self) -> float:
        if self.chip is None:
            return -inf if self._out else inf
        try:
            self.chip.check_running()
            self._checked = self.bank.settled
        except OSError as error:
            self._note_a_failure(error)
        return self._checked

    def seat(self, pads: Collection[Pad]) -> None:
        self._seated = pads
        self.bank.seat(pads)

    def reset(self) -> None:
        self._reset_wanted, self._retry_at = True, -inf

    def levels(self) -> list[Level]:
        if self.chip is None or not self._levels:
            return []
        return [
            Level(pad, self.address, e, self._levels[e], *self.bank.inputs[e].gauge)
            for e, pad in self._pads.items()
        ]

    def frames(self, keep: bool) -> Frames | None:
        kept, self._kept = self._kept, [] if keep else None
        learnt, self._learnt = self._learnt, self.bank.model.packed() if keep else b""
        if not kept:
            return None
        wired = self._electrodes
        bare = tuple(round(self.bank.inputs[e].model.bare) for e in wired)
        rows = [tuple(map(row.__getitem__, wired)) for _at, row in kept]
        return Frames(self.pads, bare, [at for at, _row in kept], rows, learnt)

    def close(self) -> None:
        """The chip is left running, which harms nothing."""

    def set_up(self) -> None:
        """Blocks for some 40 ms. Fingers that rest on a chip known before are felt at once."""
        tuning = None if self._reset_wanted else self._tuning
        try:
            chip = Chip(self._i2c, self.address, self._clock)
            chip.start(self._thresholds(), tuning)
            learnt = chip.tuning()
        except OSError as error:
            self._lose(error, "lost" if self._tuning else "absent")
            return
        if tuning is None:
            self._out += self.bank.let_go()
            self.bank = self._new_bank()
        if self._announced_out or self._reset_wanted:
            self._out += self.bank.resume()
        self.chip, self._tuning, self._failing_since = chip, learnt, None
        self._reset_wanted = self._announced_out = self._untouched = False
        self._read_at = self._reviewed_at = self._clock.now()

    @property
    def _set_up_at(self) -> float:
        return self._retry_at if self._reset_wanted else max(self._retry_at, self._held_until)

    def _thresholds(self) -> dict[int, Thresholds]:
        touch = self._threshold or _THRESHOLD_COUNTS
        return dict.fromkeys(range(ELECTRODES), Thresholds(touch, touch * 2 // 3))

    def _new_bank(self) -> Bank:
        # Inputs with no pad are read too: they show what is no finger.
        bank = Bank([self._pads.get(e) for e in range(ELECTRODES)], name=self._name)
        bank.seat(self._seated)
        return bank

    def _interval(self, pace: Pace) -> float:
        return _DOZING_SECONDS if self._dozing(pace) else _INTERVALS[pace]

    def _dozing(self, pace: Pace) -> bool:
        return pace is Pace.IDLE and self._untouched

    def _still_untouched(self, chip: Chip, pace: Pace) -> bool:
        """With no IRQ wire, the status stands in for it: it costs far less than a frame."""
        now = self._clock.now()
        if self.irq.wired or not self._dozing(pace) or now >= self._read_at + _DOZING_SECONDS:
            return False
        self._tried_at = now
        if chip.touched():
            return False
        self._failing_since = None
        return True

    def _read(self, chip: Chip, pace: Pace) -> None:
        bank, timing = self.bank, pace is Pace.TIMING
        began = self._tried_at = self._clock.now()
        status, levels = chip.frame()
        now = self._clock.now()
        if now - self._read_at >= BOUNCE_MS / 1000:
            self._report_a_gap(pace, now)
        self._failing_since = None
        if status & ~self._status:
            self._landing_until = now + _LANDING_SECONDS
        if status != self._status:
            self._status, self.irq.wired = status, self.irq.fell_at >= self._read_at
        self._read_at, middle = began, (began + now) / 2
        in_step = timing or not bank.warm
        changed, self._levels = levels != self._levels, levels
        at = self.updates.follow(middle, changed) if in_step else self.updates.glance(middle)
        self._untouched = False
        if at is None or at <= self._fed_at:
            return
        self._fed_at, bank.eager = at, not timing
        if self._kept is not None:
            self._kept.append((at, levels))
        if told := bank.feed(at, levels):
            self._report_if_running(chip, told)
        self._untouched = bank.warm and not (timing or status or bank.busy or bank.touched)
        if not timing and now >= max(self._reviewed_at + _REVIEW_SECONDS, self._held_until):
            self._review_the_tuning(chip, now)

    def _report_if_running(self, chip: Chip, told: list[Signal]) -> None:
        """Restarted by another program, a chip takes resting fingers for bare pads."""
        try:
            chip.check_running()
        except (NotRunning, Overcurrent):
            raise
        except OSError:
            pass  # the bus failed, not the chip: `settled` asks again before anything is judged
        self._out += told

    def _report_a_gap(self, pace: Pace, now: float) -> None:
        expected = 0 if pace is Pace.TIMING else self._interval(pace)
        if now - self._read_at >= expected + BOUNCE_MS / 1000:
            lag = self.updates.period
            cause: Doubt = "stall" if self._failing_since is None else "pads"
            self._out.append(Gap(self.pads, self._read_at - lag, now - lag, cause))

    def _review_the_tuning(self, chip: Chip, now: float) -> None:
        self._reviewed_at = now
        inputs = {e: self.bank.inputs[e] for e in self._electrodes}
        contacts = {self._pads[e]: each.finger.contact for e, each in inputs.items()}
        # A pad that seems stuck is only reported, since a finger may rest for any time.
        landings = {(pad, each.landed_at) for pad, each in contacts.items() if each}
        long = {(pad, at) for pad, at in landings if now - at >= _STUCK_SECONDS}
        if fresh := sorted(pad for pad, _since in long - self._stuck):
            self._out.append(Suspect(tuple(fresh), "stuck", self._name))
        self._stuck = long
        # These read too high, because the chip chose their charge under a finger or a short.
        high = {
            e: RESTING_LEVEL / level if level < _OFF_THE_SCALE else 0.5
            for e, each in inputs.items()
            if (level := each.model.bare) > _TOO_HIGH and not (each.down or each.bare.proven)
        }
        high |= self._room_for_lifts()
        # Noise that kept crossing the threshold would keep the processor awake.
        noisy = False
        if self._threshold is None:
            noise = median(each.model.noise * RESTING_LEVEL for each in inputs.values())
            self._threshold = min(
                max(_THRESHOLD_COUNTS, round(_THRESHOLD_SIGMAS * noise)), _MOST_COUNTS
            )
            noisy = self._threshold > _THRESHOLD_COUNTS
        if (high or noisy) and self._tuning:
            self._tuning = self._tuning.scaled(high)
            for electrode in high:
                self.bank.relearn(electrode)
            try:
                chip.start(self._thresholds(), self._tuning)
            except OSError as error:
                self._lose(error, "lost")

    def _room_for_lifts(self) -> dict[int, float]:
        """Pads tuned under a finger would go off the scale without it: they get a usual charge."""
        tuning, levels, inputs = self._tuning, self._levels, self.bank.inputs
        held = [e for e in self._electrodes if inputs[e].model.held]
        if not (tuning and held):
            return {}
        picofarads = {e: tuning.picofarads(e, levels[e]) for e in self._electrodes}
        usual = sorted(picofarads.values())[len(picofarads) // 4]
        bare = {e: levels[e] * picofarads[e] / usual for e in held}
        return {e: RESTING_LEVEL / level for e, level in bare.items() if level > _TOO_HIGH}

    def _note_a_failure(self, error: OSError) -> None:
        now = self._clock.now()
        if isinstance(error, NotRunning):
            self._lose(error, "reset")
        elif self._failing_since is None:
            self._failing_since = now
        elif now - self._failing_since >= _GIVE_UP_SECONDS:
            self._lose(error, "lost")

    def _lose(self, error: OSError, cause: Outage) -> None:
        now = self._clock.now()
        cause = "overcurrent" if isinstance(error, Overcurrent) else cause
        was_running = self.chip is not None
        self.chip, self.error, self._status = None, error, 0
        self._retry_at = now + (_RETRY_ABSENT_SECONDS if cause == "absent" else _RETRY_SECONDS)
        if not self._announced_out:
            self._announced_out = True
            self._out.append(PadsOut(tuple(sorted(self.pads)), cause, self._name))
        if was_running:
            self._failures.append(now)
            if len(self._failures) == _FAILURES and now - self._failures[0] < _FAILURES_SECONDS:
                self._failures.clear()
                self._out.append(Suspect(tuple(sorted(self.pads)), "unstable", self._name))

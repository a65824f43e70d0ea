"""One chip as a `Source`: it reads the levels for `touch`, and restarts a chip that fails.

Nothing is reported from a chip that has not just been seen to be running as it was set up.
"""

from collections import deque
from collections.abc import Collection
from math import inf

from doigt.board.clock import Clock
from doigt.board.hardware import I2C
from doigt.board.sensors.levels import Level
from doigt.board.sensors.mpr121.chip import NOMINAL_PERIOD, Chip, NotRunning, Overcurrent
from doigt.board.sensors.mpr121.irq import IrqLine
from doigt.board.sensors.mpr121.tuner import Tuner
from doigt.board.sensors.mpr121.updates import Updates
from doigt.board.sensors.source import Pace
from doigt.board.wiring import ELECTRODES, Wiring, hexadecimal
from doigt.referee.pads import Pad
from doigt.referee.signals import Doubt, Frames, Gap, Outage, PadsOut, Signal, Suspect
from doigt.referee.timing import BOUNCE_MS
from doigt.touch.bank import Bank

# Between frames. Neither is in step with the mains, whose hum would then look like a slow move.
_INTERVALS = {"timing": 0.0, "playing": 0.014, "idle": 0.018}
# Between frames, and between reads of the status, while an idle chip feels nothing.
_DOZING_SECONDS, _STATUS_SECONDS = 0.2, 0.021
_LANDING_SECONDS = 0.008  # the status changes before the levels show a whole finger
_GAP_SECONDS = BOUNCE_MS / 1000  # a frame this late could have missed a lift and its return
_READ_AGAIN_SECONDS, _GIVE_UP_SECONDS = 0.001, 0.1
_RETRY_SECONDS, _RETRY_ABSENT_SECONDS = 0.25, 2.0
_REVIEW_SECONDS = 0.5
_FAILURES, _FAILURES_SECONDS = 3, 600.0
_STUCK_SECONDS = 90.0


class Supervisor:
    def __init__(self, i2c: I2C, address: int, wiring: Wiring, clock: Clock, irq: IrqLine) -> None:
        self.address, self.irq = address, irq
        self._i2c, self._clock, self._name = i2c, clock, hexadecimal(address)
        self._pads = dict(sorted(wiring.pads_on(address).items()))  # by electrode
        self.pads = tuple(self._pads.values())
        self._seated: Collection[Pad] = ()
        self.bank, self.updates, self._tuner = self._new_bank(), Updates(), Tuner()
        self._signals: list[Signal] = []  # for the next poll

        self.chip: Chip | None = None
        self.error: OSError | None = None  # why there is none
        self._reset_wanted = self._announced_out = False
        self._retry_at = self._held_until = self._reviewed_at = -inf
        self._failing_since: float | None = None
        self._failures: deque[float] = deque(maxlen=_FAILURES)
        self._stuck: set[tuple[Pad, float]] = set()

        self._status, self._untouched = 0, False
        self._levels: tuple[int, ...] = ()
        self._tried_at = self._read_at = self._fed_at = self._landing_until = -inf
        self._settled = -inf  # as the bank had it when the chip was last seen running
        self._kept: list[tuple[float, tuple[int, ...]]] | None = None
        self._learnt = b""  # when the first of those frames was read

    def due(self, pace: Pace) -> float:
        if self._signals:
            return -inf
        if self.chip is None or (self._reset_wanted and pace != "timing"):
            return inf if pace == "timing" else self._set_up_at
        if self._failing_since is not None:
            return self._tried_at + _READ_AGAIN_SECONDS
        if pace == "timing" or not self.bank.warm:
            return self.updates.next_read
        woken = self.irq.fell_at >= self._tried_at and not self._status
        if woken or self.bank.busy or self._tried_at < self._landing_until:
            return self._tried_at + NOMINAL_PERIOD
        if pace == "idle" and self._untouched:
            return self._tried_at + (_DOZING_SECONDS if self.irq.wired else _STATUS_SECONDS)
        return self._tried_at + _INTERVALS[pace]

    def poll(self, pace: Pace) -> list[Signal]:
        wanted = self.chip is None or self._reset_wanted
        if wanted and pace != "timing" and self._set_up_at <= self._clock.now():
            self.set_up()
        dozing = pace == "idle" and self._untouched
        try:
            if self.chip and not (dozing and self._still_untouched(self.chip)):
                self._read(self.chip, pace, _DOZING_SECONDS if dozing else _INTERVALS[pace])
        except OSError as error:
            self._note_a_failure(error)
        signals, self._signals = self._signals, []
        return signals

    def hold(self, until: float) -> None:
        self._held_until = until

    def settled(self) -> float:
        if self.chip is None:
            return -inf if self._signals else inf
        try:
            self.chip.check_running()
            self._settled = self.bank.settled
        except OSError as error:
            self._note_a_failure(error)
        return self._settled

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
        bare = tuple(round(self.bank.inputs[e].model.bare) for e in self._pads)
        times, rows = zip(*kept, strict=True)
        columns = list(zip(*rows, strict=True))
        wired = list(zip(*(columns[e] for e in self._pads), strict=True))
        return Frames(self.pads, bare, list(times), wired, learnt)

    def close(self) -> None:
        """The chip is left running, which harms nothing."""

    def set_up(self) -> None:
        """Blocks for some 40 ms. Fingers that rest on a chip known before are felt at once."""
        tuning = None if self._reset_wanted else self._tuner.tuning
        try:
            chip = Chip(self._i2c, self.address, self._clock)
            chip.start(self._tuner.thresholds, tuning)
            self._tuner.tuning = chip.tuning()
        except OSError as error:
            self._lose(error, "lost" if self._tuner.tuning else "absent")
            return
        if tuning is None:
            self._signals += self.bank.let_go()
            self.bank = self._new_bank()
        if self._announced_out or self._reset_wanted:
            self._signals += self.bank.resume()
        self.chip, self._failing_since = chip, None
        self._reset_wanted = self._announced_out = self._untouched = False
        self._read_at = self._reviewed_at = self._clock.now()

    @property
    def _set_up_at(self) -> float:
        return self._retry_at if self._reset_wanted else max(self._retry_at, self._held_until)

    def _new_bank(self) -> Bank:
        # Inputs with no pad are read too: whatever moves them is not a finger.
        bank = Bank([self._pads.get(e) for e in range(ELECTRODES)], name=self._name)
        bank.seat(self._seated)
        return bank

    def _still_untouched(self, chip: Chip) -> bool:
        """With no IRQ wire, the status stands in for it: it costs far less than a frame."""
        now = self._clock.now()
        if self.irq.wired or now >= self._read_at + _DOZING_SECONDS:
            return False
        self._tried_at = now
        if chip.touched():
            return False
        self._failing_since = None
        return True

    def _read(self, chip: Chip, pace: Pace, interval: float) -> None:
        """`interval` is how long after the last frame this one was meant to come."""
        bank, timing = self.bank, pace == "timing"
        began = self._tried_at = self._clock.now()
        status, levels = chip.frame()
        now = self._clock.now()
        if now - self._read_at >= interval + _GAP_SECONDS:
            lag = self.updates.period
            cause: Doubt = "stall" if self._failing_since is None else "pads"
            self._signals.append(Gap(self.pads, self._read_at - lag, now - lag, cause))
        if status & ~self._status:
            self._landing_until = now + _LANDING_SECONDS
        if status != self._status:
            self._status, self.irq.wired = status, self.irq.fell_at >= self._read_at
        self._read_at, self._failing_since, self._untouched = began, None, False
        changed, self._levels = levels != self._levels, levels
        if timing or not bank.warm:
            at = self.updates.date_in_step((began + now) / 2, changed)
        else:
            at = self.updates.date_out_of_step((began + now) / 2)
        if at is None or at <= self._fed_at:
            return
        self._fed_at, bank.between_calls = at, not timing
        if self._kept is not None:
            self._kept.append((at, levels))
        if told := bank.feed(at, levels):
            self._report_if_running(chip, told)
        if not timing:
            self._untouched = bank.warm and not (status or bank.busy or bank.touched)
            if now >= self._reviewed_at + _REVIEW_SECONDS and now >= self._held_until:
                self._review(chip, now)

    def _report_if_running(self, chip: Chip, told: list[Signal]) -> None:
        """Restarted by another program, a chip takes resting fingers for bare pads."""
        try:
            chip.check_running()
        except (NotRunning, Overcurrent):
            raise
        except OSError:
            pass  # the bus failed, not the chip: `settled` asks again before anything is judged
        self._signals += told

    def _review(self, chip: Chip, now: float) -> None:
        self._reviewed_at = now
        # A pad that seems stuck is only reported, since a finger may rest for any time.
        landings = [(each.pad, each.channel.landed_at) for each in self.bank.inputs.values()]
        stuck = {(pad, at) for pad, at in landings if -inf < at <= now - _STUCK_SECONDS}
        if fresh := sorted(pad for pad, _at in stuck - self._stuck):
            self._signals.append(Suspect(tuple(fresh), "stuck", self._name))
        self._stuck = stuck
        if self._tuner.review(self.bank, self._levels):
            try:
                chip.start(self._tuner.thresholds, self._tuner.tuning)
            except OSError as error:
                self._lose(error, "lost")

    def _note_a_failure(self, error: OSError) -> None:
        now = self._clock.now()
        if isinstance(error, NotRunning):
            self._lose(error, "reset")
        elif self._failing_since is None:
            self._failing_since = now
        elif now - self._failing_since >= _GIVE_UP_SECONDS:
            self._lose(error, "lost")

    def _lose(self, error: OSError, cause: Outage) -> None:
        now, pads = self._clock.now(), tuple(sorted(self.pads))
        cause = "overcurrent" if isinstance(error, Overcurrent) else cause
        if not self._announced_out:
            self._announced_out = True
            self._signals.append(PadsOut(pads, cause, self._name))
        if self.chip:
            self._failures.append(now)
            if len(self._failures) == _FAILURES and now - self._failures[0] < _FAILURES_SECONDS:
                self._failures.clear()
                self._signals.append(Suspect(pads, "unstable", self._name))
        self.chip, self.error, self._status = None, error, 0
        self._retry_at = now + (_RETRY_ABSENT_SECONDS if cause == "absent" else _RETRY_SECONDS)

"""Turns one chip's status into dated edges, and keeps the chip alive.

Nothing is believed on one read. A change must be read twice, from a chip that is still running.
"""

from collections import deque
from collections.abc import Iterable
from math import inf
from typing import NamedTuple

from doigt.board.clock import Clock
from doigt.board.hardware import I2C
from doigt.board.sensors.levels import Level
from doigt.board.sensors.mpr121.chip import Chip, NotRunning, Overcurrent, Tuning
from doigt.board.sensors.mpr121.delay import USUAL_SHARE, landing_delay, lift_delay
from doigt.board.sensors.mpr121.depths import Depth
from doigt.board.sensors.mpr121.irq import IrqLine
from doigt.board.sensors.mpr121.pad_health import PadHealth
from doigt.board.sensors.mpr121.period import PeriodMeter
from doigt.board.wiring import Thresholds, Wiring
from doigt.referee.signals import Edge, Gap, Outage, PadsBack, PadsOut, Signal, Suspect
from doigt.referee.timing import BOUNCE_MS

_LONGEST_DELAY = 1.75  # periods
_TRUSTED_SPAN = 0.004  # a change bracketed more loosely than this is given its slack
_AUDIT_SECONDS, _DOUBTED_SECONDS = 0.018, 0.12
_HOVER_SLACK = 0.012  # half the time for which a pad still feels a finger that has left
_GIVE_UP_SECONDS = 0.1
_RETRY_SECONDS, _RETRY_ABSENT_SECONDS = 0.25, 2.0
_TUNING_SECONDS = 2.0
_FAILURES, _FAILURES_SECONDS = 3, 600.0


class Read(NamedTuple):
    status: int
    began: float
    ended: float


class Supervisor:
    def __init__(
        self, i2c: I2C, address: int, wiring: Wiring, clock: Clock, irq: IrqLine, out: list[Signal]
    ) -> None:
        self.address = address
        self.irq = irq
        self.meter = PeriodMeter()
        self.chip: Chip | None = None
        self.error: OSError | None = None  # why there is none
        self.retry_at = self.moved_at = -inf
        self.tried_at = self.read_at = self.checked_at = clock.now()
        self.unsettled = False  # the last read left a question: read again soon

        self._i2c, self._clock, self._out = i2c, clock, out
        self._pads = wiring.pads_on(address)
        self._thresholds = {
            e: wiring.thresholds[pad] for e, pad in self._pads.items() if pad in wiring.thresholds
        }
        self._tuning: Tuning | None = None
        self._tuned_at = -inf
        self._health = PadHealth()
        self._status = 0
        self._depths: dict[int, Depth] = {}
        self._audited_at = -inf
        self._dead: set[int] = set()
        self._unusable: dict[int, Outage] = {}
        self._failing_since: float | None = None
        self._failures: deque[float] = deque(maxlen=_FAILURES)

    @property
    def pads(self) -> tuple[str, ...]:
        return self._names(self._pads)

    @property
    def touched(self) -> bool:
        return bool(self._status)

    @property
    def watched(self) -> float:
        """Every move before this has been reported."""
        return self.checked_at - _LONGEST_DELAY * self.meter.period

    def set_up(self, afresh: bool = False) -> None:
        """Blocks for some 40 ms. Unless `afresh`, fingers resting on a known chip are seen."""
        tuning = None if afresh else self._tuning
        try:
            chip = Chip(self._i2c, self.address, self._clock, max(self._pads) + 1)
            first = chip.start(self._thresholds, tuning)
            second = chip.snapshot()
            learnt = chip.tuning()
        except OSError as error:
            self._lose(error, "lost" if self._tuning else "absent")
            return
        self.chip, self._tuning, self._failing_since = chip, learnt, None
        self.read_at = self.checked_at = self._tuned_at = self._clock.now()
        if tuning is None:
            self._dead = {e for e in self._pads if not (first.usable(e) or second.usable(e))}
            self._health = PadHealth()
        self._review_pads()
        self.unsettled = True

    def read(self) -> Read | None:
        """The first read, made on every chip before any is looked into, so that none waits."""
        assert self.chip
        began = self.tried_at = self._clock.now()
        try:
            return Read(self.chip.touched(), began, self._clock.now())
        except OSError as error:
            self._stumble(error)
            return None

    def follow_up(self, read: Read, awake_at: float, check: bool) -> None:
        """`awake_at` is when the loop was last known to be running, before this read."""
        assert self.chip
        status, began, ended = read
        changed = status ^ self._status
        try:
            confirmed = changed & ~(status ^ self.chip.touched_again()) if changed else 0
            if changed or check:
                self.chip.check_running()
                self.checked_at = began
        except OSError as error:
            self._stumble(error)
            return
        if confirmed:
            self._report(confirmed, status, *self._bracket(ended, awake_at))
        self._failing_since = None
        # The second read may have cleared the IRQ of a newer change.
        self.unsettled = bool(changed)
        if confirmed == changed:
            self.read_at = began

    def report_gap(self, until: float, expected: float) -> None:
        if until - self.read_at >= expected + BOUNCE_MS / 1000:
            lag = self.meter.period
            self._out.append(Gap(self.pads, self.read_at - lag, until - lag))

    def measure_period(self) -> None:
        assert self.chip
        try:
            self.meter.feed(self.chip.some_levels(), self._clock.now())
        except OSError as error:
            self._stumble(error)

    def levels(self) -> list[Level]:
        if self.chip is None:
            return []
        try:
            seen = self.chip.snapshot()
        except OSError as error:
            self._stumble(error)
            return []
        if not any(seen.levels):  # a blank read
            return []
        levels = []
        for e, pad in self._pads.items():
            limits, touched = self._thresholds.get(e, Thresholds()), bool(seen.touched >> e & 1)
            counts = seen.levels[e], seen.baselines[e], limits.touch, limits.release
            levels.append(Level(pad, self.address, e, *counts, touched))
        return levels

    def weigh_fingers(self) -> None:
        levels = self.levels() if self.touched else []
        self._depths = {each.electrode: Depth(each) for each in levels if each.drop > each.release}

    def audit(self, now: float, in_call: bool) -> None:
        """For a call, and the claim that may follow it."""
        if self._depths and now - self._audited_at >= _AUDIT_SECONDS:
            self._audited_at = now
            for each in self.levels():
                if (depth := self._depths.get(each.electrode)) is None:
                    continue
                if depth.casts_doubt(each, in_call):
                    self._out.append(Gap((each.pad,), now - _DOUBTED_SECONDS, now))
                if (at := depth.late_lift(each)) is not None:
                    self._out.append(Edge(each.pad, False, at - _HOVER_SLACK, _HOVER_SLACK))

    def do_chores(self, now: float) -> None:
        """For when no call is being timed."""
        if stuck := [e for e in self._health.newly_stuck(now) if e not in self._unusable]:
            self._out.append(Suspect(self._names(stuck), "stuck", self.address))
        if self._health.noisy:
            self._health.forgive(now)
            self._review_pads()
        rests = {e: depth.rest for e, depth in self._depths.items() if depth.rest}
        if self.chip and (rests or now - self._tuned_at >= _TUNING_SECONDS):
            self._tuned_at = now
            try:
                self._tuning = self.chip.tuning().resting_at(rests)
            except OSError as error:
                self._stumble(error)
                return
            if rests:
                for depth in self._depths.values():
                    depth.rest = None
                self.set_up()

    def _bracket(self, read_by: float, awake_at: float) -> tuple[float, float]:
        """When the status changed, and to within how much."""
        irq = self.irq
        irq.wired = irq.fell_at >= self.read_at
        fell_at = min(irq.fell_at, read_by)
        # A stalled process hears of the line late, and a failed read may have cleared it.
        if irq.wired and fell_at - awake_at <= _TRUSTED_SPAN and self._failing_since is None:
            return fell_at, 0.0
        span = read_by - self.read_at
        slack = (span + self.meter.period) / 2 if span > _TRUSTED_SPAN else 0.0
        return read_by - span / 2, slack

    def _report(self, changed: int, status: int, at: float, slack: float) -> None:
        self._status ^= changed
        self.moved_at = at
        for electrode, pad in self._pads.items():
            if changed >> electrode & 1:
                down = bool(status >> electrode & 1)
                self._health.changed(electrode, down, at)
                if electrode not in self._unusable:
                    period, depth = self.meter.period, self._depths.get(electrode)
                    share = depth.share if depth else USUAL_SHARE
                    delay = landing_delay(period) if down else lift_delay(period, share)
                    self._out.append(Edge(pad, down, at - delay, slack))
                    if depth:
                        depth.lifted_at = None if down else at - delay
        if self._health.noisy:
            self._review_pads()

    def _review_pads(self) -> None:
        causes: dict[int, Outage] = dict.fromkeys(self._health.noisy, "noisy")
        self._set_unusable(causes | dict.fromkeys(self._dead, "dead"))

    def _set_unusable(self, unusable: dict[int, Outage]) -> None:
        before, self._unusable = self._unusable, unusable
        fresh = {e: cause for e, cause in unusable.items() if before.get(e) != cause}
        for cause in sorted(set(fresh.values())):
            electrodes = [e for e in fresh if fresh[e] == cause]
            self._out.append(PadsOut(self._names(electrodes), cause, self.address))
        if back := [e for e in before if e not in unusable]:
            self._out.append(PadsBack(self._names(back)))
            resting = self._names(e for e in back if self._status >> e & 1)
            self._out.extend(Edge(pad, True, self._clock.now()) for pad in resting)

    def _stumble(self, error: OSError) -> None:
        now = self._clock.now()
        self.unsettled = True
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
        self.retry_at = now + (_RETRY_ABSENT_SECONDS if cause == "absent" else _RETRY_SECONDS)
        if was_running or not self._unusable:
            self._health = PadHealth()
            self._set_unusable(dict.fromkeys(self._pads, cause))
        if was_running:
            self._failures.append(now)
            if len(self._failures) == _FAILURES and now - self._failures[0] < _FAILURES_SECONDS:
                self._failures.clear()
                self._out.append(Suspect(self.pads, "unstable", self.address))

    def _names(self, electrodes: Iterable[int]) -> tuple[str, ...]:
        return tuple(sorted(self._pads[electrode] for electrode in electrodes))

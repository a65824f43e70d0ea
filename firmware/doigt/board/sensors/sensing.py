"""The sensing loop: it polls the sensors at the pace that play needs, and does nothing else.

On a Pi it is a process of its own (`process`).
"""

from collections.abc import Callable, Collection, Sequence
from math import inf
from threading import Event

from doigt.board.hardware import Hardware
from doigt.board.sensors.buttons import open_buttons
from doigt.board.sensors.levels import Levels
from doigt.board.sensors.mpr121.chips import open_chips
from doigt.board.sensors.source import Pace, Source
from doigt.board.wiring import Sensor, Wiring
from doigt.referee.gestures import CLAIM_SECONDS, DOUBLE_TAP_SECONDS
from doigt.referee.pads import ALL_PADS, Pad
from doigt.referee.signals import Edge, Frames, PadsOut, Signal, Watched
from doigt.referee.timing import BOUNCE_MS

_IDLE_AFTER_SECONDS = 4.0
_CLAIMING_SECONDS = CLAIM_SECONDS + DOUBLE_TAP_SECONDS
_CHATTER_SECONDS = BOUNCE_MS / 1000  # a bounce on the count is followed to its end
_FRAMES_SECONDS = 0.25
_EARLY_SECONDS = 0.002  # waking costs more than reading, so between calls one waking serves all
# How often the table is told how far the pads have been watched.
_REPORT_AT_THE_COUNT, _REPORT_IN_A_CLAIM, _REPORT_OTHERWISE, _REPORT_IDLE = 0.004, 0.1, 0.25, 1.0

_Opener = Callable[[Hardware, Wiring, Callable[[], None]], tuple[Sequence[Source], list[Signal]]]
_OPENERS: dict[Sensor, _Opener] = {"mpr121": open_chips, "buttons": open_buttons}


class Sensing:
    def __init__(self, hardware: Hardware, wiring: Wiring) -> None:
        """Raises DeviceError if there is no sensor to play with."""
        self._clock = hardware.clock
        self._flag = Event()
        self._woken = False
        self._span = (-inf, -inf)
        self._seated: Collection[Pad] = ()
        self._seats_changed = False
        self._levels = Levels()
        self._levels_wanted = False
        self._watched = self._reported_at = self._frames_at = self._plan_ends = -inf
        sources, signals = _OPENERS[wiring.sensor](hardware, wiring, self._flag.set)
        self.sources = [*sources]
        self._signals: list[Signal | Frames] = [*signals]
        self._moved_at = dict.fromkeys(self.sources, self._clock.now())
        self._in_play = self.sources
        wired = {pad for source in self.sources for pad in source.pads}
        if unwired := tuple(pad for pad in ALL_PADS if pad not in wired):
            self._signals.append(PadsOut(unwired, "absent", ""))

    def wait(self, until: float) -> list[Signal | Frames]:
        self._plan_ends = -inf
        while True:
            next_turn = self._turn()
            if self._signals or self._woken or self._clock.now() >= until:
                self._woken = False
                signals, self._signals = self._signals, []
                return signals
            self._clock.wait(self._flag, next_turn if next_turn < until else until)

    def wake(self) -> None:
        self._woken = True
        self._flag.set()

    def watch(self, since: float, until: float) -> None:
        self._span, self._frames_at = (since, until), -inf
        self._flag.set()

    def seat(self, pads: Collection[Pad]) -> None:
        self._seated, self._seats_changed = pads, True
        self._flag.set()

    def recalibrate(self) -> None:
        for source in self.sources:
            source.reset()
        self._flag.set()

    def levels(self) -> Levels:
        """Gives the latest, and asks for new ones unless a call is under way. For any thread."""
        self._levels_wanted = True
        return self._levels

    def close(self) -> None:
        for source in self.sources:
            source.close()

    def _turn(self) -> float:
        """Polls the sources that are due, and says when to come back."""
        now = self._clock.now()
        if self._flag.is_set():
            self._flag.clear()
            self._plan(now)
        elif now >= self._plan_ends:
            self._plan(now)
        soon = now if self._timing else now + _EARLY_SECONDS
        for source, pace in self._paces:
            if source.due(pace) <= soon and (told := source.poll(pace)):
                self._signals += told
                if any(isinstance(signal, Edge) for signal in told):
                    self._moved_at[source] = now
        if self._frames_at + _FRAMES_SECONDS <= now:
            self._send_frames(now)
        if now - self._reported_at >= self._report_interval:
            self._report_watched(now)
        if self._levels_wanted and not self._timing:
            self._levels_wanted, self._plan_ends = False, -inf
            levels = (level for source in self.sources for level in source.levels())
            self._levels = Levels(now, tuple(levels))
        since = self._span[0]
        next_turn = since if now < since < now + _REPORT_IDLE else now + _REPORT_IDLE
        for source, pace in self._paces:
            if (due := source.due(pace)) < next_turn:
                next_turn = due
        return next_turn

    def _plan(self, now: float) -> None:
        """Chooses each source's pace and how often to report, until `_plan_ends` or any news."""
        if self._seats_changed:
            self._take_seats()
        since, until = self._span
        claims_end = until + _CLAIMING_SECONDS
        # Fast reads end when the frames reach `until`, so that a stall cannot cut them short.
        self._timing = since <= now and self._watched < until + _CHATTER_SECONDS
        changes = [since, until, claims_end]
        self._paces: list[tuple[Source, Pace]] = []
        for source in self.sources:
            idle_from = max(until, self._levels.at, self._moved_at[source]) + _IDLE_AFTER_SECONDS
            changes.append(idle_from)
            in_play = source in self._in_play
            pace: Pace = "timing" if self._timing else "playing" if now < idle_from else "idle"
            self._paces.append((source, pace if in_play else "idle"))
            # Restarting one chip blocks the others' reads, so it waits until the call is over.
            # A chip in play that fails before `since` stops the call, and need not wait.
            source.hold(claims_end if since <= now or not in_play else -inf)
        self._plan_ends = min((at for at in changes if at > now), default=inf)

        if self._timing and now >= until:
            self._report_interval = _REPORT_AT_THE_COUNT
        elif until <= now < claims_end:
            self._report_interval = _REPORT_IN_A_CLAIM
        elif all(pace == "idle" for _source, pace in self._paces):
            self._report_interval = _REPORT_IDLE
        else:
            self._report_interval = _REPORT_OTHERWISE

    def _take_seats(self) -> None:
        self._seats_changed = False
        seated = self._seated
        for source in self.sources:
            source.seat(seated)
        in_play = [source for source in self.sources if set(source.pads).intersection(seated)]
        self._in_play = in_play or self.sources

    def _report_watched(self, now: float) -> None:
        self._reported_at = now
        watched = min(now, *(source.settled() for source in self._in_play))
        if watched > self._watched:
            if self._timing and self._watched < self._span[1] <= watched:
                self._send_frames(now)  # the curves go with the count
            self._watched = watched
            self._signals.append(Watched(watched))

    def _send_frames(self, now: float) -> None:
        keep = now < self._span[1] + _CLAIMING_SECONDS
        self._frames_at = now if keep else inf
        self._signals += filter(None, [source.frames(keep) for source in self.sources])

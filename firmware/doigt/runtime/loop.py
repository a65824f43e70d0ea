"""One loop for the Pi, the laptop and the tests: only its sensor and its clock differ."""

import logging
from collections import deque
from collections.abc import Callable
from math import inf
from operator import methodcaller

from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge, Frames, Signal
from doigt.referee.timing import COMMITTED_MS
from doigt.runtime.alerts import Alert, StandingAlerts
from doigt.runtime.failures import is_bug, part_failed
from doigt.runtime.ports import Keeper, Output, OutputCall, Sensor, close_quietly
from doigt.table import events
from doigt.table.events import Event
from doigt.table.flow import Moment
from doigt.table.inputs import Input, Request
from doigt.table.machine import Table
from doigt.table.view import Phase

_LONGEST_TURN = 0.5  # seconds
_LONGEST_ARMED = 86_400.0  # in effect for ever: the next `watch` replaces it
_WATCH_FROM = COMMITTED_MS / 1000 - 0.05  # from the beat: just before the earliest lift that counts


class PlayLoop:
    def __init__(
        self,
        table: Table,
        sensor: Sensor,
        now: Callable[[], float],
        keeper: Keeper | None = None,
        bots_use_pads: bool = True,
    ) -> None:
        """At a real board bots post their own edges, and a hand on their pads is ignored."""
        self.table = table
        self.now = now
        self.keeper = keeper
        self.view = table.view()
        self.running = True
        self.strict = False  # for tests: a bug in an output is raised, not played round
        self._sensor = sensor
        self._bots_use_pads = bots_use_pads
        self._kept = table.match
        self._seats = table.seats
        self._alerts = StandingAlerts()
        self._standing: tuple[Alert, ...] = ()
        self._inbox: deque[Input] = deque()
        self._joining: deque[Output] = deque()
        self._outputs: dict[Output, float | None] = {}  # with when each is next due

    def post(self, message: Input) -> None:
        """May be called from any thread."""
        self._inbox.append(message)
        self._sensor.wake()

    def attach(self, output: Output) -> None:
        """May be called from any thread. The output's first event is a `Changed`."""
        self._joining.append(output)
        self._sensor.wake()

    def failed(self, part: str, error: Exception, key: str | None = None) -> None:
        """May be called from any thread. Its arguments are those of `part_failed`."""
        self.post(part_failed(part, error, key))
        if self.strict and is_bug(error):
            raise error

    def stop(self) -> None:
        self.running = False
        self._sensor.wake()

    def run(self, until: float = inf, done: Callable[[], bool] = lambda: False) -> None:
        while self.running and not done() and self.now() < until:
            self.turn(until)

    def turn(self, until: float = inf) -> None:
        """Waits for the next thing to happen, and deals with it."""
        self._admit()
        dues = [due for due in (self.table.due(), *self._outputs.values()) if due is not None]
        patience = 0 if self._inbox else _LONGEST_TURN
        for signal in self._sensor.wait(min(until, self.now() + patience, *dues)):
            if isinstance(signal, Frames):
                self._call(methodcaller("levels", signal), *self._outputs)
            elif self._bots_use_pads or not self._on_bot_seat(signal):
                self._publish(self.table.handle(signal, self.now()))
        # Outputs first: after a stall, bots and pages may hold moves that the count must include.
        self._serve_due()
        # Only what is there now: a flood of inputs must not starve the sensor.
        for _ in range(len(self._inbox)):
            self._publish(self.table.handle(self._inbox.popleft(), self.now()))
        self._publish(self.table.advance(self.now()))
        self._serve_due()

    def _serve_due(self) -> None:
        for output, due in list(self._outputs.items()):
            if due is not None and due <= self.now():
                self._serve(output)

    def announce(self, *happened: Event) -> None:
        """For events that do not come from the table."""
        self._publish([Moment(happened, self.table.view(), self.table.match)])

    def _publish(self, moments: list[Moment]) -> None:
        for happened, view, match in moments:
            self._admit()
            if match is not self._kept:
                self._kept = match
                if self.keeper is not None:
                    self.keeper.keep(match)
            self.view = view
            self._pass_on(happened)

    def _pass_on(self, happened: tuple[Event, ...]) -> None:
        seats = tuple(seat.seat for seat in self.view.seats if self.view.begun)
        if seats != self._seats:
            self._seats = seats
            self._sensor.seat([pad for seat in seats for pad in pads_of(seat)])
        if (standing := self._alerts.update(happened, self.view, self.now())) != self._standing:
            self._standing = standing
            self._call(methodcaller("standing", standing), *self._outputs)
        for event in happened:
            if not isinstance(event, events.Changed):
                logging.getLogger(__name__).debug("%s", event)
            self._direct_sensor(event)
        for output in list(self._outputs):
            self._serve(output, *happened)
        if self.view.phase is Phase.OFF:
            self.running = False

    def _direct_sensor(self, event: Event) -> None:
        """Has the sensor read fast from when a call could be made until the count."""
        match event:
            case events.CountIn():
                self._sensor.watch(event.beat + _WATCH_FROM, event.count_at)
            case events.Armed():
                self._sensor.watch(event.at, event.at + _LONGEST_ARMED)
            case events.Beat() if self.view.timing.start == "caller":
                self._sensor.watch(event.at + _WATCH_FROM, event.at + self.view.timing.ends / 1000)
            case events.Stopped():
                self._sensor.watch(self.now(), self.now())
            case events.Requested(Request.RECALIBRATE):
                self._sensor.recalibrate()

    def close(self) -> None:
        for output in [*self._outputs, *self._joining]:
            close_quietly(output)
        self._outputs.clear()
        self._joining.clear()
        self._sensor.close()

    def _admit(self) -> None:
        while self._joining:
            output = self._joining.popleft()
            missed = () if output in self._outputs else self._standing
            self._serve(output, events.Changed(), missed=missed)

    def _on_bot_seat(self, signal: Signal) -> bool:
        return isinstance(signal, Edge) and any(
            seat.bot and seat.seat == seat_of(signal.pad) for seat in self.view.seats
        )

    def _serve(self, output: Output, *happened: Event, missed: tuple[Alert, ...] = ()) -> None:
        def serve(output: Output) -> None:
            if missed:
                output.standing(missed)
            for event in (*happened, *missed):
                output.handle(event, self.view)
            self._outputs[output] = output.tick(self.now())

        self._call(serve, output)

    def _call(self, call: OutputCall, *outputs: Output) -> None:
        """An output that raises is closed and dropped, and the game goes on."""
        for output in outputs:
            try:
                call(output)
            except Exception as error:
                self._outputs.pop(output, None)
                close_quietly(output)
                self.failed(output.name, error)

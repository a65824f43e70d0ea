"""Shares the pages' touches between the two threads, and passes them on to the table in order."""

import time
from collections.abc import Callable
from threading import Lock

from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.timing import HOLD_MS, Timing
from doigt.runtime.ports import Post
from doigt.table import events
from doigt.table.events import Event
from doigt.table.inputs import Input
from doigt.table.view import View
from doigt.web import messages
from doigt.web.client import Client
from doigt.web.touches import Touches

_ROLL_CALL_SECONDS = 0.02  # before the count: the last moment to say that a page has gone quiet


class PageFingers:
    def __init__(
        self, post: Post, simulated: bool, now: Callable[[], float] = time.monotonic
    ) -> None:
        """Beside a real board, a page has only the pads of its own seat."""
        self._post = post
        self._simulated = simulated
        self._now = now
        self._touches = Touches()
        self._lock = Lock()
        self._bots_pads: set[Pad] = set()
        self._roll_call_at: float | None = None

    # In the play loop.

    def follow(self, event: Event, view: View) -> None:
        self._bots_pads = {pad for seat in view.seats if seat.bot for pad in pads_of(seat.seat)}
        self._tell(lambda now: self._touches.take_away(self._bots_pads, now))
        match event:
            case events.CountIn() | events.Armed():
                with self._lock:
                    self._touches.arm(by_the_caller=isinstance(event, events.Armed))
            case events.Beat():
                self._strike(event.at, view.timing)
            case events.Count() if view.last:  # the instant may have been dated anew
                self._strike(event.beat, view.last.timing)
                self._tell(self._touches.roll_call)
                self._disarm()
            case events.Stopped():
                self._disarm()

    def _strike(self, instant: float, timing: Timing) -> None:
        count_at = instant + timing.ends / 1000
        self._roll_call_at = count_at - _ROLL_CALL_SECONDS
        with self._lock:
            self._touches.strike(instant, count_at - HOLD_MS / 1000)

    def _disarm(self) -> None:
        self._roll_call_at = None
        with self._lock:
            self._touches.disarm()

    def tick(self, now: float) -> float | None:
        if self._roll_call_at is not None and self._roll_call_at <= now:
            self._roll_call_at = None
            self._tell(self._touches.roll_call)
        return self._roll_call_at

    def played_from_elsewhere(self) -> set[Pad]:
        """The pads whose own levels say nothing about the call."""
        with self._lock:
            return self._touches.held().union(() if self._simulated else self._bots_pads)

    # In the server's thread.

    def connect(self, client: Client) -> None:
        with self._lock:
            self._touches.connect(client, client.far)

    def disconnect(self, client: Client) -> None:
        self._tell(lambda now: self._touches.disconnect(client, now))

    def take(self, client: Client, message: messages.AboutFingers) -> None:
        match message:
            case messages.Touch(pad=pad):
                own = self._simulated or seat_of(pad) == client.seat
                allowed = own and pad not in self._bots_pads
                self._tell(lambda now: self._touches.move(client, message, now, allowed))
            case messages.Alive():
                with self._lock:
                    self._touches.vouch(client, message, self._now())
            case messages.Cancel():
                self._tell(lambda now: self._touches.release(client, now))

    def _tell(self, change: Callable[[float], list[Input]]) -> None:
        with self._lock:
            for message in change(self._now()):
                self._post(message)

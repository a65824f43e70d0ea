"""What plugs into the play loop."""

import logging
from collections.abc import Callable, Collection, Sequence
from operator import methodcaller
from typing import Protocol

from doigt.referee.pads import Pad
from doigt.referee.signals import Frames, Signal
from doigt.runtime.alerts import Alert
from doigt.table.events import Event
from doigt.table.inputs import Input
from doigt.table.match import Match
from doigt.table.view import View

Post = Callable[[Input], None]  # may be called from any thread


class Sensor(Protocol):
    def wait(self, until: float) -> Sequence[Signal | Frames]:
        """Returns as soon as there are signals, at `wake`, or at this time."""

    def wake(self) -> None:
        """May be called from any thread."""

    def watch(self, since: float, until: float) -> None:
        """Edges in this span are to be dated as finely as can be.

        A sensor that has levels sends them as `Frames`, from now until a claim could be over.
        """

    def seat(self, pads: Collection[Pad]) -> None:
        """The pads of those who are playing; none in the lobby."""

    def recalibrate(self) -> None: ...

    def close(self) -> None: ...


class Keeper(Protocol):
    def keep(self, match: Match | None) -> None:
        """Called when the game has changed, before the change is announced. Must not raise."""


class Output:
    """Shows the game, or plays in it. One that raises is dropped, and the players are told once.

    Its methods run in the play loop and must not block; `Threaded` wraps one that does.
    """

    name = "output"  # for that message; marked with N_()

    def handle(self, event: Event, view: View) -> None:
        """Each event comes with the view of its own moment, which several may share."""

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        """The warnings that still hold, oldest first, whenever they change. At first, none.

        An output that joins late also gets each through `handle`. So only an output whose own
        clients can connect later, such as the page, needs this.
        """

    def levels(self, frames: Frames) -> None:
        """The sensor's levels round a call. They give fingers away: show none before the count."""

    def tick(self, now: float) -> float | None:
        """Does what is due, and says when to be called again, if ever. Also follows each event."""
        return None

    def close(self) -> None:
        pass


OutputCall = Callable[[Output], float | None]


class Wrapper(Output):
    """Forwards every call to another output, while it has one."""

    output: Output | None = None

    def forward(self, call: OutputCall) -> float | None:
        return call(self.output) if self.output else None

    def handle(self, event: Event, view: View) -> None:
        self.forward(methodcaller("handle", event, view))

    def standing(self, alerts: tuple[Alert, ...]) -> None:
        self.forward(methodcaller("standing", alerts))

    def levels(self, frames: Frames) -> None:
        self.forward(methodcaller("levels", frames))

    def tick(self, now: float) -> float | None:
        return self.forward(methodcaller("tick", now))

    def close(self) -> None:
        output, self.output = self.output, None
        if output:
            close_quietly(output)


def soonest(*dues: float | None) -> float | None:
    return min((due for due in dues if due is not None), default=None)


def close_quietly(output: Output) -> None:
    try:
        output.close()
    except Exception:  # a broken part cannot be expected to close cleanly
        logging.getLogger(__name__).warning("%s did not close", output.name, exc_info=True)

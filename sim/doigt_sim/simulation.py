"""The whole device on a virtual clock, with hands to play it."""

from collections.abc import Iterable
from typing import TypeVar

from doigt.app.boards import board_on
from doigt.app.flags import PlayFlags
from doigt.app.session import Session
from doigt.board.wiring import Wiring
from doigt.referee.pads import Pad
from doigt.runtime.ports import Keeper, Output
from doigt.table.events import Event
from doigt.table.inputs import Input
from doigt.table.options import Options
from doigt.table.view import View
from doigt_sim.rig import Rig

E = TypeVar("E", bound=Event)

_TAP_SECONDS = 0.12


class _Recorder(Output):
    def __init__(self) -> None:
        self.events: list[Event] = []

    def handle(self, event: Event, view: View) -> None:
        self.events.append(event)


class Simulation:
    def __init__(
        self,
        options: Options | None = None,
        *,
        rig: Rig | None = None,
        wiring: Wiring | None = None,
        seed: int = 0,
        outputs: Iterable[Output] = (),
        keeper: Keeper | None = None,
    ) -> None:
        """`wiring` is what the firmware is told, which by default is how the rig is built."""
        self.rig = rig or Rig(seed=seed)
        self.clock = self.rig.clock
        board = board_on(self.rig, wiring or self.rig.wiring)
        self.session = Session(board, options or Options(), PlayFlags(seed=seed), real_time=False)
        self.sensing, self.loop = board.sensor, self.session.loop
        self.table, self.loop.keeper = self.loop.table, keeper
        self.loop.strict = True
        recorder = _Recorder()
        self.events = recorder.events
        self._seen = 0
        for output in (recorder, *outputs):
            self.loop.attach(output)
        self.loop.turn()

    @property
    def view(self) -> View:
        return self.table.view()

    def post(self, *messages: Input) -> None:
        for message in messages:
            self.loop.post(message)
        self.loop.turn()

    def run(self, seconds: float) -> None:
        self.loop.run(until=self.clock.now() + seconds)

    def next(self, *kinds: type[E], within: float = 30.0) -> E:
        """Runs until the next event of such a kind, after the one that it last returned."""
        deadline = self.clock.now() + within
        while True:
            while self._seen < len(self.events):
                self._seen += 1
                if isinstance(event := self.events[self._seen - 1], kinds):
                    return event
            if self.clock.now() >= deadline or not self.loop.running:
                names = " or ".join(kind.__name__ for kind in kinds)
                raise TimeoutError(f"no {names} in {within} s; the table is in {self.view.phase}")
            self.loop.turn(deadline)

    def skip_events(self) -> None:
        """`next` will look only at what happens from now on."""
        self._seen = len(self.events)

    def forget_events(self) -> None:
        self.events.clear()
        self._seen = 0

    def put(self, *pads: Pad, at: float | None = None) -> None:
        for pad in pads:
            self.rig.move(pad, True, at)

    def lift(self, *pads: Pad, at: float | None = None) -> None:
        for pad in pads:
            self.rig.move(pad, False, at)

    def tap(self, pad: Pad, times: int = 1) -> None:
        """Runs the table while it taps. A finger that rests there lifts first."""
        for down in [False] * self.rig.pads[pad].down + [True, False] * times:
            self.rig.move(pad, down)
            self.run(_TAP_SECONDS)

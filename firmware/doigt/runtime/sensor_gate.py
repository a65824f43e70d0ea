"""Keeps landings from the table while someone tests the pads, so that no game starts."""

from collections.abc import Callable, Sequence
from math import inf

from doigt.referee.pads import Pad
from doigt.referee.signals import Edge, Frames, PadsBack, PadsOut, Signal
from doigt.runtime.ports import Sensor
from doigt.table import stages
from doigt.table.view import Phase, View

_LEASE_SECONDS = 2.0


def game_under_way(view: View) -> bool:
    offers_stored_game = isinstance(view.stage, stages.Menu) and view.stage.seat is None
    return not offers_stored_game and view.phase not in (Phase.LOBBY, Phase.OVER)


class SensorGate:
    """A `Sensor`. While pads are tested, the table does not hear of the fingers that land."""

    def __init__(self, sensor: Sensor, now: Callable[[], float], view: Callable[[], View]) -> None:
        self.outages: dict[Pad, PadsOut] = {}  # only ever replaced: other threads read it
        self._sensor, self._now, self._view = sensor, now, view
        self.wake, self.watch, self.seat = sensor.wake, sensor.watch, sensor.seat
        self.recalibrate, self.close = sensor.recalibrate, sensor.close
        self._until = -inf
        self._unheard: set[Pad] = set()  # down, though the table has not been told

    @property
    def on(self) -> bool:
        """Whether landings are kept from the table. Never during a running game."""
        if self._now() >= self._until:
            return False
        view = self._view()
        return view.phase is Phase.PAUSED or not game_under_way(view)

    def renew(self) -> None:
        """Keeps it on for a few seconds, so it ends if the page disconnects. For any thread."""
        self._until = self._now() + _LEASE_SECONDS

    def wait(self, until: float) -> Sequence[Signal | Frames]:
        if self._unheard and not self.on:
            resting, self._unheard = sorted(self._unheard), set()
            return [Edge(pad, True, self._now()) for pad in resting]
        return [signal for signal in self._sensor.wait(until) if self._heard(signal)]

    def _heard(self, signal: Signal | Frames) -> bool:
        match signal:
            case Edge(pad, True) if self.on:
                self._unheard.add(pad)
                return False
            case Edge(pad, down) if pad in self._unheard:
                self._unheard.remove(pad)
                return down
            case PadsOut(pads):
                self._unheard.difference_update(pads)
                self.outages = self.outages | dict.fromkeys(pads, signal)
            case PadsBack(pads):
                self.outages = {pad: out for pad, out in self.outages.items() if pad not in pads}
        return True

"""The warnings that still hold, for whoever was not there when they were raised."""

from collections.abc import Sequence

from msgspec.structs import replace

from doigt.table.events import Count, Event, Notice, PadTrouble
from doigt.table.view import View

Alert = Notice | PadTrouble

_MOST_KEPT = 8
_LEAST_SECONDS = 60.0


class StandingAlerts:
    """A pad's warning lasts until it is mended. Others end at the first call after a minute."""

    def __init__(self) -> None:
        self._raised: list[tuple[Alert, float]] = []

    def update(self, happened: Sequence[Event], view: View, now: float) -> tuple[Alert, ...]:
        fresh = [event for event in happened if isinstance(event, Alert)]
        playing_on = any(isinstance(event, Count) for event in happened)
        earlier, self._raised = self._raised, []
        for alert, at in earlier:
            if isinstance(alert, PadTrouble) and alert.cause not in ("unstable", "no_irq"):
                unwell = view.down if alert.cause == "stuck" else view.out
                alert = replace(alert, pads=tuple(pad for pad in alert.pads if pad in unwell))
                over = not alert.pads
            else:
                over = playing_on and now - at > _LEAST_SECONDS
            if not over and alert not in fresh:
                self._raised.append((alert, at))
        self._raised = [*self._raised, *((alert, now) for alert in fresh)][-_MOST_KEPT:]
        return tuple(alert for alert, _at in self._raised)

"""What the sensing loop asks of a sensor: one touch chip, say, or a set of buttons."""

from collections.abc import Collection
from typing import Literal, Protocol

from doigt.board.sensors.levels import Level
from doigt.referee.pads import Pad
from doigt.referee.signals import Frames, Signal

# "idle": nothing has moved for a while. "playing": between calls.
# "timing": lifts are being dated, and nothing else may take time.
Pace = Literal["idle", "playing", "timing"]


class Source(Protocol):
    @property
    def pads(self) -> tuple[Pad, ...]: ...

    def due(self, pace: Pace) -> float:
        """When it next wants to be polled. It may also wake the loop, from any thread."""

    def poll(self, pace: Pace) -> list[Signal]:
        """Never raises: a failure is told as `PadsOut`, and its end as `PadsBack`."""

    def hold(self, until: float) -> None:
        """Until this time it does nothing slow, such as setting itself up, but for a `reset`."""

    def settled(self) -> float:
        """Every move before this time has been reported, or the next poll tells of a failure."""

    def seat(self, pads: Collection[Pad]) -> None:
        """The pads of those who are playing."""

    def reset(self) -> None:
        """At the next poll, takes the pads for bare."""

    def levels(self) -> list[Level]:
        """The latest, for a builder to look at."""

    def frames(self, keep: bool) -> Frames | None:
        """Those kept since the last time, if it has levels. `keep` says whether to go on."""

    def close(self) -> None: ...

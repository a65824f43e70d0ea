"""The players' fingers, of three kinds: `assumed`, `physical` and `recorded`."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from doigt.referee.pads import Pad
from doigt_sim.pads import Finger, Lead


class Hands(ABC):
    """All the fingers of one table."""

    adult_pf: float  # what a usual finger adds to its pad
    weights: dict[int, float]  # each seat's finger, as a share of that
    notice = 0.3  # seconds: a slow move must be asked for this far ahead
    noise: float  # of a bare pad, as a standard deviation in counts

    @abstractmethod
    def finger(self, pad: Pad) -> tuple[float, Finger]:
        """Makes this pad's finger, and gives the picofarads that its `share` is a share of."""

    @abstractmethod
    def move_seconds(self, pad: Pad, down: bool, since: float) -> float:
        """Twice the time that a move takes to get halfway. `since` is from the last move."""

    def lay(self, leads: Sequence[Lead]) -> None:
        """Prepares the leads of one chip."""
        for lead in leads:
            lead.usual_noise = self.noise

    def feint(self, pad: Pad, now: float, at: float) -> None:  # noqa: B027
        """A resting finger nearly lifts, if fingers of this kind do."""

    def count_in(self, now: float, ticks: Sequence[float], beat: float) -> None:  # noqa: B027
        """The players hear that a call is coming, which may change how they press."""

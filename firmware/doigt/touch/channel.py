"""One pad's load, as the last stage of the chain sees it, and how far it can be trusted."""

from math import hypot, inf

from doigt.touch import quantities as q
from doigt.touch.history import History, Loads, Slice, slice_of
from doigt.touch.model import ChipModel, Leak, PadModel


class Channel:
    def __init__(
        self, history: History, lead: int, column: int, model: PadModel, chip: ChipModel
    ) -> None:
        """`lead` is its place among the levels, and `column` among the loads."""
        self.history, self.lead, self.column = history, lead, column
        self.model, self.chip = model, chip
        self.sources: list[tuple[int, Leak]] = []  # the columns that leak into this one
        self.partner: Channel | None = None  # the seat's other pad
        self.landed_at = -inf  # of the finger that is there now
        self.burst_until = -inf  # of noise

    @property
    def usual_depth(self) -> float:
        """Of this pad's fingers, unless they were far fainter than the table's. 0 if unknown."""
        return max(self.model.depth, self.chip.expected / 2)

    def partner_landed(self, since: float = -inf) -> bool:
        """Whether the seat's other pad has a finger, which came after this time."""
        return self.partner is not None and self.partner.landed_at > since

    def hover(self, depth: float) -> float:
        """The most that a lifted finger of this depth gives, which is never a usual finger."""
        return min(self.chip.hover * depth, q.WHOLE * (self.usual_depth or inf))

    def times(self, since: float) -> list[float]:
        return self.history.times[self.history.index(since) :]

    def levels(self, since: float) -> list[float]:
        return [row[self.lead] for row in self.history.levels[self.history.index(since) :]]

    def loads(self, since: float, until: float = inf) -> list[float]:
        column = self.column
        return [row[column] for row in self.history.between(since, until)]

    def mean(self, since: float, until: float = inf) -> float:
        loads = self.loads(since, until)
        return sum(loads) / len(loads)

    def latest(self, seconds: float) -> Slice:
        column = self.column
        return slice_of([row[column] for row in self.history.latest(seconds)])

    def spreads(self, slices: int) -> list[float]:
        """In each of so many slices of time, up to now."""
        ends = (self.history.times[-1] - number * q.SLICE for number in range(slices))
        return [slice_of(self.loads(end - q.SLICE, end)).spread for end in ends]

    def smoothed(self) -> float:
        """The latest load, averaged for as long as this pad's finger needs."""
        column, smoothing = self.column, self.model.smoothing
        if not smoothing:
            return self.history.loads[-1][column]
        rows = self.history.latest(smoothing)
        return sum([row[column] for row in rows]) / len(rows)

    def leak_error(self, loads: Loads = ()) -> float:
        """The standard error of the leaks from these loads, by default those of the last frame."""
        loads = loads or self.history.loads[-1]
        return hypot(*[leak.error * loads[i] for i, leak in self.sources])

    def partner_load(self, loads: Loads) -> float:
        return loads[self.partner.column] if self.partner else 0.0

    def other_hand(self, loads: Loads = ()) -> float:
        """The most that the hand on the seat's other pad adds here, through the air."""
        load = self.partner_load(loads or self.history.loads[-1])
        return max(0.0, min(q.OTHER_HAND * load, q.NEAR_HAND))

    def crosstalk(self, loads: Loads = ()) -> float:
        """The most that other fingers add here, beyond the leaks that were taken off."""
        return max(q.LEAK_SIGMAS * self.leak_error(loads), self.other_hand(loads))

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

    @property
    def usual_depth(self) -> float:
        """Of this pad's fingers. 0 if there were none, or only far fainter than the table's."""
        depth = self.model.depth
        return depth if depth > self.chip.expected / 3 else 0.0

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

    def smoothed(self) -> float:
        """The latest load, averaged for as long as this pad's finger needs."""
        column, rows = self.column, self.history.latest(self.model.smoothing)
        return sum([row[column] for row in rows]) / len(rows)

    def leak_error(self, before: Loads | None = None) -> float:
        """The standard error of the leaks taken off the load, or off its change since `before`."""
        now = self.history.present
        if before is None:
            return hypot(*[leak.error * now[i] for i, leak in self.sources])
        return hypot(*[leak.error * (now[i] - before[i]) for i, leak in self.sources])

    def other_hand(self, before: Loads | None = None) -> float:
        """The most that the hand on the seat's other pad adds here, or has added since `before`."""
        if self.partner is None:
            return 0.0
        column = self.partner.column
        load = self.history.present[column]
        if before:
            load -= min([row[column] for row in (before, *self.history.slices)])
        if load <= 0:
            return 0.0
        return q.OTHER_HAND * min(
            load, 2 * max(self.partner.model.depth, self.chip.expected) or inf
        )

"""Whether a finger is on one pad. It is `Up`, waiting for a rise, or `Down`, waiting for a fall.

A state's `step` takes frames, but only those outside its `band`, which keeps a quiet frame cheap.
Its `slice` takes each tenth of a second, from which all that is slow is learnt.
"""

from math import inf
from typing import NamedTuple

from doigt.touch import quantities as q
from doigt.touch.contact import Contact
from doigt.touch.dating import Date
from doigt.touch.down import Down
from doigt.touch.history import Channel
from doigt.touch.model import TableModel
from doigt.touch.up import Up


class Move(NamedTuple):
    down: bool
    at: float
    slack: float
    doubtful: bool


class Finger:
    def __init__(self, channel: Channel, table: TableModel) -> None:
        self.channel, self.model, self.table = channel, channel.model, table
        self.partner: Finger | None = None  # on the seat's other pad
        self.moves: list[Move] = []  # still to be passed on
        self.moved_at = -inf
        self.unclear_floors: list[float] = []  # where the last falls ended, if they were not sure
        self.state: Up | Down = Up(self)

    @property
    def contact(self) -> Contact | None:
        return self.state.contact

    @property
    def usual_depth(self) -> float:
        """Of this pad's fingers. 0 if there were none, or only far fainter than the table's."""
        depth = self.model.depth
        return depth if depth > self.table.expected / 3 else 0.0

    @property
    def other_hand(self) -> float:
        """The most that the hand on the seat's other pad may add to this one."""
        if self.partner is None:
            return 0.0
        deepest = 2 * max(self.partner.model.depth, self.table.expected) or inf
        return q.OTHER_HAND * min(self.partner.channel.recent(q.HUM), deepest)

    def smoothed(self, load: float) -> float:
        smoothing = self.model.smoothing
        return self.channel.recent(smoothing) if smoothing else load

    def land(self, date: Date, load: float) -> None:
        self.tell(True, date)
        self.state = Down(self, Contact(self.moved_at, load))

    def lift(self, date: Date, depth: float, floor: float, doubtful: bool, telling: bool) -> None:
        """If it is `telling`, what this lift leaves is learnt as what lifts leave here."""
        self.tell(False, date, doubtful)
        self.model.expected = min(depth, 2 * self.model.depth or inf)
        self.state = Up(self, floor, depth if telling else 0.0)

    def clear(self, now: float) -> None:
        """Forgets any finger, but not what fingers are like here."""
        self.moved_at = max(self.moved_at, now)
        self.state = Up(self)

    def finish(self, now: float) -> None:
        """There will be no more frames."""
        if isinstance(self.state, Down):
            self.state.finish(now)

    def tell(self, down: bool, date: Date, doubtful: bool = False) -> None:
        self.moved_at = max(self.moved_at, date.at)
        self.moves.append(Move(down, self.moved_at, date.slack, doubtful))

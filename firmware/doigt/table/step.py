"""What every phase of play has: it is told of fingers, inputs and time, and gives its view."""

from enum import Enum, auto
from functools import cached_property
from math import inf

from doigt.referee.gestures import Knocks
from doigt.referee.signals import Edge
from doigt.table.events import Awaited, Stopped
from doigt.table.inputs import Command, Input
from doigt.table.stages import Phase, Stage
from doigt.table.state import State
from doigt.table.view import SECRET, View
from doigt.table.viewing import view_of


class Done(Enum):
    """The phase is over, and the state of the game decides which comes next."""

    DONE = auto()


DONE = Done.DONE


class Step:
    """One stay in a phase. Its methods answer with what comes next, or None to stay."""

    idle = True  # between calls: the menu can be called up, and the table can fall asleep
    patience = 5.0  # seconds of silence before the first reminder
    stopped: Stopped | None = None  # announced if the step ends with its call unfinished

    def __init__(self, state: State) -> None:
        self.state = state
        self.since = state.now

    @cached_property
    def phase(self) -> Phase:
        return self.stage().phase

    @property
    def committed(self) -> bool:
        """The call has been made, so commands wait for its verdict."""
        return False

    @property
    def count_at(self) -> float:
        """When the call that has been made is counted."""
        return -inf

    @property
    def interruptible(self) -> bool:
        """A call is armed, but may still be stopped."""
        return self.phase in SECRET and not self.committed

    def finger(self, edge: Edge) -> "Next":
        """A finger has landed or lifted. Bounces never come here."""
        return None

    def knocked(self, seat: int, knocks: Knocks) -> "Next":
        """A run of knocks has ended. If the step has no use for it, it may be an objection."""
        return None

    def awaited(self) -> Awaited | None:
        """What to tell people who have been waiting."""
        return None

    def told(self, message: Input) -> "Next":
        """Any input but an edge, before the table itself looks at it."""
        return None

    def due(self) -> float | None:
        """When `time_up` is to be called."""
        return None

    def time_up(self) -> "Next":
        return DONE

    def stage(self) -> Stage:
        raise NotImplementedError

    def view(self) -> View:
        return view_of(self.state, self.stage())


Next = Step | Command | Done | None

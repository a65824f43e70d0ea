"""The window round the instant of a call, in milliseconds from it."""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

BOUNCE_MS = 30  # a shorter loss of contact is no lift
SHORTEST_TOUCH_MS = 25  # a shorter touch is electrical noise
COMMITTED_MS = -600  # a lift before this only stops the count-in
HOLD_MS = 200  # from the close of the window to the count
COUNT_IN_BEATS = 3

StartMode = Literal["beat", "caller"]  # what gives the instant: a count-in, or whoever calls

_WIDER_MS = {"beat": 150, "caller": 250}  # for a seat that is given more time


class _Window(NamedTuple):
    opens: int
    closes: int
    reaction: int  # added with no count-in: to react takes longer than to move on a known beat


_WINDOWS = {
    "family": _Window(-300, 250, reaction=150),
    "strict": _Window(-200, 150, reaction=130),
    "expert": _Window(-150, 80, reaction=100),
}


class Timing(Struct, frozen=True):
    name: str
    opens: int
    closes: int
    tempo: int = 600
    wide: tuple[int, ...] = ()  # the seats that have a wider window
    start: StartMode = "beat"

    @property
    def ends(self) -> int:
        """When the count is shown."""
        return self.closes + HOLD_MS + (_WIDER_MS[self.start] if self.wide else 0)

    def of(self, seat: int) -> "Timing":
        """This seat's own window."""
        more = _WIDER_MS[self.start] if seat in self.wide else 0
        opens = max(self.opens - more, COMMITTED_MS)
        return replace(self, opens=opens, closes=self.closes + more, wide=())

    def started_by(self, start: StartMode) -> "Timing":
        """The window of the same name, for that way of playing."""
        if start == self.start:
            return self
        if start == "beat":
            return replace(TIMINGS.get(self.name, DEFAULT_TIMING), tempo=self.tempo, wide=self.wide)
        closes = self.closes + _WINDOWS.get(self.name, _WINDOWS["family"]).reaction
        return replace(self, opens=COMMITTED_MS, closes=closes, start=start)

    def ticks(self, beat: float) -> tuple[float, ...]:
        """The times of the count-in, in seconds."""
        return tuple(beat - ahead * self.tempo / 1000 for ahead in range(COUNT_IN_BEATS, 0, -1))


TIMINGS = {name: Timing(name, window.opens, window.closes) for name, window in _WINDOWS.items()}
DEFAULT_TIMING = TIMINGS["family"]


def ms_between(start: float, end: float) -> int:
    """Whole milliseconds, so that what is judged is exactly what is shown and stored."""
    return round((end - start) * 1000)

"""What has been learnt of one chip's pads and of the fingers on them.

Every value starts wide, and either fades or is a median of the latest few, so that no single event
leaves a lasting mark. A stored trace begins with a copy.
"""

from statistics import median_low

from msgspec import Struct

from doigt.referee.pads import Pad
from doigt.touch import quantities as q

FADING: float = 0.5 ** (q.SLICE / q.DEPTH_HALF_LIFE)  # at each slice
TABLE_FADING: float = 0.5 ** (q.SLICE / q.TABLE_HALF_LIFE)

_KEPT_FORGETTING = 0.004  # at each lift


class Leak(Struct):
    """The share of a neighbour's load that shows on a pad."""

    share: float
    error: float = q.LEAK_ERROR  # a standard deviation
    measured: bool = False


class PadModel(Struct):
    bare: float = 0.0  # the level with no finger, in counts
    highest: float = 0.0  # the highest that `bare` has lately been
    noise: float = 0.0  # the standard deviation of a frame's load
    depths: list[float] = []  # of the last few fingers
    expected: float = 0.0  # the depth of the next finger, which fades while none comes
    roughness: float | None = None  # of the last finger: its tremor, hum and noise over its load
    tremor: float | None = None  # the same without the noise
    leaks: dict[Pad, Leak] = {}

    @property
    def faintest(self) -> float:
        """The least change of load that means anything."""
        return max(q.FAINTEST, q.NOISE_SIGMAS * self.noise)

    @property
    def depth(self) -> float:
        """Of the usual finger here, or 0 if there has been none."""
        return median_low(self.depths) if self.depths else 0.0

    @property
    def smoothing(self) -> float:
        """The time over which the load has to be averaged."""
        return 0.0 if self.roughness is not None and self.roughness < q.CLEAN else q.HUM


class TableModel(Struct):
    pads: dict[Pad, PadModel] = {}
    remainders: list[float] = []  # what the last lifts left, as shares of their fingers' depths
    left: float = q.LEFT_AT_FIRST  # the most that a lift leaves, as a share of the depth
    kept: float = q.KEPT_AT_FIRST  # the least that a resting finger keeps of what it just had
    depths: list[float] = []  # of the last fingers, on any pad
    expected: float = 0.0  # the depth of a finger on any pad, which fades while none comes
    lives: list[float] = []

    def learn_depth(self, pad: PadModel, depth: float) -> None:
        pad.depths = [*pad.depths, depth][-q.FINGERS_REMEMBERED :]
        self.depths = [*self.depths, depth][-q.LIFTS_REMEMBERED :]
        self.expected = median_low(self.depths) if len(self.depths) > 1 else 0.0

    def learn_life(self, life: float) -> None:
        self.lives = [*self.lives, life][-q.LIFTS_REMEMBERED :]

    def learn_lift(self, remainder: float) -> None:
        self.remainders = seen = [*self.remainders, max(0.0, remainder)][-q.LIFTS_REMEMBERED :]
        most = q.LEFT_AT_LEAST + q.LEFT_SPREAD * sorted(seen)[int(0.8 * (len(seen) - 0.5))]
        # A few lifts understate what many may leave.
        widened = most * (1 + 1 / (len(seen) + 1))
        self.left = min(q.LEFT_AT_MOST, max(widened, q.LEFT_AT_FIRST / (1 + (len(seen) / 8) ** 2)))
        self.kept += _KEPT_FORGETTING * (q.KEPT_AT_FIRST - self.kept)

    def learn_ease(self, kept: float) -> None:
        """A finger fell to this share, and a second fall has shown that it had not lifted."""
        self.kept = max(q.KEPT_AT_LEAST, min(self.kept, kept))

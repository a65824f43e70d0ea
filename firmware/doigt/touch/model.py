"""What has been learnt of one chip's pads and of the fingers on them.

Every value starts wide, and either fades or is taken from the latest few, so that no single event
leaves a lasting mark. A stored trace begins with a copy.
"""

from statistics import median_low
from typing import Annotated, Literal

from msgspec import Meta, Struct, msgpack

from doigt.referee.pads import Pad
from doigt.touch import quantities as q

FADING: float = 0.5 ** (q.SLICE / q.PAD_HALF_LIFE)  # at each slice
SLOW_FADING: float = 0.5 ** (q.SLICE / q.TABLE_HALF_LIFE)


class Leak(Struct):
    """The share of a neighbour's load that shows on a pad."""

    share: float
    error: float = q.LEAK_ERROR  # a standard deviation
    measured: bool = False


class PadModel(Struct):
    bare: float = 0.0  # the level with no finger, in counts
    # Unsure: it may have been taken under a finger. Covered: it was, and the finger is there.
    bare_is: Literal["known", "unsure", "covered"] = "known"
    bare_error: float = 0.0  # the load by which it may be out, until the pad is next seen bare
    noise: float = 0.0  # the standard deviation of a bare frame's load
    faintest: float = q.FAINTEST  # the least change of load that means anything
    depths: list[float] = []  # of the last few fingers
    depth: float = 0.0  # their median
    expected: float = 0.0  # the depth of the next finger, which fades while none comes
    resting: float = 0.0  # the depth of the finger that is there now
    remainder: float = 0.0  # what is still there of the load that the last lift left
    left_behind: float = 0.0  # the same, of the last lift that lasted
    roughness: float = q.ROUGHNESS_AT_FIRST  # a finger's tremor, hum and noise, over its load
    tremor: float | None = None  # the same without the noise
    leaks: dict[Pad, Leak] = {}

    @property
    def smoothing(self) -> float:
        """The time over which the load has to be averaged."""
        if self.roughness < q.SMOOTH:
            return 0.0
        return q.HUM if self.roughness < q.ROUGH else 3 * q.HUM

    def learn_depth(self, depth: float) -> None:
        self.depths = [*self.depths, depth][-q.FINGERS_REMEMBERED :]
        self.depth = median_low(self.depths)

    def learn_noise(self, noise: float) -> None:
        self.noise, self.faintest = noise, max(q.FAINTEST, q.NOISE_SIGMAS * noise)

    def noise_under(self, load: float) -> float:
        """A count of noise is a larger load when a finger has lowered the level."""
        return max(self.noise, q.ONE_COUNT / 2) * (1 + load) ** 2


class ChipModel(Struct):
    pads: dict[Pad, PadModel] = {}
    depths: list[float] = []  # of the last fingers, on any pad
    expected: float = 0.0  # their median, which fades while no finger comes
    remainders: list[float] = []  # what the last lifts left, as shares of their fingers' depths
    left: float = 0.0  # the most that they show a lift to leave
    hover: float = q.HOVER  # the same, or what is assumed while they are few
    eases: list[Annotated[float, Meta(gt=0)]] = []  # what the last deep ones kept, as such shares
    lifts: int = 0  # so far
    hidden: float = 0.0  # the most load that something may have added to a bare level
    wanders: list[float] = []  # how far the last fingers' loads moved at rest, over their noise

    @property
    def newness(self) -> float:
        """How much the assumptions about lifts still count: 1 at first, and soon next to none."""
        return 1 / (1 + (len(self.remainders) / q.LIFTS_TO_LEARN) ** 3)

    def packed(self) -> bytes:
        return msgpack.encode(self)

    @classmethod
    def unpacked(cls, packed: bytes) -> "ChipModel":
        """Raises ValueError."""
        return msgpack.decode(packed, type=cls)

    def learn_depth(self, depth: float) -> None:
        self.depths = [*self.depths, depth][-q.LIFTS_REMEMBERED :]
        if len(self.depths) > 1:
            self.expected = median_low(self.depths)

    def learn_wander(self, wander: float) -> None:
        self.wanders = [*self.wanders, wander][-q.LIFTS_REMEMBERED :]

    def learn_lift(self, remainder: float) -> None:
        self.remainders = seen = [*self.remainders, max(0.0, remainder)][-q.LIFTS_REMEMBERED :]
        # Not the highest, which may have been eases. A few understate what many may leave.
        high = sorted(seen)[int(0.75 * len(seen))] + q.LEFT_ERROR
        most = high * (1.3 + q.LIFTS_TO_LEARN / len(seen))
        self.left = min(most, max(high, q.HOVER), q.TAP_LEAVES)
        self.hover = max(self.left, q.HOVER * self.newness)
        self.lifts += 1
        if self.lifts % q.LIFTS_TO_FORGET == 0:
            del self.eases[:1]

    def learn_ease(self, kept: float) -> None:
        self.eases = [*self.eases, kept][-q.EASES_REMEMBERED :]

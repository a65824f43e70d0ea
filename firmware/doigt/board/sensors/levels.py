"""What each electrode reads, for a builder to look at."""

from msgspec import Struct


class Level(Struct, frozen=True):
    """In the chip's counts. A finger lowers `level`; the thresholds are drops below `baseline`.

    Those are the marks that `touch` goes by at this moment, and not the chip's.
    """

    pad: str
    address: int
    electrode: int
    level: int
    baseline: int
    touch: int
    release: int
    touched: bool

    @property
    def drop(self) -> int:
        return self.baseline - self.level


class Levels(Struct, frozen=True, tag=True):
    at: float = 0.0
    pads: tuple[Level, ...] = ()

"""One finger's stay on a pad: how deep and how steadily it rests."""

from collections import deque
from math import inf

from doigt.touch.history import HUM_SECONDS, share_of

SETTLED_SECONDS = 1.5  # a shorter contact may never have pressed fully

_KEPT_SLICES = 24
_LOW_RANK = 0.2  # so that one feint does not lower the mark
_FIRST_ROUGHNESS = 0.1
_CLEAN = 0.025  # a finger this steady is followed frame by frame
_ROUGH = 0.2


def is_blurred(roughness: float | None) -> bool:
    """Such a finger has to be averaged for so long that a quick move may not show."""
    return roughness is not None and roughness > _ROUGH


def is_clean(roughness: float | None) -> bool:
    return roughness is not None and roughness < _CLEAN


def smoothing_for(roughness: float | None) -> float:
    """The seconds over which such a finger's load has to be averaged."""
    if roughness is None:
        return HUM_SECONDS
    return 0.0 if is_clean(roughness) else HUM_SECONDS * (3 if is_blurred(roughness) else 1)


class Contact:
    def __init__(self, since: float, load: float, roughness: float | None) -> None:
        self.landed_at = since
        self.since = since  # or since it last came back from a dip
        self.low = self.recent = self.peak = load
        self.young = True  # too new for slices to tell its depth
        # Tremor, hum and noise, as a share of the load.
        self.roughness = _FIRST_ROUGHNESS if roughness is None else roughness
        self._measured = roughness is not None
        self._slices: deque[float] = deque(maxlen=_KEPT_SLICES)

    @property
    def deepest(self) -> float:
        """That a frame is likely to be."""
        return (1.1 + 1.5 * self.roughness) * self.peak

    @property
    def ruffled_above(self) -> float:
        """A burst of noise, or a jolt, shows first as a load that this finger never gives."""
        return inf if self.young else (1.2 + 3 * self.roughness) * self.peak

    def ruffle(self) -> None:
        self.roughness = min(self.roughness + 0.03, 0.4)

    def press(self, load: float) -> None:
        """While it is young."""
        self.low = self.recent = self.peak = max(self.peak, load / (1 + self.roughness))

    def rest(self, load: float, spread: float) -> None:
        """Takes a slice."""
        slices = self._slices
        if slices and share_of(load, self.peak) > 2.6:
            slices.clear()  # what went before was only a hand coming near
            self.press(load)
        roughness = min(spread / load, 1.0) if load > 0 else 1.0
        self.roughness += (roughness - self.roughness) * (0.2 if self._measured else 1)
        self._measured = True
        self.young = not slices
        if slices:
            # Not this slice, in which a lift may have begun.
            ranked = sorted(slices)
            self.recent, self.peak = slices[-1], max(ranked[-1], load)
            self.low = ranked[int(_LOW_RANK * len(ranked))]
        slices.append(load)

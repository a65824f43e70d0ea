"""One finger's stay on a pad: how deep it rests, and how steadily."""

from collections import deque
from math import sqrt
from statistics import median, median_low

from doigt.touch import quantities as q
from doigt.touch.history import Slice
from doigt.touch.model import FADING, PadModel, TableModel
from doigt.touch.noise import noise_under

_SLICES = 5  # their median ignores a brush against metal
_STIRRING = 1.7  # times the noise


class Contact:
    def __init__(self, landed_at: float, load: float) -> None:
        self.landed_at = landed_at
        self.since = landed_at  # or since it last fell or came back
        self.depth = self.recent = load
        self.tapping = True  # it has not yet rested for longer than a tap
        self.rested = 0  # slices
        self.tremor: float | None = None  # with its hum, as a share of its load
        self.eased = False
        self.eased_to = (
            1.0  # the deepest fall that was unlike a lift, as a share of the load before
        )
        self._stirred = 0
        self._slices: deque[Slice] = deque(maxlen=_SLICES)

    @property
    def life(self) -> float:
        """The share of its time in which the load moved by more than noise. A thing has none."""
        return self._stirred / max(1, self.rested)

    def has_stayed_under(self, load: float) -> bool:
        return len(self._slices) == _SLICES and max(self._slices).mean < load

    def press(self, load: float) -> None:
        """Takes a frame, while it is tapping."""
        self.depth = self.recent = max(self.recent, load)

    def begin_again(self, since: float, load: float) -> None:
        self.since, self.recent = since, load
        self._slices.clear()

    def rest(self, latest: Slice, pad: PadModel) -> None:
        slices, noise = self._slices, noise_under(latest.mean, max(pad.noise, q.QUIETEST / 2))
        if slices:
            self.recent = slices[-1].mean  # not the latest, in which a lift may have begun
            moved = max(latest.spread, abs(latest.mean - slices[0].mean))
            self._stirred += moved > _STIRRING * noise
            self.rested += 1
        slices.append(latest)
        level = max(median_low(slices).mean, q.FAINTEST)
        self.depth = max(level, 0 if self.tapping else FADING * self.depth)
        self.tapping = False
        if len(slices) > _SLICES / 2:
            spread = median([each.spread for each in slices])
            pad.roughness = spread / level
            self.tremor = sqrt(max(0, spread**2 - noise**2)) / level

    def teach(self, table: TableModel, pad: PadModel) -> None:
        """It has ended in a sure lift, so it was a finger all along."""
        table.learn_depth(pad, self.depth)
        table.learn_ease(self.eased_to)
        if self.rested > _SLICES:
            table.learn_life(self.life)
        if self.tremor is not None:
            pad.tremor = self.tremor

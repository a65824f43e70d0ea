"""One finger's stay on a pad: how deep it rests, and how steadily."""

from collections import deque
from math import inf, sqrt

from doigt.touch import quantities as q
from doigt.touch.history import Slice
from doigt.touch.model import FADING, PadModel

_SLICES = 5  # their median ignores a brush against metal
_ABOVE_NOISE = 1.7


class Contact:
    def __init__(self, landed_at: float, load: float) -> None:
        self.landed_at = landed_at
        self.since = landed_at  # or since it last fell or came back
        self.depth = self.recent = load
        self._first_depth = 0.0  # at which it first came to rest
        self.tapping = True  # it has not yet rested for longer than a tap
        self.tremor: float | None = None  # with its hum, as a share of its load
        self.rested = 0  # slices
        self.range = inf, -inf  # the least and the most load at which it has rested
        self._moved = 0  # those in which the load moved by more than noise
        self._slices: deque[Slice] = deque(maxlen=_SLICES)

    @property
    def restlessness(self) -> float:
        """The share of its time in which the load moved. An object on the pad has none."""
        return self._moved / max(1, self.rested)

    def whole_finger(self, usual_depth: float) -> float:
        """A load that may be a finger by itself. On a new table, only this one can tell."""
        return q.WHOLE * (usual_depth or self._first_depth) or inf

    def press(self, load: float) -> None:
        """Takes a frame, while it is tapping."""
        self.depth = self.recent = max(self.recent, load)

    def begin_again(self, since: float, load: float) -> None:
        self.since, self.recent = since, load
        self._slices.clear()

    def rest(self, latest: Slice, pad: PadModel) -> None:
        """Takes a slice."""
        slices, noise = self._slices, pad.noise_under(latest.mean)
        if slices:
            self.recent = slices[-1].mean  # not the latest, in which a lift may have begun
            moved = max(latest.spread, abs(latest.mean - slices[0].mean))
            self._moved += moved > _ABOVE_NOISE * noise
            self.rested += 1
        slices.append(latest)
        middle = (len(slices) - 1) // 2
        load = max(sorted(slices)[middle].mean, q.FAINTEST)
        pad.resting = self.depth = max(load, pad.resting if self.tapping else FADING * self.depth)
        self.tapping = False
        if len(slices) == _SLICES:
            self._first_depth = self._first_depth or load
            self.range = min(self.range[0], load), max(self.range[1], load)
            spread = sorted([each.spread for each in slices])[middle]
            # Slow frames miss part of the hum, so a high roughness only fades.
            rough = FADING * pad.roughness if pad.roughness > q.ROUGH and pad.tremor else 0.0
            pad.roughness = max(spread / load, rough)
            self.tremor = sqrt(max(0, spread**2 - noise**2)) / load

"""One finger's stay on a pad: how deep it rests, and how steadily."""

from collections import deque
from math import inf, sqrt
from statistics import median_low

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.history import Slice
from doigt.touch.model import FADING

_SLICES = 5  # their median ignores a brush against metal, or the slice in which a fall began
_OBJECT_SLICES = round(q.OBJECT / q.SLICE)
_LIKE_NOISE = 1.5  # noise alone seldom wanders so far


class Contact:
    def __init__(self, channel: Channel, floor: float, load: float) -> None:
        self._channel, self._model = channel, channel.model
        self.floor = floor  # the load before it landed
        self.came_at = channel.landed_at  # or when it last came back from a dip
        # Since when it has been steady. A trace may begin under a finger that was resting.
        self.since = -inf if self._model.resting else self.came_at
        self.depth = self.recent = load  # its peak, which fades, and its latest load
        self.first_depth = 0.0  # when it came to rest
        self.mark = q.WHOLE * load  # a load under this is a fall
        self.eased_to = inf  # where its last fall ended
        self._least_kept = inf  # by any ease, as a share of the load before
        self.tapping = True  # it has not yet rested for longer than a tap
        self._slices: deque[Slice] = deque(maxlen=_SLICES)
        self._tremors: deque[float] = deque(maxlen=20)  # of each slice, as shares of the load
        self._wanders: deque[float] = deque(maxlen=_OBJECT_SLICES)  # in standard deviations

    @property
    def tremor(self) -> float:
        """With its hum, as a share of its load. A low rank, since pressing spreads a slice too."""
        tremors = sorted(self._tremors) or [self._model.tremor or 0.0]
        return tremors[len(tremors) // 4]

    @property
    def is_an_object(self) -> bool:
        """Whether it has long been as still as noise, and stiller than this table's fingers."""
        fingers = self._channel.chip.wanders
        if len(self._wanders) < _OBJECT_SLICES or len(fingers) < q.FINGERS_REMEMBERED:
            return False
        most = sorted(self._wanders)[-_SLICES]  # a neighbour's move may show through a leak
        trembles = self.tremor * self.depth > self._model.noise_under(self.depth)
        return not trembles and most < min(_LIKE_NOISE, sorted(fingers)[len(fingers) // 10])

    def press(self, load: float) -> None:
        """Takes a frame, while it is tapping."""
        if load > self.recent:
            self.depth = max(self.depth, load)
            self.recent, self.mark = load, q.WHOLE * load

    def begin_again(self, since: float, load: float) -> None:
        self.since, self.recent, self.mark = since, load, q.WHOLE * load

    def kept(self, floor: float, before: float) -> None:
        """Notes an ease, unless it was a tap, or so deep that it may have been a lift after all."""
        if floor > self._channel.chip.hover * self.depth and not self.tapping:
            self._least_kept = min(self._least_kept, floor / before)

    def slice(self, now: float, latest: Slice, falling: bool) -> None:
        if now - self._channel.landed_at < q.TAP and self.since > -inf:
            return
        slices = self._slices
        slices.append(latest)
        load = max(sorted(slices)[(len(slices) - 1) // 2].mean, q.FAINTEST)
        if len(slices) == _SLICES:
            self._wanders.append(abs(latest.mean - slices[0].mean) / self._model.noise_under(load))
            if not falling:
                self._measure_the_tremor(load)
        if now - self.since > (q.TAP if self.tapping else 2 * q.SLICE) and not falling:
            self._rest(load)

    def learn(self) -> None:
        """Its lift shows that it was a finger, and that any fall before was an ease."""
        pad, chip = self._model, self._channel.chip
        pad.learn_depth(self.depth)
        if not pad.resting:  # or else the table has learnt it already
            chip.learn_depth(self.depth)
        if self._tremors:
            chip.learn_wander(median_low(self._wanders))
            pad.tremor = median_low(self._tremors)
        if self._least_kept < q.NO_LIFT:
            chip.learn_ease(self._least_kept)

    def _rest(self, load: float) -> None:
        channel, pad = self._channel, self._model
        if not pad.resting:
            channel.chip.learn_depth(load)
            pad.depth = pad.depth or load  # until a lift shows that it was a finger
        pad.resting = self.depth = max(load, pad.resting if self.tapping else FADING * self.depth)
        self.recent = channel.history.means[-2][channel.column]  # a lift may have begun in the last
        self.first_depth, self.tapping = self.first_depth or load, False
        # A fall is a quick loss of load, or any that ends where a lift might.
        self.mark = max(q.WHOLE * self.recent, channel.hover(self.depth)) + channel.leak_error() / 2

    def _measure_the_tremor(self, load: float) -> None:
        pad, slices = self._model, self._slices
        noise = pad.noise_under(load)
        spread = sorted([each.spread for each in slices])[_SLICES // 2]
        # Slow frames miss part of the hum, so a high roughness only fades.
        rough = FADING * pad.roughness if pad.roughness > q.ROUGH and pad.tremor else 0.0
        pad.roughness = max(spread / load, rough)
        self._tremors.append(sqrt(max(0, spread**2 - noise**2)) / load)

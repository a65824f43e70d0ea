"""One finger's stay on a pad: how deep it rests, and how steadily."""

from collections import deque
from math import inf, sqrt

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.history import Slice
from doigt.touch.model import FADING

_SLICES = 5  # their median ignores a brush against metal
_ABOVE_NOISE = 1.7


class Contact:
    def __init__(self, channel: Channel, landed_at: float, load: float) -> None:
        self._channel, self._model = channel, channel.model
        self.landed_at = landed_at
        # Or since it last fell or came back. A trace may begin under a finger that was resting.
        self.since = -inf if self._model.resting else landed_at
        self.depth = self.recent = load  # its peak, which fades, and its latest load
        self.mark = q.WHOLE * load  # a load under this is a fall
        self.least = inf  # the lowest load that it has kept for a while
        self.tapping = True  # it has not yet rested for longer than a tap
        self.rested = 0  # slices
        self.still_for = 0.0  # seconds
        self._moved = 0  # those in which the load moved by more than noise
        self._slices: deque[Slice] = deque(maxlen=_SLICES)
        self._still_at = load

    @property
    def restlessness(self) -> float:
        """The share of its time in which the load moved. An object on the pad has none."""
        return self._moved / max(1, self.rested)

    def press(self, load: float) -> None:
        """Takes a frame, while it is tapping."""
        if load > self.recent:
            self.depth, self.recent, self.mark = load, load, q.WHOLE * load

    def begin_again(self, since: float, load: float) -> None:
        self.since, self.recent, self.mark = since, load, q.WHOLE * load
        self._slices.clear()

    def rest(self, latest: Slice) -> None:
        """Takes a slice."""
        channel, pad, slices = self._channel, self._model, self._slices
        noise, leaks = pad.noise_under(latest.mean), channel.leak_error()
        if slices:
            self.recent = slices[-1].mean  # not the latest, in which a lift may have begun
            moved = max(latest.spread, abs(latest.mean - slices[0].mean)) > _ABOVE_NOISE * noise
            self._moved += moved
            self.rested += 1
        slices.append(latest)
        middle = (len(slices) - 1) // 2
        load = max(sorted(slices)[middle].mean, q.FAINTEST)
        if not pad.resting:
            channel.chip.learn_depth(pad, load)
        pad.resting = self.depth = max(load, pad.resting if self.tapping else FADING * self.depth)
        self.tapping = False
        # A fall is a quick loss of load, or any that ends where a lift might.
        hover = min(channel.chip.left * self.depth, q.WHOLE * (channel.usual_depth or inf))
        self.mark = max(q.WHOLE * self.recent, hover) + leaks / 2
        if len(slices) == _SLICES:
            self.least = min(self.least, load)
            spreads = sorted([each.spread for each in slices])
            # Slow frames miss part of the hum, so a high roughness only fades.
            rough = FADING * pad.roughness if pad.roughness > q.ROUGH and pad.tremor else 0.0
            pad.roughness = max(spreads[middle] / load, rough)
            pad.tremor = sqrt(max(0, spreads[1] ** 2 - noise**2)) / load
            if max(spreads[middle], 1.5 * abs(load - self._still_at)) < _ABOVE_NOISE * noise:
                self.still_for += q.SLICE
            else:
                self.still_for, self._still_at = 0.0, load

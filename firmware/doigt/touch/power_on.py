"""A pad whose bare level may have been taken under a finger, as it is after a power cut.

That finger adds no load, so only its tremor and wander give it away.
"""

from collections import deque
from statistics import median

from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.history import Slice
from doigt.touch.noise import jitter

# In slices. A wandering pressure keeps still for a moment as it turns, but not for so long.
_TO_TELL, _SURELY_STILL = 8, 20
LIFT_SLICES = 3  # it takes so many to see that such a finger has lifted


class Restlessness:
    def __init__(self, channel: Channel) -> None:
        self._channel, self._model = channel, channel.model
        self._means: deque[float] = deque(maxlen=_SURELY_STILL)
        self._spreads: deque[float] = deque(maxlen=_TO_TELL)

    def add(self, latest: Slice) -> None:
        self._means.append(latest.mean)
        self._spreads.append(latest.spread)

    def shift(self, load: float) -> None:
        self._means = deque([mean - load for mean in self._means], _SURELY_STILL)

    def forget(self) -> None:
        self._means.clear()

    def has_a_finger(self, now: float) -> bool | None:
        """None until that is clear."""
        means = list(self._means)[-_TO_TELL:]
        if len(means) < _TO_TELL:
            return None
        channel, still = self._channel, self._still_within(now)
        # Tremor spreads the frames of a slice. Noise does too, but also makes them jump about.
        noise = max(1.2 * jitter(channel, now - 5 * q.SLICE), 2 * self._model.noise)
        if median(self._spreads) > noise + q.LEAK_SIGMAS * channel.leak_error() + q.FAINTEST / 4:
            return True
        if _range(means) < still:
            return False
        # One step is no wander.
        wanders = min(_range(means[-3:]), _range(means[-6:-3]), _range(means) / 2.5) > still / 2
        return wanders or None

    def has_lifted(self, now: float) -> bool:
        means, model = list(self._means), self._model
        if len(before := means[:-LIFT_SLICES]) < 2:
            return False
        calm = self._spreads[-1] < max(median(self._spreads) / 3, 2 * model.noise)
        fell = means[-1] < min(before) - max(model.faintest, 4 * _range(before) / len(means))
        still = len(means) == _SURELY_STILL and _range(means) < self._still_within(now)
        return calm and (fell or still)

    def _still_within(self, now: float) -> float:
        """How far the slices of a bare pad may differ."""
        channel = self._channel
        leaks = q.LEAK_SIGMAS * max(map(channel.leak_error, channel.history.slices))
        return self._model.faintest / 2 + jitter(channel, now - 5 * q.SLICE) + leaks


def _range(values: list[float]) -> float:
    return max(values) - min(values)

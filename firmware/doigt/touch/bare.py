"""Keeps one pad's bare level true, from power-on and through drift, jumps and objects put down."""

from collections import deque
from statistics import median

from doigt.touch import quantities as q
from doigt.touch.dating import Date
from doigt.touch.finger import Finger
from doigt.touch.history import Slice
from doigt.touch.model import SLOW_FADING
from doigt.touch.noise import jitter

# In slices. A wandering pressure keeps still for a moment as it turns, but not for so long.
_TO_TELL, _SURELY_STILL = 8, 20


class BareLevel:
    def __init__(self, finger: Finger) -> None:
        self._finger, self._channel, self._model = finger, finger.channel, finger.channel.model
        self.jumped = 0.0  # by so much load, of which the neighbours have yet to be told
        # The latest slices, while the bare level is not trusted.
        self._means: deque[float] = deque(maxlen=_SURELY_STILL)
        self._spreads: deque[float] = deque(maxlen=_TO_TELL)

    @property
    def proven(self) -> bool:
        """A finger has landed on it."""
        contact, model = self._finger.contact, self._model
        depth = max(model.depth, contact.depth if contact else 0.0)
        return model.trusted and depth > 2 * model.faintest

    def slice(self, now: float, latest: Slice, leaked: float) -> None:
        """`leaked` is what was taken off this slice for the neighbours' fingers."""
        finger, model = self._finger, self._model
        model.highest = model.bare + SLOW_FADING * (model.highest - model.bare)
        if not model.trusted:
            self._means.append(latest.mean)
            self._spreads.append(latest.spread)
            (self._wait_for_the_lift if model.held else self._watch_for_a_finger)(now)
        if finger.left_behind:
            self.jump(now, finger.left_behind)
            finger.left_behind = 0.0
        elif self._holds_an_object():
            self.let_go(now)
            self.jump(now, latest.mean)
        elif not (model.held or finger.contact or finger.changing):
            self._follow(now - finger.moved_at, latest.mean, leaked)

    def shift(self, load: float) -> None:
        """Takes this load into the bare level."""
        model = self._model
        model.bare /= max(1 + load, q.SHORTED**2)
        model.highest = max(model.highest, model.bare)
        if self._means:
            self._means = deque([mean - load for mean in self._means], _SURELY_STILL)

    def jump(self, now: float, load: float) -> None:
        """The same, for a load so large that what was felt before it means nothing now."""
        self.shift(load)
        self.jumped += abs(load)
        self._model.held = False
        self.begin_again(now)

    def hold(self, now: float) -> None:
        """A finger is there, and the level without it is unknown until it lifts."""
        self._finger.clear(now)
        self._model.trusted, self._model.held = False, True

    def begin_again(self, now: float) -> None:
        self._means.clear()
        self._finger.clear(now)

    def let_go(self, at: float) -> None:
        """What was taken for a finger has gone, or never was one."""
        if self._model.held or self._finger.contact:
            self._finger.tell(False, Date(at), doubtful=True)
        self._model.held = False
        self._finger.clear(at)

    def _follow(self, bare_for: float, load: float, leaked: float) -> None:
        """No hand takes load away, so that is believed at once. More load may be a hand."""
        model, present = self._model, self._channel.history.slices[-1]
        # A neighbour whose bare level was taken under a finger can read less, and so leak less.
        missing = sum([max(0.0, -present[i]) for i, _leak in self._channel.sources])
        total = load + leaked + q.LEAK_AT_MOST * missing
        if bare_for < q.SLICE + q.HUM:
            return
        if total < -model.faintest / 2 and not (self.proven or self._channel.chip.expected):
            model.trusted = False
        if total < -model.noise:
            self.shift(total if total < -model.faintest else total / 3)
        elif bare_for > q.LINGER and load > leaked:
            self.shift(min(load, model.faintest) / 20)

    def _holds_an_object(self) -> bool:
        """Whether the load is what fingers leave behind, or is far stiller than any finger here."""
        contact, fingers = self._finger.contact, self._channel.chip.restlessness
        if contact is None or contact.still_for < 40 or len(fingers) < q.FINGERS_REMEMBERED:
            return False
        return median(fingers) > 2 / 3 and min(fingers) > 1 / 3

    def _stillness(self, now: float) -> float:
        """How far the slices of a bare pad may differ."""
        channel = self._channel
        leaks = q.LEAK_SIGMAS * max(map(channel.leak_error, channel.history.slices))
        return self._model.faintest / 2 + jitter(channel, now - 5 * q.SLICE) + leaks

    def _bare_spread(self, now: float) -> float:
        """Tremor spreads the frames of a slice beyond this. Noise would make them jump as well."""
        channel = self._channel
        noise = max(1.2 * jitter(channel, now - 5 * q.SLICE), 2 * self._model.noise)
        return noise + q.LEAK_SIGMAS * channel.leak_error() + q.FAINTEST / 4

    def _watch_for_a_finger(self, now: float) -> None:
        means = list(self._means)[-_TO_TELL:]
        if len(means) < _TO_TELL:
            return
        still, trembles = self._stillness(now), median(self._spreads) > self._bare_spread(now)
        # One step is no wander.
        wanders = min(_range(means[-3:]), _range(means[-6:-3]), _range(means) / 2.5) > still / 2
        if _range(means) < still and not trembles:
            self._model.trusted = True
            # A finger that hovers is still too, and then the true bare level is higher.
            self._model.highest = max(self._model.highest, self._model.bare * (1 + q.HOVER))
            self._means.clear()
        elif trembles or wanders:
            if not self._finger.contact:
                self._finger.tell(True, Date(now - _TO_TELL * q.SLICE))
            self.hold(now)

    def _wait_for_the_lift(self, now: float) -> None:
        """The finger's depth is unknown, so that lift is never sure."""
        means, spread = list(self._means), median(self._spreads)
        if len(before := means[:-3]) < 2:
            return
        calm = self._spreads[-1] < max(spread / 3, 2 * self._model.noise)
        fell = means[-1] < min(before) - max(self._model.faintest, 4 * _range(before) / len(means))
        still = len(means) == _SURELY_STILL and _range(means) < self._stillness(now)
        if calm and (fell or still):
            self.let_go(now - 2 * q.SLICE)
            self.jump(now, self._channel.latest(q.HUM).mean)


def _range(values: list[float]) -> float:
    return max(values) - min(values)

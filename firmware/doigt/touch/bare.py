"""Keeps one pad's bare level true, from power-on and through drift, jumps and things put down."""

from collections import deque
from statistics import median

from doigt.touch import quantities as q
from doigt.touch.dating import Date
from doigt.touch.finger import Finger
from doigt.touch.history import Slice
from doigt.touch.model import TABLE_FADING
from doigt.touch.noise import jitter

# In slices. A wandering pressure keeps still for a moment as it turns, but not for so long.
_TO_TELL, _SURELY_STILL = 8, 20
_A_THING_AFTER = 30


class BareLevel:
    def __init__(self, finger: Finger) -> None:
        self._finger, self._channel, self._model = finger, finger.channel, finger.model
        self.trusted = True  # if not, it may have been taken under a finger
        self.held = False  # it was: that finger is felt only by its restlessness
        self.jumped = 0.0  # by so much load, of which the neighbours have yet to be told
        self._means: deque[float] = deque(maxlen=_SURELY_STILL)
        self._spreads: deque[float] = deque(maxlen=_TO_TELL)

    @property
    def proven(self) -> bool:
        """A finger has landed on it."""
        contact = self._finger.contact
        depth = max(self._model.depth, contact.depth if contact else 0.0)
        return self.trusted and depth > 2 * self._model.faintest

    def slice(self, now: float, latest: Slice, leaked: float) -> None:
        finger, model = self._finger, self._model
        self._means.append(latest.mean)
        self._spreads.append(latest.spread)
        model.highest = model.bare + TABLE_FADING * (model.highest - model.bare)
        if self.held:
            self._wait_for_the_lift(now)
        elif not self.trusted:
            self._watch_for_a_finger(now)
        if self._holds_a_thing():
            self.let_go(now)
            self.jump(now, latest.mean)
        elif not (self.held or finger.contact or finger.state.changing):
            self._follow(now - finger.moved_at, latest.mean, leaked)

    def shift(self, load: float) -> None:
        """Takes this load into the bare level."""
        model = self._model
        model.bare /= max(1 + load, q.SHORTED**2)
        model.highest = max(model.highest, model.bare)
        self._means = deque([mean - load for mean in self._means], _SURELY_STILL)

    def jump(self, now: float, load: float) -> None:
        """The same, for a load so large that what was felt before it means nothing now."""
        self.shift(load)
        self.jumped += abs(load)
        self.held = False
        self.begin_again(now)

    def begin_again(self, now: float) -> None:
        self._means.clear()
        self._finger.unclear_floors.clear()
        self._finger.clear(now)

    def let_go(self, at: float) -> None:
        """What was taken for a finger has gone, or never was one."""
        if self.held or self._finger.contact:
            self._finger.tell(False, Date(at), doubtful=True)
        self.held = False
        self._finger.clear(at)

    def _follow(self, bare_for: float, load: float, leaked: float) -> None:
        """No hand takes load away, so that is believed at once. More load may be a hand."""
        model, least = self._model, load + leaked
        if bare_for < q.SLICE + q.HUM:
            return
        if least < -model.faintest / 2 and not self.proven:
            self.trusted = False
        if least < -model.noise:
            self.shift(least if least < -model.faintest else least / 3)
        elif bare_for > q.HOVER and load > leaked:
            self.shift(min(load, model.faintest) / 20)

    def _holds_a_thing(self) -> bool:
        """Whether the load is far stiller than any finger here, or is what fingers leave behind."""
        contact, lives = self._finger.contact, self._finger.table.lives
        floors = self._finger.unclear_floors
        if len(floors) == 2 and abs(floors[0] - floors[1]) < floors[1] / 10:
            return True
        if contact is None or contact.rested < _A_THING_AFTER or len(lives) < q.FINGERS_REMEMBERED:
            return False
        return min(lives) > 1 / 2 and contact.life < min(lives) / 3

    def _stillness(self, now: float) -> float:
        """How far the slices of a bare pad may differ."""
        channel = self._channel
        leaks = max(channel.leak_error_since(now - back * q.SLICE) for back in (1.5, 3, 5))
        return self._model.faintest / 2 + jitter(channel, now - 5 * q.SLICE) + leaks

    def _trembles(self, now: float) -> bool:
        """Tremor spreads the frames of a slice without making them jump, as noise would."""
        noise = jitter(self._channel, now - 5 * q.SLICE) + self._channel.leak_error()
        return median(self._spreads) > 1.2 * noise + q.FAINTEST / 4

    def _watch_for_a_finger(self, now: float) -> None:
        means = list(self._means)[-_TO_TELL:]
        if len(means) < _TO_TELL:
            return
        still = self._stillness(now)
        trembles = self._trembles(now)
        if _range(means) < still and not trembles:
            self.trusted = True
        elif (
            trembles or min(_range(means[-3:]), _range(means[-6:-3])) > still / 2
        ):  # and not one mere step
            if not self._finger.contact:
                self._finger.tell(True, Date(now - _TO_TELL * q.SLICE))
            self._finger.clear(now)
            self.held = True

    def _wait_for_the_lift(self, now: float) -> None:
        """Its depth is unknown, so that lift is never sure."""
        means = list(self._means)
        if len(before := means[:-3]) < 2:
            return
        margin = max(self._model.faintest, 4 * _range(before) / len(means))
        still = (
            len(means) == _SURELY_STILL
            and _range(means) < self._stillness(now)
            and not self._trembles(now)
        )
        if still or means[-1] < min(before) - margin:
            self.let_go(now - 2 * q.SLICE)
            self.jump(now, self._channel.recent(q.HUM))


def _range(values: list[float]) -> float:
    return max(values) - min(values)

"""Keeps one pad's bare level true, from power-on and through drift, jumps and objects put down."""

from statistics import median

from doigt.touch import quantities as q
from doigt.touch.dating import Date
from doigt.touch.finger import Finger
from doigt.touch.history import Slice
from doigt.touch.power_on import has_a_finger, has_lifted


class BareLevel:
    def __init__(self, finger: Finger) -> None:
        self._finger, self._channel = finger, finger.channel
        self._model, self._chip = finger.channel.model, finger.channel.chip
        self._slices = 0  # since the bare level last changed

    @property
    def proven(self) -> bool:
        """A finger has landed on it."""
        contact, model = self._finger.contact, self._model
        depth = max(model.depth, contact.depth if contact else 0.0)
        return model.bare_is == "known" and depth > 2 * model.faintest

    def slice(self, now: float, latest: Slice, leaked: float) -> None:
        """`leaked` is what was taken off this slice for the neighbours' fingers."""
        finger, model = self._finger, self._model
        self._slices += 1
        if model.bare_is != "known":
            self._look_for_a_finger(now)
        elif finger.contact is None:
            self._follow(now - finger.moved_at, latest.mean, leaked)
        elif finger.contact.still_for > q.OBJECT and self._fingers_are_restless():
            self.let_go(now)
            self.jump(now, latest.mean)

    def shift(self, load: float) -> None:
        """Takes this load into the bare level."""
        self._model.bare /= max(1 + load, q.SHORTED**2)
        self._slices = 0

    def jump(self, now: float, load: float) -> None:
        """The same, for a load so large that what was felt before it means nothing now."""
        self.shift(load)
        self._chip.hidden = max(self._chip.hidden, load)
        self.begin_again(now)

    def cover(self, now: float) -> None:
        """A finger is there, and the level without it is unknown until it lifts."""
        self._finger.clear(now)
        self._model.bare_is, self._chip.hidden = "covered", q.DEEPEST

    def begin_again(self, now: float) -> None:
        self._slices, self._model.left_behind = 0, 0.0
        self._finger.clear(now)

    def let_go(self, at: float) -> None:
        """What was taken for a finger has gone, or never was one."""
        if self._model.bare_is == "covered" or self._finger.contact:
            self._finger.tell(False, Date(at), doubtful=True)
        if self._model.bare_is == "covered":
            self._model.bare_is = "unsure"
        self._finger.clear(at)

    def _follow(self, bare_for: float, load: float, leaked: float) -> None:
        """No hand takes load away, so that is believed at once. More load may be a hand."""
        model = self._model
        if load < -model.noise and bare_for > q.SLICE + q.HUM:
            total = load + max(leaked, q.NOISE_SIGMAS * self._channel.leak_error())
            if total < -model.faintest / 2 and not (self.proven or self._chip.expected):
                model.bare_is = "unsure"
            if total < -model.noise:
                self.shift(total if total < -model.faintest else total / 3)
        elif load > leaked and bare_for > q.LINGER and not self._finger.changing:
            self.shift(min(load, model.faintest) / 20)

    def _look_for_a_finger(self, now: float) -> None:
        channel, model = self._channel, self._model
        if model.bare_is == "covered":
            if has_lifted(channel, now, self._slices):
                self.let_go(now - 2 * q.SLICE)
                self.jump(now, channel.latest(q.HUM).mean)
                model.bare_is = "known"
        elif found := has_a_finger(channel, now, self._slices):
            if not self._finger.contact:
                self._finger.tell(True, Date(now - q.FLINCH))
            self.cover(now)
        elif found is False:
            # A finger that hovers is still too, and is then part of the bare level.
            model.bare_is, self._chip.hidden = "known", max(self._chip.hidden, q.HOVER)

    def _fingers_are_restless(self) -> bool:
        """Only then can an object on a pad be told from a finger, by its stillness."""
        fingers = self._chip.restlessness
        enough = len(fingers) >= q.FINGERS_REMEMBERED
        return enough and median(fingers) > 2 / 3 and min(fingers) > 1 / 3

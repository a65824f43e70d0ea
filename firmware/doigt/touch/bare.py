"""Keeps one pad's bare level true, from power-on and through drift, jumps and objects put down."""

from math import inf

from doigt.touch import quantities as q
from doigt.touch.dating import Date
from doigt.touch.finger import Finger
from doigt.touch.history import Slice
from doigt.touch.power_on import CALM, WATCH, has_a_finger, has_lifted, is_restless


class BareLevel:
    def __init__(self, finger: Finger) -> None:
        self._finger, self._channel = finger, finger.channel
        self._model, self._chip = finger.channel.model, finger.channel.chip
        self._began = -inf  # when the bare level was last taken afresh

    @property
    def proven(self) -> bool:
        """A finger has landed on it."""
        contact, model = self._finger.contact, self._model
        depth = max(model.depth, contact.depth if contact else 0.0)
        return depth > 2 * model.faintest

    def slice(self, now: float, latest: Slice, leaked: float) -> None:
        """`leaked` is what was taken off this slice for the neighbours' fingers."""
        finger, model = self._finger, self._model
        if model.bare_is != "known":
            if now - self._began > q.TAP:
                self._look_for_a_finger(now)
        elif finger.contact is None:
            self._follow(now, latest, leaked)
        elif finger.contact.is_an_object:
            self.let_go(now)
            self.jump(now, latest.mean)

    def shift(self, load: float) -> None:
        """Takes this load into the bare level."""
        self._model.bare /= max(1 + load, q.SHORTED**2)
        if load > self._model.faintest:
            self._chip.hidden = max(self._chip.hidden, load)

    def jump(self, now: float, load: float) -> None:
        """The same, for a load so large that what was felt before it means nothing now."""
        self.shift(load)
        self.begin_again(now)

    def doubt(self, since: float) -> None:
        """The bare level is unsure, until the pad has shown whether a finger is on it."""
        if self._model.bare_is == "known":
            self._model.bare_is = "unsure"
        self.begin_again(since)

    def begin_again(self, now: float) -> None:
        self._began = now + q.HUM  # the frames until then may have the old bare level
        self._model.left_behind = 0.0
        self._finger.clear(now)

    def let_go(self, at: float) -> None:
        """What was taken for a finger has gone, or never was one."""
        if self._model.bare_is == "covered" or self._finger.contact:
            self._finger.tell(False, Date(at), doubtful=True)
        if self._model.bare_is == "covered":
            self._model.bare_is = "unsure"
        self._finger.clear(at)

    def _follow(self, now: float, latest: Slice, leaked: float) -> None:
        """No hand takes load away, so that is believed at once. More load may be a hand."""
        model, load, bare_for = self._model, latest.mean, now - self._finger.moved_at
        if bare_for <= q.SLICE + q.HUM or self._finger.changing:
            return
        if model.bare_error:
            self.shift(min(max(load, 0.0), model.bare_error))
            model.bare_error = 0.0
        elif load < -model.noise and latest.spread < 2 * model.noise - load / 5:  # not in mid-step
            total = load + max(leaked, q.NOISE_SIGMAS * self._channel.leak_error())
            depth = max(model.depth, self._chip.expected)
            # By more than a hand or noise explains, so a finger may be there still.
            if total < -max(q.HOVER * depth, model.faintest / 2):
                self.doubt(now)
            if total < -model.noise:
                self.shift(total if total < -model.faintest else total / 3)
        elif load > leaked and bare_for > q.LINGER:
            self.shift(min(load, model.faintest) / 20)

    def _look_for_a_finger(self, now: float) -> None:
        channel, model = self._channel, self._model
        if model.bare_is == "covered":
            if has_lifted(channel, now, self._began):
                self.let_go(now - CALM)
                self.jump(now, channel.latest(q.SLICE).mean)
                trembles = is_restless(channel, now - 2 * q.SLICE, now)
                model.bare_is = "unsure" if trembles else "known"
        elif (found := has_a_finger(channel, now, self._began)) is not None:
            model.bare_is = "covered" if found else "known"
            if found:
                self._finger.tell(True, Date(now - WATCH))
                # Its leak is no finger on the next pad.
                swing = channel.latest(WATCH).spread
                self._chip.expected = max(self._chip.expected, swing / q.ROUGHNESS_AT_FIRST)
        # Even a finger that only hovers, and so is still, may be part of the bare level.
        hidden = q.DEEPEST if model.bare_is == "covered" else q.HOVER
        self._chip.hidden = max(self._chip.hidden, hidden)

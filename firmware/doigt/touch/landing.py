"""A pad with no finger on it: what hovers there, and the rise in load that is a landing."""

from math import inf
from typing import NamedTuple

from doigt.touch.channel import Channel
from doigt.touch.contact import Contact, smoothing_for
from doigt.touch.dating import Dated, date_landing
from doigt.touch.history import HUM_SECONDS, TREMOR_SECONDS

FIRST_FINGER = 1.6  # times the faintest load: less is no proof of what a finger gives
HAND_GONE_SECONDS = 10.0  # after a lift, until which it may hover

# Shares of a finger's depth. A landing is so high, and a sudden rise by so much.
_HIGH, _SUDDEN = 0.3, 0.14
# Or else, for some slices, this high, and so many times what was left by the last lift.
_PRESSED, _REGROWN, _PRESSED_SLICES = 0.45, 1.5, 2
_WHOLE = 0.8  # of that depth: it has arrived
_FALTERING = 0.85  # of its top so far: under this, it is leaving again
_FIRM = 0.06  # that load, until a finger has been seen
_WARY = 1.3  # of leaks: one that is taken for a finger is never learnt
_LONGEST_RISE, _FAINT_SECONDS = 0.12, 0.05
_FLOOR_SECONDS = 0.5  # that the floor takes to follow


class Landed(NamedTuple):
    dated: Dated
    contact: Contact
    doubtful: bool = False


class Landing:
    def __init__(self, channel: Channel, since: float, floor: float, depth: float) -> None:
        """`floor` is the load that the last finger left."""
        self.since = since
        self.rising_since = inf
        self.glimpsed = False  # in the last slice its load rose, but not to a landing
        self._channel = channel
        self._floor = self._left = floor
        self._quiet_below = inf  # above this, a spread may be a finger's and no noise
        self._pressed_slices = 0
        self._top = 0.0
        self._aim(since, depth)

    def doubt_the_floor(self) -> None:
        """It may be the finger itself, only eased."""
        self._left *= 0.7
        self._quiet_below = self._left

    def slice(self, now: float, load: float, spread: float, depth: float) -> Landed | None:
        """Far less noisy than a frame, a slice can find a finger that came unnoticed."""
        background = self._channel.background
        self._aim(now, depth)
        moved = self._channel.leak_error(since=now - 2 * TREMOR_SECONDS)
        self.glimpsed = load - self._floor > (background.faintest + moved) / 2
        if now - self.since < TREMOR_SECONDS + HUM_SECONDS:
            return None
        pressed = max(_PRESSED * depth or _FIRM, _REGROWN * self._left)
        if load > pressed + background.faintest / 3 + self._error:
            self._pressed_slices += 1
            if self._pressed_slices >= _PRESSED_SLICES:
                at = now - _PRESSED_SLICES * TREMOR_SECONDS
                return Landed(Dated(at), Contact(at, load, self._channel.roughness), doubtful=True)
        elif self.rising_since == inf:
            self._pressed_slices = 0
            if load < self._quiet_below:
                background.hear(spread)
            self._floor = min(load + background.noise, (2 * self._floor + load) / 3)
            self._left = min(self._left, self._floor)
            faint = load - self._error < max(background.faintest, depth / 10)
            background.follow(load, self._error, faint and now - self.since > HAND_GONE_SECONDS)
        return None

    def step(self, now: float, load: float, eager: bool) -> Landed | None:
        channel = self._channel
        self._allow_for_leaks(now)
        if self.rising_since == inf:
            if load <= self.mark:
                return None
            self.rising_since, self._top = now, -inf
        began = self.rising_since
        if eager and load > max(self.mark + channel.background.faintest, self._at_once):
            return Landed(Dated(began), Contact(began, load, channel.roughness))
        smoothing = smoothing_for(channel.roughness)
        smooth = channel.mean(now, smoothing) if smoothing else load
        still_rising = smooth > self._top + abs(smooth) / 50
        self._top = max(self._top, smooth)
        # A slow landing falters in the noise, and would be dated by half of only a part of it.
        still_rising |= not eager and _FALTERING * self._top < smooth < self._whole
        # The nearer it is to the noise, the longer it has to last.
        faint = self._top < self.mark + channel.background.faintest
        proof = max(smoothing, _FAINT_SECONDS * faint)
        if now - began < _LONGEST_RISE and (still_rising or now - began < proof):
            return None
        self.rising_since = inf
        if channel.mean(now, proof) <= self.mark or channel.in_a_burst(now, self._top):
            return None
        span = (min(self._floor, self.mark), self._top)
        dated = date_landing(channel, began, self.since, span, smoothing)
        if (lead := dated.at - began) > _LONGEST_RISE / 2:  # in two steps: either may be the finger
            dated = dated._replace(slack=max(dated.slack, lead))
        return Landed(dated, Contact(dated.at, self._top, channel.roughness))

    def _aim(self, now: float, depth: float) -> None:
        faintest = self._channel.background.faintest
        rise = max(faintest, _SUDDEN * depth) if depth else FIRST_FINGER * faintest
        self._at_once, self._whole = _PRESSED * depth, _WHOLE * depth
        self._sure_mark = max(max(self._floor, 0) + rise, _HIGH * depth)
        self._allow_for_leaks(now)

    def _allow_for_leaks(self, now: float) -> None:
        """A steady leak is in the floor already, so what counts most is how it has changed."""
        channel = self._channel
        doubt = self._error = channel.leak_error()
        if doubt > channel.background.faintest / 2:
            doubt = min(doubt, channel.leak_error(since=now - _FLOOR_SECONDS) + doubt / 4)
        self.mark = self._sure_mark + _WARY * doubt

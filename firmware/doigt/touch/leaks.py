"""Takes off each pad what its neighbours' fingers add to it, and learns those shares from play."""

from collections import deque
from collections.abc import Mapping, Sequence
from math import hypot, sqrt
from operator import sub
from statistics import fmean

from doigt.referee.pads import ALL_PADS, Pad
from doigt.touch import quantities as q
from doigt.touch.channel import Channel
from doigt.touch.history import Loads
from doigt.touch.model import Leak

_STEP_ERROR = 0.04  # of a neighbour's step: no single one settles the matter
_FORGETTING = 0.003  # is added to the error at each step, since leads get moved
_SURPRISE = 2  # standard deviations: more is likelier a hand over this pad than news of a leak
_NEGLIGIBLE = 0.004
_ERROR_UNDER_A_FINGER = 3 * q.LEAK_ERROR
_KNOWN, _ENOUGH_KNOWN = 0.035, 4  # an error; and so many leaks with less tell of the rest


class Leaks:
    def __init__(self, channels: Mapping[Pad, Channel]) -> None:
        self._channels = [*channels.values()]
        self.leaked = [0.0] * len(channels)  # into each pad, in the last frame
        self._slices: deque[tuple[Loads, Loads]] = deque(maxlen=3)  # own loads, and their leaks
        self._unsure: Sequence[bool] = [False] * len(channels)
        self._beside: list[Leak] = []
        for pad, channel in channels.items():
            known = channel.model.leaks
            for other, share in _neighbours(pad, channels).items():
                known.setdefault(other, Leak(share))
                self._beside += [known[other]] if share else []
            channel.sources = [(channels[p].column, known[p]) for p in known if p in channels]
        self._list_the_terms()

    def forget(self) -> None:
        self.leaked = [0.0] * len(self._channels)
        self._slices.clear()

    def distrust(self, unsure: Sequence[bool]) -> None:
        """These pads' loads may be far out, as when a bare level was taken under a finger."""
        if unsure == self._unsure:
            return
        self._unsure = unsure
        for channel in self._channels:
            for source, leak in channel.sources:
                usual = min(leak.error, q.LEAK_ERROR)
                leak.error = _ERROR_UNDER_A_FINGER if unsure[source] else usual

    def take_off(self, loads: list[float]) -> list[float]:
        """One round of the Gauss-Seidel method, from the last frame's answer."""
        if not self._terms:
            return loads
        own = list(map(sub, loads, self.leaked))
        for column, terms in self._terms:
            load = loads[column]
            for source, share in terms:
                load -= share * own[source]
            own[column] = load
        self.leaked = list(map(sub, loads, own))
        return own

    def learn(self, means: Loads, untouched: Sequence[bool]) -> Loads:
        """Takes a slice, and returns what was taken off it.

        It learns from the step between the two slices before, since by now it is known which
        pads had no finger of their own in them.
        """
        leaked = [0.0] * len(means)
        for column, terms in self._terms:
            leaked[column] = sum([share * means[i] for i, share in terms])
        self._slices.append((means, leaked))
        if len(self._slices) == 3:
            (before, leaked_before), (after, leaked_after), _latest = self._slices
            steps = list(map(sub, after, before))
            # What is left on a pad with no finger is an error, and leaks nowhere.
            fingers = [0.0 if bare else step for step, bare in zip(steps, untouched, strict=True)]
            if max(map(abs, fingers)) > q.LIGHTEST:
                for i, channel in enumerate(self._channels):
                    if untouched[i] and channel.sources:
                        felt = steps[i] + leaked_after[i] - leaked_before[i]
                        self._update(channel, fingers, felt)
        return leaked

    def _list_the_terms(self) -> None:
        """Only the leaks that matter, which keeps a frame cheap."""
        terms = [
            [(source, leak.share) for source, leak in channel.sources if leak.share > _NEGLIGIBLE]
            for channel in self._channels
        ]
        self._terms = [(column, each) for column, each in enumerate(terms) if each]
        self.leaked = [load if each else 0.0 for load, each in zip(self.leaked, terms, strict=True)]

    def _update(self, channel: Channel, steps: Loads, felt: float) -> None:
        """One step of a Kalman filter, on the share of a neighbour that moved alone."""
        sizes = [abs(steps[i]) for i, _leak in channel.sources]
        size = max(sizes)
        source, leak = channel.sources[sizes.index(size)]
        # Our own correction for the other leaks may move a source a little.
        least = max(2 * channel.model.faintest, _STEP_ERROR * channel.history.means[-1][source])
        alone = size > max(least, 2 * (sum(sizes) - size))
        if not alone or abs(felt) > size * (q.LEAK_AT_MOST + q.LEAK_ERROR) or self._unsure[source]:
            return
        surprise = felt - sum([each.share * steps[i] for i, each in channel.sources])
        errors = [each.error * steps[i] for i, each in channel.sources]
        variance = hypot(*errors, channel.model.noise, _STEP_ERROR * size) ** 2
        if surprise * steps[source] > 0:  # a hand can only add to a leak
            variance *= max(1.0, surprise**2 / variance / _SURPRISE**2) ** 2
        gain = leak.error**2 * steps[source] / variance
        leak.share = min(q.LEAK_AT_MOST, max(0.0, leak.share + gain * surprise))
        leak.error = hypot(leak.error * sqrt(1 - gain * steps[source]), _FORGETTING)
        leak.measured = True
        self._guess_the_rest()
        self._list_the_terms()

    def _guess_the_rest(self) -> None:
        """A table's leads are laid alike, so those that are known tell of the others."""
        unseen = [leak for leak in self._beside if not leak.measured]
        known = [leak.share for leak in self._beside if leak.error < _KNOWN] if unseen else []
        if len(known) >= _ENOUGH_KNOWN:
            usual = fmean(known)
            for leak in unseen:
                leak.share, leak.error = usual, min(q.LEAK_ERROR, _KNOWN + usual / 2)


def _neighbours(pad: Pad, channels: Mapping[Pad, Channel]) -> dict[Pad, float]:
    """A first guess for the leads on either side, and for the pads on either side of the table."""
    ring = [each for each in ALL_PADS if each in channels]
    place, lead = ring.index(pad), channels[pad].lead
    round_the_table = {ring[place - 1], ring[(place + 1) % len(ring)]} - {pad}
    beside = [other for other, channel in channels.items() if abs(channel.lead - lead) == 1]
    return dict.fromkeys(sorted(round_the_table), 0.0) | dict.fromkeys(beside, q.LEAK)

"""The measuring half of a running MPR121: capacitance in, filtered levels out."""

from array import array
from collections import deque
from collections.abc import Sequence
from math import floor, inf, sqrt
from random import Random
from statistics import NormalDist
from struct import Struct

from doigt_sim.pads import TUNED_LEVEL, Lead

# The datasheet does not say which: the mean of each block of samples, or a moving mean.
FILTERS = ("blocks", "moving")
FULL_SCALE = 1023
_BRIEF_SECONDS = 0.005
# Gaussian noise, out to 4.3 deviations, by two random bytes: far quicker than `Random.gauss`.
_NORMAL = array("d", map(NormalDist().inv_cdf, [(i + 0.5) / 2**16 for i in range(2**15)]))
_NORMAL.extend([-value for value in _NORMAL])


class Sampler:
    def __init__(
        self,
        leads: Sequence[Lead],
        gains: Sequence[float],
        interval: float,
        samples: int,
        moving: bool,
        random: Random,
    ) -> None:
        """A level is a gain over a capacitance, averaged over samples `interval` apart."""
        self._leads, self._gains, self._moving, self._random = leads, gains, moving, random
        self._draws = Struct(f"<{len(gains)}H")
        self.means = [0.0] * len(gains)
        self.deviations = [0.0] * len(gains)
        self._bare_pf = [0.0] * len(gains)
        self.changing: dict[int, float] = {}  # electrode → when its capacitance stops changing
        self._ages = [interval * sample for sample in range(samples)]
        # Two samples with the same mean and spread do as well on a smooth signal.
        middle, spread = self._ages[-1] / 2, interval * sqrt((samples**2 - 1) / 12)
        brief = self._ages[-1] < _BRIEF_SECONDS
        self._few_ages = [middle - spread, middle + spread] if brief else self._ages
        self._recent_noises: deque[list[float]] = deque(maxlen=samples)
        for number in range(len(gains)):
            self.mark_changed(number)

    def mark_changed(self, number: int) -> None:
        lead = self._leads[number]
        self.changing[number], self._bare_pf[number] = lead.still_from, lead.bare_pf
        charge = min(self._gains[number] / lead.bare_pf, FULL_SCALE) / TUNED_LEVEL
        self.deviations[number] = (lead.usual_noise + lead.noise - 1) * charge

    def levels(self, at: float, updates: int) -> list[int]:
        """The levels at this time, which is `updates` updates after the last ones asked for."""
        if self.changing:
            self._update_means(at)
        if self._moving:
            noisy = zip(self.means, self.deviations, self._moving_noises(updates), strict=True)
            levels = [floor(mean + size * noise + 0.5) for mean, size, noise in noisy]
        else:
            drawn = zip(self.means, self.deviations, self._draw(), strict=True)
            levels = [floor(mean + size * _NORMAL[draw] + 0.5) for mean, size, draw in drawn]
        if min(levels) < 0 or max(levels) > FULL_SCALE:
            return [min(FULL_SCALE, max(0, level)) for level in levels]
        return levels

    def _update_means(self, at: float) -> None:
        """Works out again the mean level of each electrode whose capacitance is changing."""
        means, leads, gains, bare_pf = self.means, self._leads, self._gains, self._bare_pf
        oldest = at - self._ages[-1]
        for number, still_from in list(self.changing.items()):
            means[number] = 0.0
            if still_from <= oldest:
                means[number] = gains[number] / (bare_pf[number] + leads[number].touch_pf(at))
                del self.changing[number]
        # A finger that never keeps still only trembles, which is a smooth signal.
        ages = self._few_ages if inf in self.changing.values() else self._ages
        share = 1 / len(ages)
        for age in ages:
            then = at - age
            for n in self.changing:
                means[n] += share * gains[n] / (bare_pf[n] + leads[n].touch_pf(then))

    def _draw(self) -> tuple[int, ...]:
        return self._draws.unpack(self._random.randbytes(self._draws.size))

    def _moving_noises(self, updates: int) -> list[float]:
        """Each sample's noise stays in the mean for as long as the sample does."""
        samples = len(self._ages)
        for _sample in range(min(updates, samples) if self._recent_noises else samples):
            self._recent_noises.append([_NORMAL[draw] for draw in self._draw()])
        return [sum(each) / sqrt(samples) for each in zip(*self._recent_noises, strict=True)]

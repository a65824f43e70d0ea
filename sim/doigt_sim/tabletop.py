"""One table as chance made it: its pads, its leaks, its noise and its players' fingers."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf
from random import Random

from doigt.referee.pads import ALL_PADS, SEATS, Pad, seat_of
from doigt_sim.fingers import Company, Finger
from doigt_sim.pads import PAD_PF, CopperPad, Lead, finger_picofarads
from doigt_sim.tables import flaws_of

_MAINS_DRIFT_HERTZ = 0.05
_INSTANT = 1e-6


class Tabletop:
    def __init__(self, table: str, seed: int, seats: Sequence[int] = SEATS) -> None:
        """The first three `seats` have a light finger and a heavy one among them."""
        self.flaws = flaws = flaws_of(table)
        self._random = random = Random(f"tabletop {seed}")
        self.depth = random.uniform(*flaws.depth)
        self.adult_pf = finger_picofarads(self.depth)
        self.noise = random.uniform(*flaws.noise) + flaws.noise_share * self.depth
        self.company = Company(random.uniform(*flaws.loss))
        self.mains_hertz = random.choice((50, 60)) + _MAINS_DRIFT_HERTZ * random.uniform(-1, 1)
        self.weights = {seat: random.uniform(*flaws.weights) for seat in SEATS}
        self.weights.update(zip(random.sample(seats[:3], 2), flaws.weights, strict=True))
        # No two pads, and no two fingers, are quite alike.
        self.pads = {
            name: CopperPad(
                PAD_PF * random.uniform(0.85, 1.15),
                self.adult_pf * self.weights[seat_of(name)] * random.uniform(0.9, 1.1),
                Finger(flaws, Random(random.random()), self.company, self.mains_hertz),
            )
            for name in ALL_PADS
        }
        self._planned = dict.fromkeys(ALL_PADS, -inf)

    def lay(self, leads: Sequence[Lead]) -> None:
        """Gives one chip's leads their noise and their leaks."""
        for lead in leads:
            lead.usual_noise = self.noise
        if self.flaws.leak[1]:
            for one, other in pairwise(leads):
                one.leak_from(other, self._random.uniform(*self.flaws.leak))
                other.leak_from(one, self._random.uniform(*self.flaws.leak))

    def plan(
        self, pad: Pad, down: bool, now: float, at: float | None, seconds: float | None = None
    ) -> tuple[float, float]:
        """When a move begins and how long it takes, for its middle to be `at` if there is time."""
        if seconds is None:
            seconds = (down and self.pads[pad].land_seconds) or self._peel()
        if at is None:
            return now, seconds
        if at >= self._planned[pad] > now:  # it must not overtake the move before
            seconds = min(seconds, 2 * (at - self._planned[pad]) + _INSTANT)
        self._planned[pad] = at
        return max(now, at - seconds / 2), seconds

    def feint(self, pad: Pad, now: float, at: float) -> None:
        seconds = self._peel()
        self.pads[pad].finger.feint(max(now, at - seconds / 2), seconds)

    def _peel(self) -> float:
        return self._random.uniform(*self.flaws.peel)

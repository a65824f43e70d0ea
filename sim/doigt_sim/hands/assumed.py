"""Fingers whose flaws are assumed one by one, each as a share of the capacitance."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf, sin, tau
from random import Random
from typing import NamedTuple

from doigt.referee.pads import SEATS, Pad, seat_of
from doigt_sim.hands import Hands
from doigt_sim.pads import Finger, Lead, finger_picofarads
from doigt_sim.piecewise import Piecewise
from doigt_sim.tables import Flaws

_FEINT_SECONDS = 0.3
_MAINS_DRIFT_HERTZ = 0.05
_WANDER_HERTZ = (0.3, 1.5)
_TREMOR_HERTZ = (9.0, 11.0)
_HOVER_SECONDS = (2.0, 6.0)
_WITHDRAWAL_SECONDS = (0.2, 0.6)


class Wave(NamedTuple):
    size: float
    speed: float  # radians a second
    phase: float


class Company:
    """The fingers of one table, which ground each other."""

    def __init__(self, loss: float) -> None:
        self.loss = loss
        self.courses: list[Piecewise] = []
        self.forget()

    def forget(self) -> None:
        self._from, self._until = inf, -inf

    def grip(self, at: float, contact: float, presence: float) -> float:
        """What is left of a finger, given the share of the others that have lifted."""
        if not self._from <= at <= self._until:
            points = [course.at(at) for course in self.courses]
            self._down, self._present, _hover = map(sum, zip(*points, strict=True))
            self._from = max([course.flat_from for course in self.courses])
            self._until = min([course.flat_until for course in self.courses])
        others: float = self._present - presence
        lifted: float = others - self._down + contact
        return 1 - self.loss * lifted / (others if others > 1 else 1)


class AssumedFinger(Finger):
    def __init__(self, flaws: Flaws, random: Random, company: Company, mains_hertz: float) -> None:
        super().__init__()
        self._flaws, self._random, self._company = flaws, random, company
        # Its contact, its presence at the table (resting or hovering), and what hovering gives.
        self.course = Piecewise(0.0, 0.0, 0.0)
        self.easing = Piecewise(1.0)
        self._company.courses.append(self.course)
        self.wander, self.tremor, self.hum = (
            Wave(size, tau * hertz, random.uniform(0, tau))
            for size, hertz in (
                (flaws.wander / 2, random.uniform(*_WANDER_HERTZ)),
                (flaws.tremor, random.uniform(*_TREMOR_HERTZ)),
                (random.uniform(*flaws.hum), mains_hertz),
            )
        )
        self._waves = (*self.wander, *self.tremor, *self.hum)
        self._restless = bool(flaws.wander or flaws.tremor or self.hum.size or self._company.loss)

    def share(self, at: float) -> float:
        contact, presence, hover = self.course.at(at)
        if contact and self._restless:
            wander, w_speed, w_phase, tremor, t_speed, t_phase, hum, h_speed, h_phase = self._waves
            contact *= (
                self._company.grip(at, contact, presence)
                * self.easing.at(at)[0]
                * (1 - wander + wander * sin(w_speed * at + w_phase))
                * (1 + tremor * sin(t_speed * at + t_phase))
                * (1 + hum * sin(h_speed * at + h_phase))
            )
        return contact + hover

    def move(self, down: bool, start: float, seconds: float) -> None:
        self.down = down
        end, random = start + seconds, self._random
        if down:
            self.course.turn(start, (end, (1.0, 1.0, 0.0)))
        elif self._flaws.hover[1]:
            hovering = (0.0, 1.0, random.uniform(*self._flaws.hover))
            leaves = end + random.uniform(*_HOVER_SECONDS)
            gone = leaves + random.uniform(*_WITHDRAWAL_SECONDS)
            self.course.turn(start, (end, hovering), (leaves, hovering), (gone, (0.0, 0.0, 0.0)))
        else:
            self.course.turn(start, (end, (0.0, 0.0, 0.0)))
        self._company.forget()
        self.still_from = inf if down and self._restless else self.course.still_from

    def feint(self, start: float, seconds: float) -> None:
        """`seconds` is the time it takes to ease, and to press again."""
        eased, again = (self._flaws.feint,), start + _FEINT_SECONDS
        self.easing.turn(start, (start + seconds, eased), (again, eased), (again + seconds, (1.0,)))


class AssumedHands(Hands):
    def __init__(self, flaws: Flaws, random: Random, seats: Sequence[int]) -> None:
        """The first three `seats` have a light finger and a heavy one among them."""
        self._flaws, self._random = flaws, random
        self.notice = flaws.peel[1]
        depth = random.uniform(*flaws.depth)
        self.adult_pf = finger_picofarads(depth)
        self.noise = random.uniform(*flaws.noise) + flaws.noise_share * depth
        self.company = Company(random.uniform(*flaws.loss))
        self._mains_hertz = random.choice((50, 60)) + _MAINS_DRIFT_HERTZ * random.uniform(-1, 1)
        self.weights = {seat: random.uniform(*flaws.weights) for seat in SEATS}
        self.weights.update(zip(random.sample(seats[:3], 2), flaws.weights, strict=True))
        self._fingers: dict[Pad, AssumedFinger] = {}

    def finger(self, pad: Pad) -> tuple[float, Finger]:
        random = self._random
        picofarads = self.adult_pf * self.weights[seat_of(pad)] * random.uniform(0.9, 1.1)
        own = Random(random.random())
        self._fingers[pad] = AssumedFinger(self._flaws, own, self.company, self._mains_hertz)
        return picofarads, self._fingers[pad]

    def move_seconds(self, pad: Pad, down: bool, since: float) -> float:
        return self._random.uniform(*self._flaws.peel)

    def lay(self, leads: Sequence[Lead]) -> None:
        super().lay(leads)
        if self._flaws.leak[1]:
            for one, other in pairwise(leads):
                one.leak_from(other, self._random.uniform(*self._flaws.leak))
                other.leak_from(one, self._random.uniform(*self._flaws.leak))

    def feint(self, pad: Pad, now: float, at: float) -> None:
        seconds = self._random.uniform(*self._flaws.peel)
        self._fingers[pad].feint(max(now, at - seconds / 2), seconds)

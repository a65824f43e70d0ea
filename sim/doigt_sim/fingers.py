"""One finger on one pad, as the share of its full capacitance that the pad feels."""

from math import inf, sin, tau
from random import Random
from typing import NamedTuple

from doigt_sim.course import Course
from doigt_sim.tables import FEINT_SECONDS, TABLES, Flaws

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

    def __init__(self, loss: float = 0.0) -> None:
        self.loss = loss
        self.courses: list[Course] = []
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


class Finger:
    def __init__(
        self,
        flaws: Flaws = TABLES["ideal"],
        random: Random | None = None,
        company: Company | None = None,
        mains_hertz: float = 50.0,
    ) -> None:
        self._flaws = flaws
        self._random = random = random or Random(0)
        self._company = company or Company()
        # Its contact, its presence at the table (resting or hovering), and what hovering gives.
        self.course = Course(0.0, 0.0, 0.0)
        self.easing = Course(1.0)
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
        self.down = False
        self.still_from = -inf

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
        eased, again = (self._flaws.feint,), start + FEINT_SECONDS
        self.easing.turn(start, (start + seconds, eased), (again, eased), (again + seconds, (1.0,)))

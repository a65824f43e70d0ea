"""Fingers whose flaws are assumed one by one, each as a share of the capacitance."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from math import inf, sin, tau
from random import Random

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


@dataclass
class Wave:
    size: float
    speed: float  # radians a second
    phase: float


class Company:
    """The fingers of one table, which ground each other."""

    def __init__(self, loss: float) -> None:
        self.loss = loss
        self.fingers: list[AssumedFinger] = []
        self.forget()

    def forget(self) -> None:
        self._since, self._until = inf, -inf

    def grip(self, at: float, contact: float, presence: float) -> float:
        """What is left of a finger, given the share of the others that have lifted."""
        if not self._since <= at < self._until:
            self._add_up(at)
        others = self._present + self._arriving * (at - self._at) - presence
        down = self._down + self._landing * (at - self._at) - contact
        return 1 - self.loss * (others - down) / (others if others > 1 else 1)

    def _add_up(self, at: float) -> None:
        """A sum of straight pieces is straight, for as long as all of them last."""
        contacts = [finger.contact for finger in self.fingers]
        presences = [finger.presence for finger in self.fingers]
        self._at = at
        self._down = sum(each.at(at) for each in contacts)
        self._present = sum(each.at(at) for each in presences)
        self._landing = sum(each.slope for each in contacts)
        self._arriving = sum(each.slope for each in presences)
        self._since = max(each.since for each in contacts + presences)
        self._until = min(each.until for each in contacts + presences)


class AssumedFinger(Finger):
    def __init__(self, flaws: Flaws, random: Random, company: Company, mains_hertz: float) -> None:
        super().__init__()
        self._flaws, self._random, self._company = flaws, random, company
        self.presence = Piecewise(0.0)  # 1 while it rests or hovers
        self.hover = Piecewise(0.0)  # what the pad feels of it once it has lifted
        self.easing = Piecewise(1.0)
        company.fingers.append(self)
        self.wander, self.tremor, self.hum = (
            Wave(size, tau * hertz, random.uniform(0, tau))
            for size, hertz in (
                (flaws.wander / 2, random.uniform(*_WANDER_HERTZ)),
                (flaws.tremor, random.uniform(*_TREMOR_HERTZ)),
                (random.uniform(*flaws.hum), mains_hertz),
            )
        )
        self._restless = bool(flaws.wander or flaws.tremor or self.hum.size or company.loss)

    def share(self, at: float) -> float:
        contact = self.contact.at(at)
        if contact and self._restless:
            wander, tremor, hum = self.wander, self.tremor, self.hum
            contact *= (
                self._company.grip(at, contact, self.presence.at(at))
                * self.easing.at(at)
                * (1 - wander.size + wander.size * sin(wander.speed * at + wander.phase))
                * (1 + tremor.size * sin(tremor.speed * at + tremor.phase))
                * (1 + hum.size * sin(hum.speed * at + hum.phase))
            )
        return contact + self.hover.at(at)

    def move(self, down: bool, start: float, seconds: float) -> None:
        super().move(down, start, seconds)
        end, random = start + seconds, self._random
        if down or not self._flaws.hover[1]:
            self.presence.set_from(start, (end, float(down)))
            self.hover.set_from(start, (end, 0.0))
        else:
            hover = random.uniform(*self._flaws.hover)
            leaves = end + random.uniform(*_HOVER_SECONDS)
            gone = leaves + random.uniform(*_WITHDRAWAL_SECONDS)
            self.presence.set_from(start, (end, 1.0), (leaves, 1.0), (gone, 0.0))
            self.hover.set_from(start, (end, hover), (leaves, hover), (gone, 0.0))
        self._company.forget()
        self.still_from = inf if down and self._restless else self.hover.still_from

    def feint(self, start: float, seconds: float) -> None:
        """`seconds` is the time it takes to ease, and to press again."""
        eased, again = self._flaws.feint, start + _FEINT_SECONDS
        self.easing.set_from(start, (start + seconds, eased), (again, eased), (again + seconds, 1))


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

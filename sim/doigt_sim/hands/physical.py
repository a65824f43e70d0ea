"""Fingers worked out from `physics`, and people who do not keep them still.

A finger has a height, a force and a radius, and all that its pad feels follows from those. How
people move is assumed. Its sizes were chosen to give the depths, peels and wander of recordings.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import exp, inf, log, nan, tau
from random import Random

from doigt.referee.pads import SEATS, Pad, other_pad, seat_of
from doigt_sim.hands import Hands
from doigt_sim.hands.physics import (
    AWAY_MM,
    NUMBERS,
    SKIN_EXPONENT,
    Maths,
    air_pf,
    contact_pf,
    in_series,
    ways_back,
)
from doigt_sim.pads import Finger
from doigt_sim.piecewise import Piecewise
from doigt_sim.tables import Build, Range

_NOISE_COUNTS = (0.3, 2.6)
_ADULT_MM, _ADULT_NEWTONS = 8.0, 0.6
_INDENTATION = 0.25  # under one newton, as a share of the radius

# Drawn for each person.
_RADIUS_MM = (5.5, 9.0)
_NEWTONS = (0.2, 2.0)
_LIFT_MM = (5.0, 30.0)
_WANDER, _WANDER_HERTZ = (0.03, 0.35), (0.15, 0.9)  # sizes are shares of the force
_TREMOR, _TREMOR_HERTZ = (0.01, 0.1), (6.0, 12.0)
_EASES_TO = (0.25, 1.0)  # as the beat nears
_BOB = (0.6, 1.8)  # the force on each tick

# Drawn for each move or call.
_LIFT_SECONDS, _TAP_SECONDS, _LAND_SECONDS = (0.04, 0.22), (0.03, 0.09), (0.05, 0.15)
_A_TAP_SECONDS = 0.5  # the longest touch that is left as briskly as a tap
_PRESS_SPREAD = 0.35  # of the logarithm of the force, from one landing to the next
_IMPACT, _SETTLE_SECONDS = (0.25, 1.5), (0.1, 0.6)
_LINGER_SECONDS = (1.5, 6.0)
_KNUCKLE_MM = (0.7, 40.0)  # from the rest of the hand to the seat's other pad
_CLOSE_KNUCKLE_ODDS = 0.25
_FLINCH, _FLINCH_SECONDS = (0.1, 0.4), (0.08, 0.3)
_ROLL_ODDS, _ROLLS_TO, _ROLL_SECONDS = 0.1, (0.35, 0.7), (0.4, 1.5)
_ELBOW_ODDS, _ELBOW_SECONDS = 0.2, (0.3, 3.0)

_STEPS = 24  # of a move
_TIDY_SECONDS = 0.5


def _between(random: Random, limits: Range) -> float:
    """As likely to be twice too large as twice too small."""
    return exp(random.uniform(log(limits[0]), log(limits[1])))


def _minimum_jerk(time: float) -> float:
    """How far a human reach has gone, with both from 0 to 1 (Flash and Hogan)."""
    return time**3 * (10 - 15 * time + 6 * time**2)


def _pulse(curve: Piecewise, start: float, ramp: float, seconds: float, value: float) -> None:
    """Goes to a value, keeps it for so many seconds, and comes back to 1."""
    end = start + ramp + seconds
    curve.set_from(start, (start + ramp, value), (end, value), (end + ramp, 1.0))


class Person:
    def __init__(self, random: Random, build: Build) -> None:
        self.radius = random.uniform(*_RADIUS_MM)
        self.newtons = _between(random, _NEWTONS)
        self.lift_mm = _between(random, _LIFT_MM)
        self.wander = _between(random, _WANDER)
        self.tremor = _between(random, _TREMOR)
        self.eases_to = random.uniform(*_EASES_TO)
        self.bob = _between(random, _BOB)
        self.hum = _between(random, build.hum)


def _indentation(radius: float, newtons: float) -> float:
    return float(_INDENTATION * radius * newtons**SKIN_EXPONENT)


def _resting_pf(radius: float, newtons: float, cover: float) -> float:
    return contact_pf(radius, _indentation(radius, newtons), cover) + air_pf(radius, 0, cover)


class PhysicalFinger(Finger):
    def __init__(self, hands: "PhysicalHands", pad: Pad, random: Random) -> None:
        super().__init__()
        self.pad, self.other_pad, self.seat = pad, other_pad(pad), seat_of(pad)
        self._hands, self._random = hands, random
        self._person, self._cover = hands.people[self.seat], hands.cover
        self.usual_pf = _resting_pf(self._person.radius, self._person.newtons, self._cover)
        self.height = Piecewise(AWAY_MM)  # under 0, it is how far the pulp is pressed in
        self.knuckle = Piecewise(AWAY_MM)
        # Each of these multiplies the force, but `tip`, which multiplies the radius.
        self._effort, self._flinch, self._tip = Piecewise(1.0), Piecewise(1.0), Piecewise(1.0)
        hertz = (_WANDER_HERTZ, _WANDER_HERTZ, _TREMOR_HERTZ)
        self._speeds = [tau * random.uniform(*each) for each in hertz]

    def share(self, at: float) -> float:
        return self._hands.felt(at).get(self.pad, 0.0) / self.usual_pf

    def gone_by(self, at: float) -> bool:
        return not self.down and self.height.still_from < at

    def own_pf(self, at: float, maths: Maths = NUMBERS) -> float:
        """From the skin to its pad."""
        return self._pf(maths.along(self.height, at), at, maths)

    def stray_pf(self, at: float, maths: Maths = NUMBERS) -> float:
        """From the rest of the hand to the seat's other pad."""
        return air_pf(self._person.radius, maths.along(self.knuckle, at), self._cover, maths)

    def _pf(self, height: float, at: float, maths: Maths = NUMBERS) -> float:
        person, sin, along = self._person, maths.sin, maths.along
        slow, drifting, quick = self._speeds
        drift = 2.0 * sin(drifting * at)  # so that neither wave keeps a steady pitch
        waves = person.wander * sin(slow * at + drift) + person.tremor * sin(quick * at + drift)
        force = along(self._effort, at) * along(self._flinch, at) * (1.0 + waves)
        gap = (height + abs(height)) * 0.5
        radius = person.radius * along(self._tip, at)
        patch = contact_pf(radius, (gap - height) * force**SKIN_EXPONENT, self._cover)
        return patch + air_pf(radius, gap, self._cover, maths)

    def move(self, down: bool, start: float, seconds: float) -> None:
        """Halfway is half of the step in the finger's own capacitance, as recordings are dated."""
        super().move(down, start, seconds)
        random, person = self._random, self._person
        for curve in (self._effort, self._flinch, self._tip):
            curve.set_from(start)
        if down:
            newtons = person.newtons * random.lognormvariate(0, _PRESS_SPREAD)
            self._effort.set_from(start, (start + seconds / 4, _between(random, _IMPACT)))
            for curve in (self._flinch, self._tip):
                curve.set_from(start, (start + seconds / 4, 1.0))
            end = self._reach(-_indentation(person.radius, newtons), start, seconds)
            self._effort.set_from(end, (end + random.uniform(*_SETTLE_SECONDS), 1.0))
            close = random.random() < _CLOSE_KNUCKLE_ODDS
            self.knuckle.set_from(start, (end, _between(random, _KNUCKLE_MM) if close else AWAY_MM))
        else:
            height = person.lift_mm * random.uniform(0.7, 1.4)
            end = self._reach(height, start, seconds)
            knuckle = min(AWAY_MM, self.knuckle.at(start) + height)
            self.knuckle.set_from(start, (end, knuckle))
            leaves = end + random.uniform(*_LINGER_SECONDS)
            for curve in (self.height, self.knuckle):
                curve.set_from(leaves, (leaves + 0.4, AWAY_MM))
        self._hands.moved(self)

    def _reach(self, target: float, start: float, seconds: float) -> float:
        """Gives the time at which the move ends."""
        origin, middle = self.height.at(start), start + seconds / 2
        heights = [
            origin + (target - origin) * _minimum_jerk(n / _STEPS) for n in range(_STEPS + 1)
        ]
        felt = [self._pf(height, middle) for height in heights]
        done = [(each - felt[0]) / ((felt[-1] - felt[0]) or inf) for each in felt]
        crossings = (
            n + (0.5 - before) / (after - before)
            for n, (before, after) in enumerate(pairwise(done))
            if after >= 0.5
        )
        step = seconds / 2 / next(crossings, _STEPS / 2)
        self.height.set_from(start, *((start + n * step, h) for n, h in enumerate(heights) if n))
        return start + _STEPS * step

    def flinch(self, now: float, at: float) -> None:
        random = self._random
        ramp, seconds = random.uniform(*_TAP_SECONDS), random.uniform(*_FLINCH_SECONDS)
        _pulse(self._flinch, max(now, at - ramp / 2), ramp, seconds, random.uniform(*_FLINCH))

    def count_in(self, now: float, ticks: Sequence[float], beat: float) -> None:
        """It bobs with the ticks, eases towards the beat, and may roll onto its tip."""
        random, person = self._random, self._person
        bobs = [(-0.12, 1.0), (-0.02, person.bob), (0.12, 1.0)]
        forces = [(tick + offset, force) for tick in ticks for offset, force in bobs]
        eased = min(1.0, person.eases_to * random.uniform(0.8, 1.2))
        again = beat + random.uniform(0.3, 1.0)
        forces += [(beat - 0.1, eased), (again, eased), (again + 0.3, 1.0)]
        self._effort.set_from(now, *sorted(point for point in forces if point[0] > now))
        if random.random() < _ROLL_ODDS:
            start, ramp = max(now, beat + random.uniform(-0.4, 0.3)), random.uniform(0.06, 0.2)
            seconds, tip = random.uniform(*_ROLL_SECONDS), random.uniform(*_ROLLS_TO)
            _pulse(self._tip, start, ramp, seconds, tip)


class PhysicalHands(Hands):
    def __init__(self, build: Build, random: Random, seats: Sequence[int]) -> None:
        self._random = random
        self.cover = random.uniform(*build.cover)
        self._earth = _between(random, build.earth)
        self._mains = tau * (random.choice((50, 60)) + random.uniform(-0.05, 0.05))
        self.people = {seat: Person(random, build) for seat in SEATS}
        self._elbows = {pair: Piecewise(1.0) for pair in pairwise(sorted(seats))}  # 1 is apart
        self._fingers: dict[Pad, PhysicalFinger] = {}
        # Only these fingers and elbows are worked out: the others are away, or apart.
        self._near: dict[Pad, PhysicalFinger] = {}
        self._touching: dict[tuple[int, int], Piecewise] = {}
        self._felt_at, self._next_tidy = nan, -inf
        self._felt: dict[Pad, float] = {}
        self._seats = seats
        self.noise = _between(random, _NOISE_COUNTS)
        self.adult_pf = _resting_pf(_ADULT_MM, _ADULT_NEWTONS, self.cover)
        self.weights = {
            seat: _resting_pf(person.radius, person.newtons, self.cover) / self.adult_pf
            for seat, person in self.people.items()
        }

    def finger(self, pad: Pad) -> tuple[float, Finger]:
        finger = self._fingers[pad] = PhysicalFinger(self, pad, Random(self._random.random()))
        return finger.usual_pf, finger

    def move_seconds(self, pad: Pad, down: bool, since: float) -> float:
        tapping = since < _A_TAP_SECONDS
        limits = _TAP_SECONDS if tapping else _LAND_SECONDS if down else _LIFT_SECONDS
        return _between(self._random, limits)

    def feint(self, pad: Pad, now: float, at: float) -> None:
        self._fingers[pad].flinch(now, at)

    def count_in(self, now: float, ticks: Sequence[float], beat: float) -> None:
        random = self._random
        for finger in self._fingers.values():
            if finger.down:
                finger.count_in(now, ticks, beat)
        if self._elbows and random.random() < _ELBOW_ODDS:
            pair = random.choice(list(self._elbows))
            apart = self._touching[pair] = self._elbows[pair]
            start = max(now, beat + random.uniform(-1.5, 0.5))
            _pulse(apart, start, random.uniform(0.01, 0.08), random.uniform(*_ELBOW_SECONDS), 0.0)

    def picofarads(self, at: float, maths: Maths = NUMBERS) -> dict[Pad, float]:
        """What each pad feels. Those that no hand has come near are left out."""
        # From each hand to the two pads of its seat, and from each seat's hands in all.
        coupled: dict[Pad, float] = {}
        held = dict.fromkeys(self._seats, 0.0)
        for finger in self._near.values():
            own, stray = finger.own_pf(at, maths), finger.stray_pf(at, maths)
            coupled[finger.pad] = coupled.get(finger.pad, 0.0) + own
            coupled[finger.other_pad] = coupled.get(finger.other_pad, 0.0) + stray
            held[finger.seat] = held.get(finger.seat, 0.0) + own + stray
        elbows = {pair: 1.0 - maths.along(apart, at) for pair, apart in self._touching.items()}
        ways, mains = ways_back(held, elbows, self._earth), maths.sin(self._mains * at)
        felt = {}
        for pad, own in coupled.items():
            seat = self._fingers[pad].seat
            way_back = ways[seat] + held[seat] - own
            felt[pad] = in_series(own, way_back) * (1.0 + self.people[seat].hum * mains)
        return felt

    def felt(self, at: float) -> dict[Pad, float]:
        """As `picofarads`, which is worked out once for all the pads that ask."""
        if at != self._felt_at:
            if at > self._next_tidy:
                self._next_tidy, past = at + _TIDY_SECONDS, at - 1
                self._near = {p: f for p, f in self._near.items() if not f.gone_by(past)}
                self._touching = {p: e for p, e in self._touching.items() if e.still_from >= past}
            self._felt_at, self._felt = at, self.picofarads(at)
        return self._felt

    def moved(self, finger: PhysicalFinger) -> None:
        """Both pads of a seat feel either hand."""
        self._near[finger.pad], self._felt_at = finger, nan
        both = (finger, self._fingers[finger.other_pad])
        still_from = max(inf if each.down else each.height.still_from for each in both)
        for each in both:
            each.still_from = still_from
            each.changed()

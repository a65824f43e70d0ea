"""The capacitance of a fingertip, and of its way back to the board through a body.

Lengths are in millimetres and capacitances in picofarads. Each formula takes numbers, or arrays
of them for the benchmarks, which work out many instants at once.
"""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from doigt_sim.piecewise import Piecewise

_VACUUM_PF_PER_MM = 0.008854
_CURVED_MM = 1.0  # how much of the fingertip's curve faces the pad
AWAY_MM = 60.0  # a hand this high is part of the room
BODY_PF = 100.0  # from a seated person to the earth
DIRECT_PF = 1.5  # from that person straight to the board's ground
SKIN_EXPONENT = 0.4  # the pulp stiffens, so its indentation grows as the force to this power


@dataclass
class Maths:
    log: Callable[[float], float] = math.log
    sin: Callable[[float], float] = math.sin
    along: Callable[[Piecewise, float], float] = Piecewise.at


NUMBERS = Maths()


def contact_pf(radius: float, indentation: float, cover: float) -> float:
    """The flattened patch of a sphere (Hertz), as a parallel-plate capacitor."""
    return _VACUUM_PF_PER_MM * math.pi * radius * indentation / cover


def air_pf(radius: float, gap: float, cover: float, maths: Maths = NUMBERS) -> float:
    """Between a sphere and a plane, through the air round the patch or under a lifted finger."""
    nearness = (1.0 + _CURVED_MM / (gap + cover)) / (1.0 + _CURVED_MM / (AWAY_MM + cover))
    return math.tau * _VACUUM_PF_PER_MM * radius * maths.log(nearness)


def in_series(one: float, other: float) -> float:
    return one * other / (one + other)


def ways_back(
    held: Mapping[int, float], elbows: Mapping[tuple[int, int], float], earth: float
) -> dict[int, float]:
    """From each seat's body to the board's ground, leaving out the pads that it holds itself.

    The chip grounds every pad but the one that it measures, so what the others hold is a way back:
    through the earth, or directly where two people touch. `elbows` go from 0 (apart) to 1.
    """
    earthing = {seat: in_series(BODY_PF, own + DIRECT_PF) for seat, own in held.items()}
    total = sum(earthing.values(), earth)
    apart = {seat: DIRECT_PF + in_series(BODY_PF, total - own) for seat, own in earthing.items()}
    ways = dict(apart)
    for (one, other), touching in elbows.items():
        rest = total - earthing[one] - earthing[other]
        for seat, partner in ((one, other), (other, one)):
            joined = 2 * DIRECT_PF + held[partner] + in_series(2 * BODY_PF, rest)
            ways[seat] = ways[seat] + touching * (joined - apart[seat])
    return ways

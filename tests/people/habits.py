"""How people differ.

An adult's timing on a beat, and reactions to a word, come from the studies that docs/rules.md
cites. The rest is assumed.
"""

from enum import StrEnum
from random import Random
from typing import NamedTuple

from doigt_sim.bots.reflexes import MEAN_MS, SD_MS

_ADULT_SECONDS, _AT_FIVE_SECONDS = 0.19, 0.465
CHOOSING_SECONDS = 0.09  # more, for someone who chooses only on hearing the word


class Tapping(StrEnum):
    """What someone makes of "tap twice"."""

    NEAT = "two quick taps"
    BOUNCE = "up, down, up, down from a resting finger"
    STAY = "two landings, the finger left down"
    ALTERNATE = "one pad, then the other"
    SLOW = "0.3 s on, 0.5 s off"
    EAGER = "three or four taps"


class Habits(NamedTuple):
    age: int
    reaction: float  # the median, in seconds
    reaction_spread: float  # the standard deviation of its logarithm
    lift_mean: float  # seconds from the beat
    lift_spread: float
    to_a_word: float  # the median reaction to a call, for a move that is already chosen
    hasty: float  # the odds of calling without a look at the light
    tapping: Tapping
    listens: float  # the odds of waiting to hear the count, rather than counting the fingers
    fidget_seconds: float  # the mean wait before a resting finger stirs
    palm: float  # the odds, at each call, of resting on both pads
    blunder: float  # of moving well off the beat, or coming back too soon
    cheats: float  # of claiming a call that missed
    reads: bool


def habits_at(age: int, random: Random) -> Habits:
    young = min(1.0, max(0.0, (14 - age) / 9))  # 1 at five, 0 from fourteen
    old = min(1.0, max(0.0, (age - 55) / 25))
    restless = random.uniform(0.3, 1.7)
    return Habits(
        age=age,
        reaction=(0.45 + 0.4 * young + 0.25 * old) * random.uniform(0.8, 1.25),
        reaction_spread=0.25 + 0.12 * young,
        lift_mean=random.gauss(MEAN_MS / 1000 + 0.05 * young, 0.02),
        lift_spread=SD_MS / 1000 * (1 + 1.5 * young + 0.4 * old),
        to_a_word=_ADULT_SECONDS + (_AT_FIVE_SECONDS - _ADULT_SECONDS) * young,
        hasty=0.05 + 0.15 * young,
        tapping=random.choice(list(Tapping)),
        listens=0.15 + 0.5 * young + 0.3 * old,
        fidget_seconds=(120 - 100 * young) / restless,
        palm=(0.005 + 0.04 * young) * restless,
        blunder=(0.004 + 0.03 * young) * restless,
        cheats=0.02 * young * restless,
        reads=age >= 8,
    )


def ages_of_a_family(size: int, random: Random) -> list[int]:
    """Always an adult and a five-year-old."""
    spans = [(28, 48), (5, 5), *random.choices([(5, 8), (8, 15), (28, 48), (60, 82)], k=size - 2)]
    return random.sample([random.randint(*span) for span in spans], size)

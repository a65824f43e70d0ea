"""When a bot's finger moves: as people tap along with a beat, or react to a word.

The figures for a beat are from Bååth and Madison (2012), "The subjective difficulty of tapping to
a slow beat", at 600 ms between beats.
"""

from math import log, sqrt
from random import Random

MEAN_MS = -40.0
SD_MS = 44.0
_PERSONAL_SD_MS = 20.0  # some people are always earlier than others
_AUTOCORRELATION = 0.56  # between one error and the next
_WANDER_SD_MS = sqrt(SD_MS**2 - _PERSONAL_SD_MS**2)
_REACTION_MS = 190.0  # of an adult to a sound, as in docs/rules.md
_REACTION_SPREAD = 0.2  # the standard deviation of its logarithm
_SHARE_OF_THE_WINDOW = 0.6


class Reflexes:
    def __init__(self, random: Random) -> None:
        self._random = random
        self._mean = random.gauss(MEAN_MS, _PERSONAL_SD_MS)
        self._wander = random.gauss(0, _WANDER_SD_MS)

    def next_lift_ms(self) -> float:
        fresh = self._random.gauss(0, _WANDER_SD_MS * sqrt(1 - _AUTOCORRELATION**2))
        self._wander = _AUTOCORRELATION * self._wander + fresh
        return self._mean + self._wander

    def next_reaction_ms(self, closes: int) -> float:
        """It is quicker under a narrow window, as people who choose that window would be."""
        usual = min(_REACTION_MS, _SHARE_OF_THE_WINDOW * closes)
        return self._random.lognormvariate(log(usual), _REACTION_SPREAD)

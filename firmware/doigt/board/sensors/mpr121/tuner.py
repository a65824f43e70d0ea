"""Corrects a chip's charges and its own threshold, from what `touch` has learnt of the pads."""

from collections.abc import Sequence
from statistics import median

from doigt.board.sensors.mpr121.chip import RESTING_LEVEL, Tuning
from doigt.board.wiring import ELECTRODES, Thresholds
from doigt.touch.bank import Bank

# The chip's own threshold only pulls its IRQ line, so a false touch there does no harm.
_THRESHOLD_COUNTS, _THRESHOLD_SIGMAS, _MOST_COUNTS = 10, 8, 50
_TOO_HIGH, _OFF_THE_SCALE = 900, 1015


class Tuner:
    def __init__(self) -> None:
        self.tuning: Tuning | None = None  # until the chip has tuned itself
        self._threshold: int | None = None  # until the noise is known

    @property
    def thresholds(self) -> dict[int, Thresholds]:
        touch = self._threshold or _THRESHOLD_COUNTS
        return dict.fromkeys(range(ELECTRODES), Thresholds(touch, touch * 2 // 3))

    def review(self, bank: Bank, levels: Sequence[int]) -> bool:
        """Says whether the chip must be restarted with a new `tuning` or new `thresholds`."""
        assert self.tuning
        factors = _too_high(bank) | _too_high_once_lifted(bank, levels, self.tuning)
        self.tuning = self.tuning.scaled(factors)
        for electrode in factors:
            bank.relearn(electrode)
        if self._threshold is None:
            # Noise that kept crossing the threshold would keep the processor awake.
            noise = median(each.model.noise * RESTING_LEVEL for each in bank.inputs.values())
            above_noise = round(_THRESHOLD_SIGMAS * noise)
            self._threshold = min(max(_THRESHOLD_COUNTS, above_noise), _MOST_COUNTS)
            return bool(factors) or self._threshold > _THRESHOLD_COUNTS
        return bool(factors)


def _too_high(bank: Bank) -> dict[int, float]:
    """By how much to scale the electrodes whose charge was chosen under a finger or a short."""
    return {
        electrode: RESTING_LEVEL / level if level < _OFF_THE_SCALE else 0.5
        for electrode, each in bank.inputs.items()
        if (level := each.model.bare) > _TOO_HIGH and not (each.down or each.bare.proven)
    }


def _too_high_once_lifted(bank: Bank, levels: Sequence[int], tuning: Tuning) -> dict[int, float]:
    """The same where that finger still rests. Its pad is assumed to be like the others."""
    covered = [e for e, each in bank.inputs.items() if each.model.bare_is == "covered"]
    if not covered:
        return {}
    picofarads = {e: tuning.picofarads(e, levels[e]) for e in bank.inputs}
    usual = sorted(picofarads.values())[len(picofarads) // 4]
    bare = {e: levels[e] * picofarads[e] / usual for e in covered}
    return {e: RESTING_LEVEL / level for e, level in bare.items() if level > _TOO_HIGH}

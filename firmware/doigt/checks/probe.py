"""Reads the level of every electrode, wired or not, for the checks and for calibration."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import fmean, median

from msgspec import Struct

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import Chip, Garbled, Snapshot
from doigt.board.wiring import Electrode, hexadecimal
from doigt.language import _

_TRIES = 8
_REST_SAMPLES = 200
_REST_SECONDS = 0.007  # longer than an update, and out of step with the mains


class Rest(Struct, frozen=True):
    """An electrode with no finger on it."""

    level: int
    noise: int  # counts either way
    picofarads: float
    usable: bool
    deviation: float  # of one reading, in counts


def load(bare: float, level: float) -> float:
    """What a finger adds, as a share of the bare pad. Unlike counts, loads add up."""
    return max(bare, 1) / max(level, 1) - 1


def snapshot(chip: Chip) -> Snapshot:
    """From a chip that is running. Raises OSError, but not for a passing error."""
    for _try in range(_TRIES - 1):
        try:
            return _snapshot(chip)
        except Garbled:
            continue
    return _snapshot(chip)


def _snapshot(chip: Chip) -> Snapshot:
    taken = chip.snapshot()
    chip.check_running()
    return taken


def measure_rest(chip: Chip, clock: Clock) -> dict[Electrode, Rest]:
    """Tunes the chip afresh, and leaves it running. Takes a second or two."""
    chip.start({})
    tuning = chip.tuning()
    snapshots = []
    for _sample in range(_REST_SAMPLES):
        clock.sleep(_REST_SECONDS)
        snapshots.append(snapshot(chip))
    rests = {}
    for number, levels in enumerate(zip(*(s.levels for s in snapshots), strict=True)):
        level = round(median(levels))
        usable = sum(s.usable(number) for s in snapshots) > len(snapshots) / 2
        noise, deviation = _noise(levels)
        rest = Rest(level, noise, round(tuning.picofarads(number, level), 2), usable, deviation)
        rests[Electrode(chip.address, number)] = rest
    return rests


def _noise(levels: Sequence[int]) -> tuple[int, float]:
    """From one sample to the next, so that a finger that comes or goes is not taken for noise."""
    steps = sorted(abs(a - b) for a, b in pairwise(levels))
    # Of Gaussian noise, the mean step without the top twentieth is about one deviation.
    return steps[len(steps) * 9 // 10], round(fmean(steps[: len(steps) * 19 // 20]), 2)


def levels(chips: Mapping[int, Chip]) -> dict[Electrode, int]:
    return {
        Electrode(address, number): level
        for address, chip in chips.items()
        for number, level in enumerate(snapshot(chip).levels)
    }


def repeat(
    measure: Callable[[], None], until: Callable[[], object], clock: Clock, seconds: float
) -> bool:
    """False if the time ran out first."""
    deadline = clock.now() + seconds
    while clock.now() < deadline:
        measure()
        if until():
            return True
    return False


def where(electrodes: Iterable[Electrode]) -> str:
    return ", ".join(
        _("electrode {number} of {address}").format(number=e.number, address=hexadecimal(e.address))
        for e in electrodes
    )

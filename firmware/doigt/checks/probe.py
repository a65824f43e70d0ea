"""Reads the level of every electrode, wired or not, for the checks and for calibration."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise
from statistics import median

from msgspec import Struct

from doigt.board.clock import Clock
from doigt.board.sensors.mpr121.chip import Chip, Garbled, Snapshot
from doigt.board.wiring import Electrode, hexadecimal
from doigt.language import _

_TRIES = 8
_REST_SAMPLES = 120
_REST_SECONDS = 0.007  # longer than an update, and out of step with the mains


class Rest(Struct, frozen=True):
    """An electrode with no finger on it."""

    level: int
    noise: int  # counts either way
    picofarads: float
    usable: bool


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
    """Tunes the chip afresh, and leaves it running. Takes a second."""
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
        rest = Rest(level, _noise(levels), round(tuning.picofarads(number, level), 2), usable)
        rests[Electrode(chip.address, number)] = rest
    return rests


def _noise(levels: Sequence[int]) -> int:
    """From one sample to the next, so that a finger that comes or goes is not taken for noise."""
    steps = sorted(abs(a - b) for a, b in pairwise(levels))
    return steps[len(steps) * 9 // 10]


def levels(chips: Mapping[int, Chip]) -> dict[Electrode, int]:
    return {
        Electrode(address, number): level
        for address, chip in chips.items()
        for number, level in enumerate(snapshot(chip).levels)
    }


def where(electrodes: Iterable[Electrode]) -> str:
    return ", ".join(
        _("electrode {number} of {address}").format(number=e.number, address=hexadecimal(e.address))
        for e in electrodes
    )

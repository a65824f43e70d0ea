"""Reads the level of every electrode, whether or not a pad is wired to it."""

from contextlib import suppress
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


class BareLevel(Struct, frozen=True):
    """An electrode with no finger on it."""

    level: int
    noise: int  # counts either way
    picofarads: float
    usable: bool
    deviation: float  # of one reading, in counts


def load(bare: float, level: float) -> float:
    """The capacitance that a finger adds, as a share of the bare pad's. Loads can be summed."""
    return max(bare, 1) / max(level, 1) - 1


def snapshot(chip: Chip) -> Snapshot:
    """Reads the chip. Raises OSError if it has stopped, or if every read is garbled."""
    for _try in range(_TRIES):
        with suppress(Garbled):
            taken = chip.snapshot()
            chip.check_running()
            return taken
    raise Garbled("every read went wrong")


def measure_rest(chip: Chip, clock: Clock) -> dict[Electrode, BareLevel]:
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
        # Noise is judged by the steps between samples, so that a passing finger is not taken for
        # it. For Gaussian noise, the mean step without the top twentieth is about one deviation.
        steps = sorted(abs(a - b) for a, b in pairwise(levels))
        rests[Electrode(chip.address, number)] = BareLevel(
            level,
            noise=steps[len(steps) * 9 // 10],
            picofarads=round(tuning.picofarads(number, level), 2),
            usable=sum(s.usable(number) for s in snapshots) > len(snapshots) / 2,
            deviation=round(fmean(steps[: len(steps) * 19 // 20]), 2),
        )
    return rests


def where(*electrodes: Electrode) -> str:
    message = _("electrode {number} of {address}")
    return ", ".join(
        message.format(number=e.number, address=hexadecimal(e.address)) for e in electrodes
    )

"""One touch chip, with no finger: what it is, whether it keeps running, and how its pads rest."""

from collections.abc import Iterator, Mapping
from itertools import pairwise
from statistics import median

from doigt.board.clock import Clock
from doigt.board.hardware import I2C
from doigt.board.sensors.mpr121.chip import Chip, Garbled, NotRunning, Overcurrent, Tuning
from doigt.board.wiring import Electrode, Wiring, hexadecimal
from doigt.checks.finding import Finding, Status
from doigt.checks.probe import BareLevel, measure_rest, snapshot, where
from doigt.checks.problems import PROBLEMS, Problem
from doigt.language import _
from doigt.referee.pads import Pad

_TRIES = 3
_HEAVIEST_PF = 54  # beyond this a scan outlasts a sample, and a finger is a dozen counts
_NOISIEST = 8.5  # standard deviation, in counts; the pad test judges less against each finger
_SWEEP_MICROAMPS = range(8, 31, 2)
_SWEEP_FALL, _SWEEP_ELECTRODES = 60, 3

# Why a chip that answers has stopped measuring, the graver cause first.
STOPPED = {Overcurrent: PROBLEMS["overcurrent"], NotRunning: PROBLEMS["restarts"]}


class _TwoChips(OSError):
    """Two chips answer at one address."""


class ChipCheck:
    def __init__(self, i2c: I2C, address: int, wiring: Wiring, clock: Clock) -> None:
        self.chip: Chip | None = None  # once it has passed
        self.rests: dict[Electrode, BareLevel] = {}
        self._i2c, self._address, self._wiring, self._clock = i2c, address, wiring, clock

    def findings(self, bus_unreliable: bool) -> Iterator[Finding]:
        at = hexadecimal(self._address)
        name = f"chip {at}"
        errors = [error for _try in range(_TRIES) if not self.chip and (error := self._attempt())]
        problem = _diagnose(errors, bool(self.chip))
        if bus_unreliable and problem is not PROBLEMS["overcurrent"]:
            if not self.chip:
                yield Finding(name, Status.UNKNOWN, _("Not tested: mend the faults above first."))
                return
        elif problem:
            self.chip = None
            yield problem.found(name, address=at)
            return
        yield Finding(name, Status.GOOD, _("An MPR121 that keeps running, with no over-current."))
        pads = self._wiring.pads_on(self._address)
        rests = {pad: self.rests[self._wiring.pads[pad]] for pad in sorted(pads.values())}
        if rests:
            yield from self._levels(f"levels {at}", rests)
            yield from self._noise(f"noise {at}", {p: r for p, r in rests.items() if r.usable})

    def _attempt(self) -> OSError | None:
        try:
            chip = Chip(self._i2c, self._address, self._clock)
            if _two_chips(chip, self._clock):
                raise _TwoChips
            self.rests = measure_rest(chip, self._clock)
        except OSError as error:
            return error
        self.chip = chip
        return None

    def _levels(self, name: str, rests: Mapping[Pad, BareLevel]) -> Iterator[Finding]:
        bad = {p: r for p, r in rests.items() if not r.usable or r.picofarads > _HEAVIEST_PF}
        for pad, rest in bad.items():
            problem = PROBLEMS["heavy"] if rest.usable else PROBLEMS["shorted"]
            place = where(self._wiring.pads[pad])
            yield problem.found(name, [pad], where=place, picofarads=round(rest.picofarads))
        if not bad:
            loads = [rest.picofarads for rest in rests.values()]
            detail = _("Every pad is in range, from {low:.1f} to {high:.1f} pF.")
            yield Finding(name, Status.GOOD, detail.format(low=min(loads), high=max(loads)))

    def _noise(self, name: str, rests: Mapping[Pad, BareLevel]) -> Iterator[Finding]:
        noisy = [pad for pad, rest in rests.items() if rest.deviation > _NOISIEST]
        worst = max((rest.noise for rest in rests.values()), default=0)
        if len(noisy) > max(1, len(rests) / 2):
            address = hexadecimal(self._address)
            yield PROBLEMS["all_noisy"].found(name, address=address, noise=2 * worst)
            return
        for pad in noisy:
            place = where(self._wiring.pads[pad])
            yield PROBLEMS["noisy"].found(name, [pad], where=place, noise=2 * rests[pad].noise)
        if rests and not noisy:
            detail = _("The pads are quiet: ±{noise} counts at most.")
            yield Finding(name, Status.GOOD, detail.format(noise=worst))


def _diagnose(errors: list[OSError], passed: bool) -> Problem | None:
    """The problem that these errors show. A restart or an over-current counts even once."""
    for kind, problem in STOPPED.items():
        if any(isinstance(error, kind) for error in errors):
            return problem
    if passed:
        return None
    if any(isinstance(error, _TwoChips) for error in errors):
        return PROBLEMS["same_address"]
    return PROBLEMS["not_an_mpr121"] if isinstance(errors[-1], Garbled) else PROBLEMS["no_answer"]


def _two_chips(chip: Chip, clock: Clock) -> bool:
    """One chip's levels rise with the charge. Two chips' answers are ANDed, and jump about."""
    sweep = []
    for microamps in _SWEEP_MICROAMPS:
        chip.start({}, Tuning.fixed(microamps))
        samples = []
        for _sample in range(3):
            samples.append(snapshot(chip).levels)
            clock.sleep(0.005)
        sweep.append([median(levels) for levels in zip(*samples, strict=True)])
    falling = sum(
        any(before - after > _SWEEP_FALL for before, after in pairwise(levels))
        for levels in zip(*sweep, strict=True)
    )
    return falling >= _SWEEP_ELECTRODES

"""The checks in order, from the Pi to the pads. Each runs only if those it rests on allow it."""

from collections.abc import Collection, Iterator, Sequence

from doigt.board.hardware import Hardware
from doigt.board.sensors.mpr121.chip import Chip, NotRunning, Overcurrent
from doigt.board.wiring import ELECTRODES, Electrode, Wiring, hexadecimal
from doigt.checks import problems
from doigt.checks.bus import BusCheck
from doigt.checks.chip import ChipCheck
from doigt.checks.finding import Finding, Status, all_ok
from doigt.checks.irq import check_irq
from doigt.checks.pads import built, faulty_pads, learnt_map, misplaced_pads
from doigt.checks.probe import Rest, snapshot
from doigt.checks.system import Platform, check_gpio, check_platform
from doigt.checks.trials import Trials
from doigt.checks.walk import Guide, Press, Walk
from doigt.files.calibration import Calibration
from doigt.language import _
from doigt.referee.pads import ALL_PADS, Pad, seat_of

_MENDED_BY_LEARNING = (55, 67, 76)  # the codes of pads that work, but not where they are expected


class Examination:
    def __init__(
        self, hardware: Hardware, wiring: Wiring, platform: Platform, lit: Collection[int] = ()
    ) -> None:
        """`lit` are the pins that drive LEDs, and must be left alone."""
        self._lit = lit
        self.chips: dict[int, Chip] = {}  # those that work
        self.rests: dict[Electrode, Rest] = {}
        self.presses: dict[Pad, Press] = {}
        self.learnt = Calibration({})  # by the last walk round the pads, even one that failed
        self.obstacles: list[Finding] = []  # faults of the bus or a chip, which hide all else
        self._hardware, self._wiring, self.platform = hardware, wiring, platform

    def without_fingers(self) -> Iterator[Finding]:
        yield check_platform(self.platform)
        finding, gpio = check_gpio(self._hardware, self._wiring, self.platform)
        yield finding
        yield from self.find_chips()
        for chip in () if self.obstacles else self.chips.values():
            yield check_irq(chip, list(self.chips.values()), gpio, self._wiring, self._lit)

    def find_chips(self) -> Iterator[Finding]:
        for finding in self._bus_and_chips():
            if not finding.ok and (finding.code or 0) < problems.IRQ_WRONG_PIN.code:
                self.obstacles.append(finding)
            yield finding

    @property
    def can_play(self) -> bool:
        """After `find_chips`."""
        return self._wiring.addresses[0] in self.chips

    def lacking(self, seats: int) -> Iterator[Finding]:
        """After `find_chips`: a second chip is optional only until its seats are built."""
        needed = {e.address for pad, e in self._wiring.pads.items() if seat_of(pad) <= seats}
        for address in () if self.obstacles else sorted(needed - self.chips.keys()):
            at = hexadecimal(address)
            yield problems.NO_ANSWER.found(f"address {at}", address=at)

    def _bus_and_chips(self) -> Iterator[Finding]:
        bus = BusCheck(self._hardware, self._wiring, self.platform)
        yield from bus.findings()
        for address in bus.chips:
            check = ChipCheck(bus.i2c, address, self._wiring, self._hardware.clock)
            yield from check.findings(bus_unreliable=address in bus.unreliable)
            if check.chip:
                self.chips[address] = check.chip
                self.rests |= check.rests

    def with_fingers(self, guides: Sequence[Guide], seats: int | None) -> Iterator[Finding]:
        """The pad test, after `find_chips`.

        With no number of seats, the last ones are taken as not built if they feel nothing.
        """
        if self.obstacles:
            yield Finding("pads", Status.UNKNOWN, _("Not tested: mend the faults above first."))
        else:
            yield from self._walk_round(guides, seats)

    def calibrate(
        self, guides: Sequence[Guide], seats: int | None
    ) -> tuple[Calibration | None, list[Finding]]:
        """The same test, for its map. None after a fault: half a map is worse than the old one."""
        # A pad's own trouble is left to the walk, which knows which electrodes have pads at all.
        list(self.find_chips())
        findings = self.obstacles or [
            finding
            for finding in self._walk_round(guides, seats)
            if finding.status is not Status.GOOD and finding.code not in _MENDED_BY_LEARNING
        ]
        return self.learnt if all_ok(findings) else None, findings

    def _walk_round(self, guides: Sequence[Guide], seats: int | None) -> Iterator[Finding]:
        room = ALL_PADS[: ELECTRODES * len(self.chips)]
        pads = [pad for pad in ALL_PADS if seat_of(pad) <= seats] if seats else room
        try:
            walk = Walk(self.chips, self.rests, self._hardware.clock, guides)
            for pad in pads:
                self.presses[pad] = walk.press(pad)
            presses = self.presses if seats else built(self.presses)
            known = learnt_map(presses, self._wiring)
            self.learnt = Calibration({pad: known[pad] for pad in presses if pad in known})
            faults = list(faulty_pads(presses, self._wiring, self.rests))
            found = [*faults, *misplaced_pads(presses, self._wiring)]
            yield from found
            yield from _sound_pads(presses, found)
            if silent := [pad for pad in pads if pad not in presses]:
                yield not_built(silent)
            if not faults and seats != 1:  # the first seat is tried again with the others
                yield from Trials(walk, presses, self.rests).findings()
        except OSError:
            yield self._breakdown()

    def _breakdown(self) -> Finding:
        for address, chip in self.chips.items():
            try:
                snapshot(chip)
            except OSError as error:
                known = {Overcurrent: problems.OVERCURRENT, NotRunning: problems.RESTARTS}
                problem = known.get(type(error), problems.NO_ANSWER)
                return problem.found("pads", address=hexadecimal(address))
        return problems.BROKE_OFF.found("pads")


def _sound_pads(presses: dict[Pad, Press], found: Sequence[Finding]) -> Iterator[Finding]:
    faulty = {pad for finding in found for pad in finding.pads}
    if good := {pad: press.depth for pad, press in presses.items() if pad not in faulty}:
        detail = _("{pads}: each on its own electrode, {low} to {high} counts deep.").format(
            pads=", ".join(good), low=min(good.values()), high=max(good.values())
        )
        yield Finding("pads", Status.GOOD, detail)


def not_built(pads: Sequence[Pad]) -> Finding:
    detail = _("Nothing was felt on {pads}. If you built those seats, say so with `--seats`.")
    return Finding("pads", Status.ABSENT, detail.format(pads=", ".join(pads)))

"""The checks in order, from the Pi to the pads. A fault stops the checks that depend on it."""

from collections.abc import Collection, Iterator, Sequence

from doigt.board.hardware import Hardware
from doigt.board.sensors.mpr121.chip import Chip
from doigt.board.wiring import ELECTRODES, Electrode, Wiring, hexadecimal
from doigt.checks.bus import BusCheck
from doigt.checks.chip import STOPPED, ChipCheck
from doigt.checks.finding import Finding, Status, all_ok
from doigt.checks.irq import check_irq
from doigt.checks.pads import faulty_pads, learnt_map, misplaced_pads, without_unbuilt_seats
from doigt.checks.probe import BareLevel, snapshot
from doigt.checks.problems import PROBLEMS
from doigt.checks.prompts import Ask
from doigt.checks.several_fingers import check_several_fingers
from doigt.checks.system import Platform, check_gpio, check_platform
from doigt.checks.walk import Press, Walk
from doigt.files.calibration import Calibration
from doigt.language import _
from doigt.referee.pads import ALL_PADS, Pad, seat_of

# These pads work, though not where they were expected. Storing their places mends that.
_MISPLACED = {PROBLEMS[name].code for name in ("swapped", "unmapped", "button_swapped")}
_FIRST_PAD_CODE = 50


class Examination:
    """One run of the checks. It keeps what they measure, for the later checks and the report."""

    def __init__(
        self, hardware: Hardware, wiring: Wiring, platform: Platform, lit: Collection[int] = ()
    ) -> None:
        """`lit` are the pins that drive LEDs, and must be left alone."""
        self._lit = lit
        self.chips: dict[int, Chip] = {}  # those that work
        self.rests: dict[Electrode, BareLevel] = {}
        self.presses: dict[Pad, Press] = {}
        self.learnt = Calibration({})  # by the last walk round the pads, even one that failed
        self.obstacles: list[Finding] = []  # faults of the bus or a chip, which stop the pad test
        self._hardware, self._wiring, self.platform = hardware, wiring, platform

    def without_fingers(self) -> Iterator[Finding]:
        yield check_platform(self.platform)
        finding, gpio = check_gpio(self._hardware, self._wiring, self.platform)
        yield finding
        yield from self.find_chips()
        for chip in () if self.obstacles else self.chips.values():
            yield check_irq(chip, list(self.chips.values()), gpio, self._wiring, self._lit)

    def find_chips(self) -> Iterator[Finding]:
        """Checks the bus and each chip, and fills in `chips`, `rests` and `obstacles`."""
        for finding in self._bus_and_chips():
            if not finding.ok and (finding.code or 0) < _FIRST_PAD_CODE:
                self.obstacles.append(finding)
            yield finding

    @property
    def can_play(self) -> bool:
        """Whether the first chip works. Call `find_chips` first."""
        return self._wiring.addresses[0] in self.chips

    def missing_chips(self, seats: int) -> Iterator[Finding]:
        """Names each chip that these seats need, and that `find_chips` did not find."""
        needed = {e.address for pad, e in self._wiring.pads.items() if seat_of(pad) <= seats}
        for address in () if self.obstacles else sorted(needed - self.chips.keys()):
            at = hexadecimal(address)
            yield PROBLEMS["no_answer"].found(f"address {at}", address=at)

    def _bus_and_chips(self) -> Iterator[Finding]:
        bus = BusCheck(self._hardware, self._wiring, self.platform)
        yield from bus.findings()
        for address in bus.chips:
            check = ChipCheck(bus.i2c, address, self._wiring, self._hardware.clock)
            yield from check.findings(bus_unreliable=address in bus.unreliable)
            if check.chip:
                self.chips[address] = check.chip
                self.rests |= check.rests

    def with_fingers(self, ask: Ask, seats: int | None) -> Iterator[Finding]:
        """The pad test, after `find_chips`.

        With no number of seats, the last ones are taken as not built if they feel nothing.
        """
        if self.obstacles:
            yield Finding("pads", Status.UNKNOWN, _("Not tested: mend the faults above first."))
        else:
            yield from self._walk(ask, seats)

    def calibrate(self, ask: Ask, seats: int | None) -> tuple[Calibration | None, list[Finding]]:
        """Runs the pad test, and gives the map that it learnt, or None if there was a fault."""
        # A faulty electrode is left to the walk, which finds out whether it has a pad at all.
        list(self.find_chips())
        findings = self.obstacles or list(self._walk(ask, seats))
        findings = [f for f in findings if f.status is not Status.GOOD and f.code not in _MISPLACED]
        return self.learnt if all_ok(findings) else None, findings

    def _walk(self, ask: Ask, seats: int | None) -> Iterator[Finding]:
        room = ALL_PADS[: ELECTRODES * len(self.chips)]
        pads = pads_of_seats(seats) if seats else room
        try:
            walk = Walk(self.chips.values(), self.rests, self._hardware.clock, ask)
            for pad in pads:
                self.presses[pad] = walk.press(pad)
            presses = self.presses if seats else without_unbuilt_seats(self.presses)
            known = learnt_map(presses, self._wiring)
            self.learnt = Calibration({pad: known[pad] for pad in presses if pad in known})
            faults = list(faulty_pads(presses, self._wiring, self.rests))
            found = [*faults, *misplaced_pads(presses, self._wiring)]
            yield from found
            yield from _sound_pads(presses, found)
            if unbuilt := [pad for pad in pads if pad not in presses]:
                yield not_built(unbuilt)
            if not faults and seats != 1:  # set-up tests the first seat again with the others
                yield from check_several_fingers(walk, presses)
        except OSError:
            yield self._why_interrupted()

    def _why_interrupted(self) -> Finding:
        for address, chip in self.chips.items():
            try:
                snapshot(chip)
            except OSError as error:
                problem = STOPPED.get(type(error), PROBLEMS["no_answer"])
                return problem.found("pads", address=hexadecimal(address))
        return PROBLEMS["broke_off"].found("pads")


def _sound_pads(presses: dict[Pad, Press], found: Sequence[Finding]) -> Iterator[Finding]:
    faulty = {pad for finding in found for pad in finding.pads}
    if good := {pad: press.depth for pad, press in presses.items() if pad not in faulty}:
        detail = _("{pads}: each on its own electrode, {low} to {high} counts deep.").format(
            pads=", ".join(good), low=min(good.values()), high=max(good.values())
        )
        yield Finding("pads", Status.GOOD, detail)


def pads_of_seats(seats: int) -> tuple[Pad, ...]:
    return ALL_PADS[: 2 * seats]


def not_built(pads: Sequence[Pad]) -> Finding:
    detail = _("Nothing was felt on {pads}. If you built those seats, say so with `--seats`.")
    return Finding("pads", Status.ABSENT, detail.format(pads=", ".join(pads)))

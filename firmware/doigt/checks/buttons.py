"""The checks of a table with buttons, and the learning of which is on which pin."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing

from doigt.board.hardware import Hardware
from doigt.board.switches import Switches
from doigt.board.wiring import Wiring, default_button_pins
from doigt.checks.examination import Examination, not_built
from doigt.checks.finding import Finding, Status, header_pin
from doigt.checks.problems import TEST_AGAIN, Problem
from doigt.checks.system import Platform, check_gpio, check_platform
from doigt.checks.walk import LIFT_SECONDS, PATIENCE_SECONDS, Guide
from doigt.errors import DeviceError
from doigt.files.calibration import Calibration
from doigt.game import MIN_PLAYERS
from doigt.language import N_, _
from doigt.referee.pads import ALL_PADS, Pad, seat_of

_LOOK_SECONDS, _HELD_SECONDS = 0.02, 0.15

NO_LINES = Problem(71, "{error}", N_("Then check again."))
CLOSED = Problem(
    72,
    N_("Pin {pin}, for {pads}, is at ground with nobody pressing."),
    N_("Part the two wires of that button. If it has three legs, use COM and NO, not NC."),
)
SILENT = Problem(
    73,
    N_("No press was felt on {pads}."),
    N_("One wire of that button goes to pin {pin}, and the other to a ground, such as pin 39."),
)
STICKS = Problem(
    74,
    N_("{pads} stayed down after the finger left."),
    N_("Free the button, or part the two foils, on pin {pin}."),
)
SHARED = Problem(
    75,
    N_("{pads}: pressing one moves the pins of another too."),
    N_("Part the wires on pins {pins}: each button has a pin of its own."),
)
SWAPPED = Problem(
    76,
    N_("These buttons are on the wrong pins: {moves}."),
    N_("Run `doigt calibrate`, which learns any order, or move the wires: {wanted}."),
    with_no_login=TEST_AGAIN,
)


class ButtonExamination(Examination):
    def without_fingers(self) -> Iterator[Finding]:
        yield check_platform(self.platform)
        yield check_gpio(self._hardware, self._wiring, self.platform)[0]
        yield from self.find_chips()

    def find_chips(self) -> Iterator[Finding]:
        expected = self._wiring.button_pins
        try:
            with closing(self._hardware.open_switches(expected.values())) as switches:
                closed = switches.closed()
        except (DeviceError, OSError) as error:
            self.obstacles = [NO_LINES.found("buttons", error=error)]
        else:
            self.obstacles = [
                CLOSED.found(f"pad {pad}", [pad], pin=header_pin(pin))
                for pad, pin in expected.items()
                if pin in closed
            ]
        yield from self.obstacles or [Finding("buttons", Status.GOOD, _("No button is held down."))]

    @property
    def can_play(self) -> bool:
        return all(finding.code != NO_LINES.code for finding in self.obstacles)

    def lacking(self, seats: int) -> Iterator[Finding]:
        yield from ()

    def _walk_round(self, guides: Sequence[Guide], seats: int | None) -> Iterator[Finding]:
        expected = self._wiring.button_pins
        pads = [pad for pad in ALL_PADS if (seat_of(pad) <= seats if seats else pad in expected)]
        try:
            with closing(self._hardware.open_switches(expected.values())) as switches:
                presses = {pad: self._press(switches, pad, guides) for pad in pads}
        except (DeviceError, OSError) as error:
            yield NO_LINES.found("buttons", error=error)
            return
        last = seats or max([MIN_PLAYERS, *(seat_of(p) for p, (on, _) in presses.items() if on)])
        faults = list(self._faults({p: v for p, v in presses.items() if seat_of(p) <= last}))
        yield from faults
        faulty = {pad for fault in faults for pad in fault.pads}
        pins = {pad: min(on) for pad, (on, _stuck) in presses.items() if on and pad not in faulty}
        self.learnt = Calibration({}, pins)
        if unbuilt := [pad for pad in pads if seat_of(pad) > last]:
            yield not_built(unbuilt)
        if moved := {pad: pin for pad, pin in pins.items() if pin != expected.get(pad)}:
            wanted = {pad: expected[pad] for pad in moved if pad in expected}
            yield SWAPPED.found("pads", moved, moves=_listed(moved), wanted=_listed(wanted))
        if good := [pad for pad in pins if pad not in moved]:
            detail = _("{pads}: each on its own pin.").format(pads=", ".join(good))
            yield Finding("pads", Status.GOOD, detail)

    def _faults(self, presses: Mapping[Pad, tuple[set[int], bool]]) -> Iterator[Finding]:
        users: dict[int, list[Pad]] = defaultdict(list)
        for pad, (pins, _stuck) in presses.items():
            for pin in pins:
                users[pin].append(pad)
        expected = default_button_pins() | self._wiring.button_pins
        shared = set()
        for pad, (pins, stuck) in presses.items():
            pads = tuple(sorted({user for pin in pins for user in users[pin]}))
            if not pins:
                # Its own pin, unless the walk found another button there.
                free = [pin for pin in (expected[pad], *expected.values()) if pin not in users]
                yield SILENT.found(f"pad {pad}", [pad], pin=header_pin([*free, expected[pad]][0]))
            elif stuck:
                yield STICKS.found(f"pad {pad}", [pad], pin=header_pin(min(pins)))
            elif max(len(pins), len(pads)) > 1 and pads not in shared:
                shared.add(pads)
                header = ", ".join(str(header_pin(pin)) for pin in sorted(pins))
                yield SHARED.found("pads", pads, pins=header)

    def _press(
        self, switches: Switches, pad: Pad, guides: Sequence[Guide]
    ) -> tuple[set[int], bool]:
        """The pins that it grounds, and whether they stay so."""
        already = switches.closed()
        for guide in guides:
            guide.touch(pad)
        pins = self._held(lambda: switches.closed() - already, PATIENCE_SECONDS)
        for guide in guides:
            guide.lift(pad, felt=bool(pins))
        return pins, bool(pins) and not self._held(lambda: pins - switches.closed(), LIFT_SECONDS)

    def _held(self, look: Callable[[], set[int]], seconds: float) -> set[int]:
        """The first answer that outlasts a bounce."""
        clock = self._hardware.clock
        until, seen, since = clock.now() + seconds, set[int](), clock.now()
        while clock.now() < until:
            clock.sleep(_LOOK_SECONDS)
            if (now := look()) != seen:
                seen, since = now, clock.now()
            elif seen and clock.now() - since >= _HELD_SECONDS:
                return seen
        return set()


def examination_of(
    hardware: Hardware, wiring: Wiring, platform: Platform, lit: Collection[int] = ()
) -> Examination:
    """For whichever sensor the table has."""
    kind = ButtonExamination if wiring.sensor == "buttons" else Examination
    return kind(hardware, wiring, platform, lit)


def _listed(pins: Mapping[Pad, int]) -> str:
    return "; ".join(f"{pad} → {header_pin(pin)}" for pad, pin in pins.items())

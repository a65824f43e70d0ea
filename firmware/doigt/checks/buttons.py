"""The checks of a table with buttons, and the learning of which is on which pin."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing

from doigt.board.hardware import Hardware
from doigt.board.switches import Switches
from doigt.board.wiring import Wiring, default_button_pins
from doigt.checks import prompts
from doigt.checks.examination import Examination, not_built, pads_of_seats
from doigt.checks.finding import Finding, Status, header_pin
from doigt.checks.problems import PROBLEMS
from doigt.checks.system import Platform, check_gpio, check_platform
from doigt.checks.walk import LIFT_SECONDS, PATIENCE_SECONDS
from doigt.errors import DeviceError
from doigt.files.calibration import Calibration
from doigt.game import MIN_PLAYERS
from doigt.language import _
from doigt.referee.pads import Pad, seat_of

_LOOK_SECONDS, _HELD_SECONDS = 0.02, 0.15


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
            self.obstacles = [PROBLEMS["buttons_unreadable"].found("buttons", error=error)]
        else:
            self.obstacles = [
                PROBLEMS["button_closed"].found(f"pad {pad}", [pad], pin=header_pin(pin))
                for pad, pin in expected.items()
                if pin in closed
            ]
        yield from self.obstacles or [Finding("buttons", Status.GOOD, _("No button is held down."))]

    @property
    def can_play(self) -> bool:
        return all(
            finding.code != PROBLEMS["buttons_unreadable"].code for finding in self.obstacles
        )

    def missing_chips(self, seats: int) -> Iterator[Finding]:
        yield from ()

    def _walk(self, ask: prompts.Ask, seats: int | None) -> Iterator[Finding]:
        expected = self._wiring.button_pins
        pads = pads_of_seats(seats) if seats else sorted(expected)
        try:
            with closing(self._hardware.open_switches(expected.values())) as switches:
                presses = {pad: self._press(switches, pad, ask) for pad in pads}
        except (DeviceError, OSError) as error:
            yield PROBLEMS["buttons_unreadable"].found("buttons", error=error)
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
            yield PROBLEMS["button_swapped"].found(
                "pads", moved, moves=_listed(moved), wanted=_listed(wanted)
            )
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
                yield PROBLEMS["button_silent"].found(
                    f"pad {pad}", [pad], pin=header_pin([*free, expected[pad]][0])
                )
            elif stuck:
                yield PROBLEMS["button_sticks"].found(
                    f"pad {pad}", [pad], pin=header_pin(min(pins))
                )
            elif max(len(pins), len(pads)) > 1 and pads not in shared:
                shared.add(pads)
                header = ", ".join(str(header_pin(pin)) for pin in sorted(pins))
                yield PROBLEMS["button_shared"].found("pads", pads, pins=header)

    def _press(self, switches: Switches, pad: Pad, ask: prompts.Ask) -> tuple[set[int], bool]:
        """The pins that this button grounds, and whether they stay grounded afterwards."""
        already = switches.closed()
        ask(prompts.touch(pad))
        pins = self._held(lambda: switches.closed() - already, PATIENCE_SECONDS)
        ask(prompts.lift(pad, felt=bool(pins)))
        return pins, bool(pins) and not self._held(lambda: pins - switches.closed(), LIFT_SECONDS)

    def _held(self, look: Callable[[], set[int]], seconds: float) -> set[int]:
        """Waits for `look` to give the same pins for longer than a bounce."""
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

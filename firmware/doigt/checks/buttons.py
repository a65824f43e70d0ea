"""The checks of a table with buttons, and the learning of which is on which pin."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import closing
from typing import NamedTuple

from doigt.board.hardware import Hardware
from doigt.board.switches import Switches
from doigt.board.wiring import Wiring, default_button_pins
from doigt.checks import prompts
from doigt.checks.examination import Examination, not_built, pads_of_seats
from doigt.checks.finding import Finding, Status, header_pin
from doigt.checks.problems import PROBLEMS
from doigt.checks.system import Platform
from doigt.checks.walk import LIFT_SECONDS, PATIENCE_SECONDS
from doigt.errors import DeviceError
from doigt.files.calibration import Calibration
from doigt.game import MIN_PLAYERS
from doigt.language import _
from doigt.referee.pads import Pad, seat_of

_LOOK_SECONDS, _HELD_SECONDS = 0.02, 0.15
_UNREADABLE = PROBLEMS["buttons_unreadable"]


class _Press(NamedTuple):
    pins: set[int]  # that went to ground
    stuck: bool


class ButtonExamination(Examination):
    """The same checks for a table that has no chips, so `find_chips` looks at the buttons."""

    def find_chips(self) -> Iterator[Finding]:
        expected = self._wiring.button_pins
        try:
            with closing(self._hardware.open_switches(expected.values())) as switches:
                closed = switches.closed()
        except (DeviceError, OSError) as error:
            self.obstacles = [_UNREADABLE.found("buttons", error=error)]
        else:
            self.obstacles = [
                PROBLEMS["button_closed"].found(f"pad {pad}", [pad], pin=header_pin(pin))
                for pad, pin in expected.items()
                if pin in closed
            ]
        yield from self.obstacles or [Finding("buttons", Status.GOOD, _("No button is held down."))]

    @property
    def can_play(self) -> bool:
        return all(finding.code != _UNREADABLE.code for finding in self.obstacles)

    def missing_chips(self, seats: int) -> Iterator[Finding]:
        yield from ()

    def _walk(self, ask: prompts.Ask, seats: int | None) -> Iterator[Finding]:
        expected = self._wiring.button_pins
        pads = pads_of_seats(seats) if seats else sorted(expected)
        try:
            with closing(self._hardware.open_switches(expected.values())) as switches:
                presses = {pad: self._press(switches, pad, ask) for pad in pads}
        except (DeviceError, OSError) as error:
            yield _UNREADABLE.found("buttons", error=error)
            return
        last = seats or max([MIN_PLAYERS, *(seat_of(pad) for pad in pads if presses[pad].pins)])
        faults = list(self._faults({pad: presses[pad] for pad in pads if seat_of(pad) <= last}))
        yield from faults
        faulty = {pad for fault in faults for pad in fault.pads}
        pins = {
            p: min(press.pins) for p, press in presses.items() if press.pins and p not in faulty
        }
        self.learnt = Calibration({}, pins)
        if unbuilt := [pad for pad in pads if seat_of(pad) > last]:
            yield not_built(unbuilt)
        if moved := {pad: pin for pad, pin in pins.items() if pin != expected.get(pad)}:
            wanted = _listed({pad: expected[pad] for pad in moved if pad in expected})
            problem = PROBLEMS["button_swapped"]
            yield problem.found("pads", moved, moves=_listed(moved), wanted=wanted)
        if good := [pad for pad in pins if pad not in moved]:
            detail = _("{pads}: each on its own pin.").format(pads=", ".join(good))
            yield Finding("pads", Status.GOOD, detail)

    def _faults(self, presses: Mapping[Pad, _Press]) -> Iterator[Finding]:
        expected = default_button_pins() | self._wiring.button_pins
        taken = {pin for press in presses.values() for pin in press.pins}
        named: list[list[Pad]] = []
        for pad, (pins, stuck) in presses.items():
            name, sharing = f"pad {pad}", [p for p in presses if presses[p].pins & pins]
            if not pins:
                # Its own pin, unless the walk found another button there.
                free = (pin for pin in (expected[pad], *expected.values()) if pin not in taken)
                pin = header_pin(next(free, expected[pad]))
                yield PROBLEMS["button_silent"].found(name, [pad], pin=pin)
            elif stuck:
                yield PROBLEMS["button_sticks"].found(name, [pad], pin=header_pin(min(pins)))
            elif max(len(pins), len(sharing)) > 1 and sharing not in named:
                named.append(sharing)
                header = ", ".join(str(header_pin(pin)) for pin in sorted(pins))
                yield PROBLEMS["button_shared"].found("pads", sharing, pins=header)

    def _press(self, switches: Switches, pad: Pad, ask: prompts.Ask) -> _Press:
        already = switches.closed()
        ask(prompts.touch(pad))
        pins = self._held(lambda: switches.closed() - already, PATIENCE_SECONDS)
        ask(prompts.lift(pad, felt=bool(pins)))
        stuck = bool(pins) and not self._held(lambda: pins - switches.closed(), LIFT_SECONDS)
        return _Press(pins, stuck)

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
    """The checks for whichever sensor the table has."""
    kind = ButtonExamination if wiring.sensor == "buttons" else Examination
    return kind(hardware, wiring, platform, lit)


def _listed(pins: Mapping[Pad, int]) -> str:
    return "; ".join(f"{pad} → {header_pin(pin)}" for pad, pin in pins.items())

"""Arcade buttons or foil contacts as a `Source`."""

from collections.abc import Callable, Collection
from math import inf

from doigt.board.hardware import Hardware
from doigt.board.sensors.debounce import Debouncer
from doigt.board.sensors.levels import Level
from doigt.board.sensors.source import Pace
from doigt.board.wiring import Wiring
from doigt.referee.pads import Pad
from doigt.referee.signals import Gap, PadsBack, PadsOut, Signal

_NAME = "GPIO"
_INTERVALS = {"timing": 0.01, "playing": 0.1, "idle": 1.0}  # a change wakes us besides
_INTERRUPT_SECONDS = 0.002  # the kernel may not yet have queued a change that it has dated


def open_buttons(
    hardware: Hardware, wiring: Wiring, wake: Callable[[], None]
) -> tuple[list["Buttons"], list[Signal]]:
    """Raises DeviceError."""
    return [Buttons(hardware, wiring, wake)], []


class Buttons:
    def __init__(self, hardware: Hardware, wiring: Wiring, wake: Callable[[], None]) -> None:
        self._clock = hardware.clock
        self._pads = {pin: pad for pad, pin in wiring.button_pins.items()}
        self.pads = tuple(sorted(wiring.button_pins))
        self._switches = hardware.open_switches(self._pads)
        self._contacts = self._fresh_contacts()
        self._polled_at = self._changed_at = self._clock.now()
        self._woken = self._to_read = True
        self._failing = False

        def changed() -> None:
            self._woken = True
            wake()

        self._switches.listen(changed)

    def due(self, pace: Pace) -> float:
        decided = min((contact.due for contact in self._contacts.values()), default=inf)
        decided += 2 * _INTERRUPT_SECONDS
        return -inf if self._woken else min(decided, self._polled_at + _INTERVALS[pace])

    def poll(self, pace: Pace) -> list[Signal]:
        self._woken, self._polled_at = False, self._clock.now()
        try:
            signals = self._news()
        except OSError:
            failed, self._failing, self._to_read = self._failing, True, True
            self._contacts = self._fresh_contacts()
            return [] if failed else [PadsOut(self.pads, "dead", _NAME)]
        mended, self._failing = self._failing, False
        return [PadsBack(self.pads), *signals] if mended else signals

    def hold(self, until: float) -> None:
        """Nothing here is slow."""

    def settled(self) -> float:
        undecided = (contact.opened_at for contact in self._contacts.values())
        return min([self._polled_at - _INTERRUPT_SECONDS, *undecided])

    def seat(self, pads: Collection[Pad]) -> None:
        """Nothing here depends on who plays."""

    def reset(self) -> None:
        self._woken = self._to_read = True

    def levels(self) -> list[Level]:
        """As a level of 1 that a press takes to 0."""
        down = {pin: contact.down for pin, contact in self._contacts.items()}
        return [
            Level(p, 0, pin, 1 - down[pin], 1, 1, 1, down[pin]) for pin, p in self._pads.items()
        ]

    def frames(self, keep: bool) -> None:
        """A button has no levels to keep."""

    def close(self) -> None:
        self._switches.close()

    def _news(self) -> list[Signal]:
        signals: list[Signal] = []
        for pin, closed, at, after_a_loss in self._switches.changes():
            if after_a_loss:
                self._to_read = True
                signals.append(Gap(self.pads, self._changed_at, self._polled_at))
            self._changed_at = at
            signals += self._contacts[pin].change(closed, at)
        if self._to_read:
            closed_pins, self._to_read = self._switches.closed(), False
            for pin, contact in self._contacts.items():
                signals += contact.change(pin in closed_pins, self._clock.now())
        for contact in self._contacts.values():
            signals += contact.decide(self._polled_at - _INTERRUPT_SECONDS)
        return signals

    def _fresh_contacts(self) -> dict[int, Debouncer]:
        return {pin: Debouncer(pad) for pin, pad in self._pads.items()}

"""Copper and wires, as capacitance in picofarads.

The levels are those of a public bench log, at the chip's reset charge: about 405 counts with
nothing attached, 334 on a wired pad, and 42 fewer under a finger through 1.6 mm of plastic.
"""

from collections.abc import Callable, Iterable
from math import inf, nan

from doigt_sim.piecewise import Piecewise

INPUT_PF = 6.1
PAD_PF = 1.33
FINGER_PF = 1.07
TUNED_LEVEL = 724  # of a bare pad after autoconfig: depths and noise are in counts at that charge


def finger_picofarads(depth: float) -> float:
    """Of a finger that lowers a usual pad by this many counts."""
    return (INPUT_PF + PAD_PF) * depth / (TUNED_LEVEL - depth)


class Finger:
    """A finger with no flaw. Those of `doigt_sim.hands` are more like real ones."""

    def __init__(self) -> None:
        self.down = False
        self.contact = Piecewise(0.0)  # from 0 to 1
        self.still_from = -inf  # from when `share` no longer changes
        self.changed: Callable[[], None] = lambda: None  # tells its pad to look again

    def share(self, at: float) -> float:
        """What the pad feels, as a share of the finger's usual capacitance."""
        return self.contact.at(at)

    def move(self, down: bool, start: float, seconds: float) -> None:
        """It is halfway on or off after half of these seconds."""
        self.down = down
        self.contact.set_from(start, (start + seconds, float(down)))
        self.still_from = self.contact.still_from


class CopperPad:
    def __init__(
        self, rest_pf: float = PAD_PF, finger_pf: float = FINGER_PF, finger: Finger | None = None
    ) -> None:
        self.rest_pf = rest_pf
        self.finger_pf = finger_pf
        self.finger = finger or Finger()
        self.finger.changed = self._changed
        self.land_seconds: float | None = None  # by default, drawn for each landing
        self.listeners: list[Callable[[], None]] = []

    @property
    def down(self) -> bool:
        return self.finger.down

    def move(self, down: bool, start: float, seconds: float) -> None:
        if down != self.down:
            self.finger.move(down, start, seconds)
            self._changed()

    def shift(self, picofarads: float) -> None:
        """Drift, or a lead clipped on."""
        self.rest_pf += picofarads
        self._changed()

    def _changed(self) -> None:
        for listener in self.listeners:
            listener()


class Lead:
    """All that hangs on one electrode: nothing, its pad, or two pads bridged."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.pads: list[CopperPad] = []
        self.extra_pf = 0.0
        self.usual_noise = 1.0  # the table's, as a standard deviation in counts
        self.noise = 1.0  # a fault's: each unit above 1 adds a count to `usual_noise`
        self.leaks: list[tuple[Lead, float]] = []  # whose fingers it feels, and what share of them
        self._listeners = [changed]
        self._changed()

    def connect(self, pads: Iterable[CopperPad]) -> None:
        for pad in self.pads:
            pad.listeners.remove(self._changed)
        self.pads = list(pads)
        for pad in self.pads:
            pad.listeners.append(self._changed)
        self._changed()

    def leak_from(self, other: "Lead", share: float) -> None:
        self.leaks.append((other, share))
        other._listeners.append(self._listeners[0])

    def disturb(self, *, extra_pf: float | None = None, noise: float | None = None) -> None:
        """A short to ground is a very large `extra_pf`."""
        self.extra_pf = self.extra_pf if extra_pf is None else extra_pf
        self.noise = self.noise if noise is None else noise
        self._changed()

    @property
    def bare_pf(self) -> float:
        return INPUT_PF + self.extra_pf + sum([pad.rest_pf for pad in self.pads])

    def touch_pf(self, at: float) -> float:
        """What fingers add, through its own pads and from its neighbours."""
        total = self._felt_pf if at == self._felt_at else self._feel(at)
        for other, share in self.leaks:
            total += share * (other._felt_pf if at == other._felt_at else other._feel(at))
        return total

    @property
    def still_from(self) -> float:
        return max([self._still_from, *(other._still_from for other, _share in self.leaks)])

    def _feel(self, at: float) -> float:
        felt = 0.0
        for pad in self.pads:
            felt += pad.finger_pf * pad.finger.share(at)
        self._felt_at, self._felt_pf = at, felt
        return felt

    def _changed(self) -> None:
        self._felt_at, self._felt_pf = nan, 0.0
        self._still_from = max((pad.finger.still_from for pad in self.pads), default=-inf)
        for listener in self._listeners:
            listener()

"""Where a fault strikes, and for how long."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf

from doigt.errors import BadInput
from doigt.language import _
from doigt.referee.pads import Pad
from doigt_sim.mpr121 import EmulatedMPR121
from doigt_sim.pads import CopperPad, Lead
from doigt_sim.rig import Rig


@dataclass(frozen=True)
class Target:
    rig: Rig
    pad: Pad
    address: int
    seconds: float  # infinite if it never ends

    @property
    def chip(self) -> EmulatedMPR121:
        return self.rig.chips[self.address]

    @property
    def copper(self) -> CopperPad:
        return self.rig.pads[self.pad]

    @property
    def lead(self) -> Lead:
        return self.lead_of(self.pad)

    @property
    def second_address(self) -> int:
        if len(self.rig.chips) < 2:
            raise BadInput(_("This fault needs a table with two touch chips."))
        return list(self.rig.chips)[1]

    def lead_of(self, pad: Pad) -> Lead:
        electrode = self.rig.wiring.pads.get(pad)
        if electrode is None or electrode.address not in self.rig.chips:
            raise BadInput(_("Pad {pad} is not wired to a touch chip.").format(pad=pad))
        return self.rig.chips[electrode.address].leads[electrode.number]

    def afterwards(self, undo: Callable[[], object]) -> None:
        """Calls `undo` when the fault ends, if it ever does."""
        if self.seconds < inf:
            self.rig.clock.at(self.rig.clock.now() + self.seconds, undo)

    def set(self, thing: object, name: str, faulty: object, sound: object) -> None:
        """Gives an attribute a faulty value while the fault lasts."""
        setattr(thing, name, faulty)
        self.afterwards(lambda: setattr(thing, name, sound))

    def every(self, interval: float, action: Callable[[], object]) -> None:
        """Repeats an action, from now until the fault ends."""
        clock = self.rig.clock
        until = clock.now() + self.seconds

        def again() -> None:
            action()
            if clock.now() + interval < until:
                clock.at(clock.now() + interval, again)

        again()

"""Fingers that visit each pad in turn, for as long as the clock runs."""

from itertools import cycle

from doigt_sim.rig import Rig

_FIRST_SECONDS, _EVERY_SECONDS, _REST_SECONDS = 0.4, 0.6, 0.4


def tap_in_turn(rig: Rig) -> None:
    pads = cycle(sorted(rig.wiring.pads))

    def tap() -> None:
        pad, now = next(pads), rig.clock.now()
        rig.move(pad, True)
        rig.move(pad, False, now + _REST_SECONDS)
        rig.clock.at(now + _EVERY_SECONDS, tap)

    rig.clock.at(rig.clock.now() + _FIRST_SECONDS, tap)

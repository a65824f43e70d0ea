"""The hands of an adult builder, who does what is asked."""

from collections.abc import Sequence

from doigt.checks.walk import Guide
from doigt.referee.pads import Pad, seat_of
from doigt_sim.rig import Rig

_REACH_SECONDS, _REACT_SECONDS = 0.6, 0.3


class Builder(Guide):
    def __init__(self, rig: Rig, fingers: int = 4) -> None:
        """`fingers` is how many pads they can reach at once. They take every player's place."""
        self._rig, self._fingers = rig, fingers
        weights = rig.tabletop.weights
        for pad, copper in rig.pads.items():
            copper.finger_pf /= weights[seat_of(pad)]
        weights.update(dict.fromkeys(weights, 1.0))

    def touch(self, pad: Pad) -> None:
        self._move([pad], True)

    def lift(self, pad: Pad, felt: bool) -> None:
        self._move([pad], False)

    def add(self, pads: Sequence[Pad], kept: Pad) -> None:
        self._move(pads[: self._fingers - 1], True)

    def keep(self, pad: Pad, lifted: Sequence[Pad]) -> None:
        self._move(lifted, False)

    def release(self, pads: Sequence[Pad], done: bool) -> None:
        self._move(pads, False)

    def _move(self, pads: Sequence[Pad], down: bool) -> None:
        at = self._rig.clock.now() + (_REACH_SECONDS if down else _REACT_SECONDS)
        for pad in pads:
            self._rig.move(pad, down, at)

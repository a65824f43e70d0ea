"""The hands of an adult builder, who does what is asked."""

from doigt.checks.prompts import Prompt
from doigt.referee.pads import Pad, seat_of
from doigt_sim.rig import Rig

_REACH_SECONDS, _REACT_SECONDS = 0.6, 0.3


class Builder:
    def __init__(self, rig: Rig, fingers: int = 4) -> None:
        """`fingers` is how many pads they can reach at once. They replace the players' fingers."""
        self._rig, self._fingers = rig, fingers
        self._down: tuple[Pad, ...] = ()
        weights = rig.tabletop.weights
        for pad, copper in rig.pads.items():
            copper.finger_pf /= weights[seat_of(pad)]
        weights.update(dict.fromkeys(weights, 1.0))

    def __call__(self, prompt: Prompt) -> None:
        wanted = prompt.pads[: self._fingers] if prompt.kind in ("first", "next") else ()
        now = self._rig.clock.now()
        for pad in self._down:
            if pad not in wanted:
                self._rig.move(pad, False, now + _REACT_SECONDS)
        for pad in wanted:
            if pad not in self._down:
                self._rig.move(pad, True, now + _REACH_SECONDS)
        self._down = wanted

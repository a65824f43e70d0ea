"""One table's pads, noise and fingers, drawn at random from a seed."""

from collections.abc import Sequence
from math import inf
from random import Random

from doigt.referee.pads import ALL_PADS, SEATS, Pad
from doigt_sim.hands import Hands
from doigt_sim.hands.assumed import AssumedHands
from doigt_sim.hands.physical import PhysicalHands
from doigt_sim.hands.recorded import RecordedHands
from doigt_sim.pads import PAD_PF, CopperPad
from doigt_sim.tables import NOTICE_SECONDS, Build, Flaws, flaws_of

_INSTANT = 1e-6


class Tabletop:
    def __init__(self, table: str, seed: int, seats: Sequence[int] = SEATS) -> None:
        """Raises BadInput."""
        random = Random(f"tabletop {seed}")
        self.flaws = flaws_of(table)
        self.hands: Hands
        if isinstance(self.flaws, Flaws):
            self.hands = AssumedHands(self.flaws, random, seats)
        elif isinstance(self.flaws, Build):
            self.hands = PhysicalHands(self.flaws, random, seats)
        else:
            self.hands = RecordedHands(self.flaws, random)
        hands = self.hands
        self.adult_pf, self.weights, self.noise = hands.adult_pf, hands.weights, hands.noise
        self.lay, self.feint, self.count_in = hands.lay, hands.feint, hands.count_in
        # No two pads, and no two fingers, are quite alike.
        self.pads = {
            name: CopperPad(PAD_PF * random.uniform(0.85, 1.15), *hands.finger(name))
            for name in ALL_PADS
        }
        self._planned = dict.fromkeys(ALL_PADS, -inf)
        self._last_moves = dict.fromkeys(ALL_PADS, (False, -inf))

    def plan(
        self, pad: Pad, down: bool, now: float, at: float | None, seconds: float | None = None
    ) -> tuple[float, float]:
        """When a move begins and how long it takes, for its middle to be `at` if there is time."""
        middle = now if at is None else at
        was_down, moved_at = self._last_moves[pad]
        if down != was_down:
            self._last_moves[pad] = down, middle
        if seconds is None:
            usual = down and self.pads[pad].land_seconds
            hurried = 2 * max(middle - now, NOTICE_SECONDS)
            seconds = usual or min(self.hands.move_seconds(pad, down, middle - moved_at), hurried)
        if at is None:
            return now, seconds
        if at >= self._planned[pad] > now:  # it must not overtake the move before
            seconds = min(seconds, 2 * (at - self._planned[pad]) + _INSTANT)
        self._planned[pad] = at
        return max(now, at - seconds / 2), seconds

"""Follows the levels during a call, where the chip's own status may be wrong.

The baseline stands still under a finger, and fingers rest nearly all the time. So drift adds up,
until a bare pad still reads as touched. And loud noise can pass for a lift or a return.
"""

from collections import deque

from doigt.board.sensors.levels import Level

_STEADY_COUNTS = 8
_STALE_COUNTS = 8  # a bare pad this far under its baseline has drifted
_ZIGZAG_COUNTS = 12
_ZIGZAGS = 3  # a bounce, or a quick return, makes one


class Depth:
    """Of one finger, from its level at the start of the count-in."""

    def __init__(self, resting: Level) -> None:
        self.share = resting.release / resting.drop  # as `lift_delay` takes it
        self.rest: int | None = None  # the bare pad's level, if its baseline is stale
        self.lifted_at: float | None = None
        # On bare copper a finger that merely eases loses half its depth, but stays deep.
        self._bare_below = min(resting.drop / 2, 2 * resting.touch)
        self._levels: deque[int] = deque(maxlen=3)
        self._bare_for = self._zigzags = 0

    def casts_doubt(self, now: Level, in_call: bool) -> bool:
        self._levels.append(now.level)
        self._bare_for = self._bare_for + 1 if now.drop < self._bare_below else 0
        if self._bare_for >= 3 and max(self._levels) - min(self._levels) <= _STEADY_COUNTS:
            highest = max(self._levels)
            self.rest = highest if now.baseline - highest >= _STALE_COUNTS else None
        zigzag = in_call and self._zigzag()  # after it, taps zigzag too
        self._zigzags += zigzag
        return (now.touched and self._bare_for > 1) or (zigzag and self._zigzags >= _ZIGZAGS)

    def late_lift(self, now: Level) -> float | None:
        """Once: the time of a lift that a stale baseline may have kept the chip from seeing."""
        if self.rest is None or now.baseline - self.rest < now.release / 2:
            return None
        lifted_at, self.lifted_at = self.lifted_at, None
        return lifted_at

    def _zigzag(self) -> bool:
        if len(self._levels) < 3:
            return False
        before, middle, after = self._levels
        return (
            not min(before, after) - _ZIGZAG_COUNTS <= middle <= max(before, after) + _ZIGZAG_COUNTS
        )

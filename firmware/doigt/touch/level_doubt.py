"""Reasons to think that a pad was not bare when its bare level was taken."""

from math import inf

from doigt.touch.landing import HAND_GONE_SECONDS

_SURELY_BARE_SECONDS = 2.0  # no resting finger keeps so still for so long
_FLUTTERS = 3
_TREMBLING_SLICES = 15


class LevelDoubt:
    def __init__(self) -> None:
        self.hand_near = False  # when the level was taken, so it may yet rise
        self._hand_near_at = -inf
        self._was_held = False  # and its finger may only have seemed to lift
        self._seen_bare = True
        self._flutters = self._trembling_slices = 0

    def begin_again(self) -> None:
        self._seen_bare = False
        self._flutters = self._trembling_slices = 0

    def note_a_hand(self, now: float, on_the_pad: bool = False) -> None:
        self.hand_near, self._hand_near_at = True, now
        self._was_held |= on_the_pad

    def note_a_flutter(self) -> None:
        """A lift that came straight back."""
        self._flutters += 1

    def note_the_noise(self, trembles: bool) -> None:
        """At each slice. `trembles` says that the "bare" pad stirs much as its fingers do."""
        self._trembling_slices = self._trembling_slices + 1 if trembles and self.hand_near else 0

    def note_a_slice(self, now: float, bare_for: float) -> None:
        self._seen_bare |= bare_for > _SURELY_BARE_SECONDS
        self.hand_near &= min(bare_for, now - self._hand_near_at) < HAND_GONE_SECONDS

    def is_a_finger_s(self, faint: bool) -> bool:
        """`faint` says that all the fingers felt here were slight."""
        suspect = self._was_held or (faint and not self.hand_near)
        fluttered = suspect and self._flutters >= _FLUTTERS and not self._seen_bare
        return fluttered or self._trembling_slices >= _TREMBLING_SLICES

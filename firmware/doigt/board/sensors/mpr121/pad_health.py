"""Notices pads that no finger explains: touched for ever, or flickering."""

from collections import defaultdict, deque

STUCK_SECONDS = 90.0
_BLIP_SECONDS = 0.01
_BLIPS = 8  # within a second; a finger's own chatter makes two or three
_CALM_SECONDS = 2.0


class PadHealth:
    """Pads are electrode numbers here."""

    def __init__(self) -> None:
        self.noisy: set[int] = set()
        self._changed_at: dict[int, float] = {}
        self._touched_at: dict[int, float] = {}
        self._blips: defaultdict[int, deque[float]] = defaultdict(lambda: deque(maxlen=_BLIPS))

    def changed(self, electrode: int, down: bool, at: float) -> None:
        previous = self._changed_at.get(electrode)
        self._changed_at[electrode] = at
        self._touched_at.pop(electrode, None)
        if down:
            self._touched_at[electrode] = at
        if previous is not None and at - previous < _BLIP_SECONDS:
            blips = self._blips[electrode]
            blips.append(at)
            if len(blips) == _BLIPS and at - blips[0] < 1:
                self.noisy.add(electrode)

    def forgive(self, now: float) -> None:
        self.noisy = {e for e in self.noisy if now - self._blips[e][-1] < _CALM_SECONDS}

    def newly_stuck(self, now: float) -> list[int]:
        """Only ever reported: a hold of any length may be a finger, and stays a hold."""
        stuck = [e for e, since in self._touched_at.items() if now - since >= STUCK_SECONDS]
        for electrode in stuck:
            del self._touched_at[electrode]
        return stuck

"""Looks at the fingers' record of one call, and decides whether it can be trusted."""

from doigt.referee.fingers import Fingers, moves
from doigt.referee.pads import Pad, seat_of
from doigt.referee.reading import Layout, Reading, read
from doigt.referee.signals import Edge
from doigt.referee.timing import BOUNCE_MS, COMMITTED_MS, Timing, ms_between


class Watch:
    def __init__(self, fingers: Fingers, layout: Layout, beat: float, timing: Timing) -> None:
        self._fingers = fingers
        self.layout = layout
        self.pads = tuple(sorted(pad for card in layout for pad in card))
        self.beat = beat
        self.timing = timing
        self._since = self._at(COMMITTED_MS - 0.5)  # times are rounded to the millisecond

    def stops_count_in(self, edge: Edge) -> bool:
        surely_before = edge.at + edge.slack < self._since
        return edge.pad in self.pads and not (edge.down or edge.doubtful) and surely_before

    @property
    def complete_at(self) -> float:
        """The time of the count, or a little later if a last move may yet prove a bounce."""
        return self._at(max(map(self._settled_ms, self.pads)))

    def reading(self) -> Reading | None:
        """None if the sensor left any doubt."""
        touches = {pad: self._fingers.touches(pad, self._since) for pad in self.pads}
        # A finger that eased earlier, and was not seen back in time, may have left.
        resting = all(each and each[0].began < self._since for each in touches.values())
        edges = (edge for pad in self.pads for edge in self._fingers.edges(pad, self._since))
        span = self._at(COMMITTED_MS - BOUNCE_MS), self._at(self.timing.ends + BOUNCE_MS)
        could_hide_a_lift = self._fingers.unwatched_ms(self.pads, *span) >= BOUNCE_MS
        if not resting or could_hide_a_lift or any(map(self._doubtful, edges)):
            return None
        seen = {pad: moves(each, self.beat) for pad, each in touches.items()}
        return read(self.layout, seen, self.timing)

    def _settled_ms(self, pad: Pad) -> int:
        """Chatter that began before the count is followed to its end."""
        settled = self.timing.ends
        for edge in self._fingers.edges(pad, self._at(settled - BOUNCE_MS)):
            if (ms := self._ms(edge.at)) <= settled:
                settled = max(settled, ms + BOUNCE_MS)
        return settled

    def _doubtful(self, edge: Edge) -> bool:
        earliest, latest = self._ms(edge.at - edge.slack), self._ms(edge.at + edge.slack)
        timing, own = self.timing, self.timing.of(seat_of(edge.pad))
        # Each is the last millisecond on the earlier side.
        limits = (COMMITTED_MS - 1, own.opens - 1, own.closes, timing.ends)
        straddles_a_limit = any(earliest <= limit < latest for limit in limits)
        return straddles_a_limit or (edge.doubtful and self._ms(edge.at) <= timing.ends)

    def _ms(self, at: float) -> int:
        return ms_between(self.beat, at)

    def _at(self, ms: float) -> float:
        return self.beat + ms / 1000

"""Gathers one call's edges, and decides whether they can be trusted."""

from doigt.referee.bounces import debounced
from doigt.referee.pads import Pad
from doigt.referee.reading import Layout, Reading, read
from doigt.referee.signals import Edge, Gap
from doigt.referee.timing import BOUNCE_MS, COMMITTED_MS, Timing, ms_between


class Watch:
    """Starts with every pad in play down."""

    def __init__(self, layout: Layout, beat: float, timing: Timing) -> None:
        self.layout = layout
        self.beat = beat
        self.timing = timing
        self._moves: dict[Pad, list[int]] = {pad: [] for card in layout for pad in card}
        self._doubtful = False
        self._perhaps_off: set[Pad] = set()

    def in_play(self, pad: Pad) -> bool:
        return pad in self._moves

    def stops_count_in(self, edge: Edge) -> bool:
        surely_before = self._ms(edge.at + edge.slack) < COMMITTED_MS
        return self.in_play(edge.pad) and not (edge.down or edge.doubtful) and surely_before

    def feed(self, edge: Edge) -> None:
        """An edge told again is no new move, but it may bring a new doubt."""
        if (times := self._moves.get(edge.pad)) is None:
            return
        ms = self._ms(edge.at)
        if edge.down and ms < COMMITTED_MS and edge.pad in self._perhaps_off:
            self._perhaps_off.remove(edge.pad)  # it only eased, and before that could matter
            times.clear()
            return
        if edge.doubtful and not edge.down and ms < COMMITTED_MS:
            self._perhaps_off.add(edge.pad)
        elif edge.doubtful and COMMITTED_MS <= ms <= self.timing.ends:
            self._doubtful = True
        self._doubtful |= self._straddles_a_limit(edge)
        if edge.down != (len(times) % 2 == 0):
            times.append(ms)

    def feed_gap(self, gap: Gap) -> None:
        """A gap longer than a bounce could hide a whole lift."""
        since = max(self._ms(gap.since), COMMITTED_MS - BOUNCE_MS)
        until = min(self._ms(gap.until), self.timing.ends + BOUNCE_MS)
        self._doubtful |= until - since >= BOUNCE_MS and any(map(self.in_play, gap.pads))

    @property
    def complete_at(self) -> float:
        """The time of the count, or a little later if a last move may yet prove a bounce."""
        return self.beat + max(map(self._settled_ms, self._moves.values())) / 1000

    def reading(self) -> Reading | None:
        """None if the sensor left any doubt."""
        moves = {pad: debounced(times) for pad, times in self._moves.items()}
        doubtful = self._doubtful or self._perhaps_off
        return None if doubtful else read(self.layout, moves, self.timing)

    def _settled_ms(self, times: list[int]) -> int:
        """Chatter that began before the count is followed to its end."""
        settled = self.timing.ends
        for ms in times:
            if ms <= settled:
                settled = max(settled, ms + BOUNCE_MS)
        return settled

    def _straddles_a_limit(self, edge: Edge) -> bool:
        earliest, latest = self._ms(edge.at - edge.slack), self._ms(edge.at + edge.slack)
        timing = self.timing
        # Each is the last millisecond on the earlier side.
        limits = (COMMITTED_MS - 1, timing.opens - 1, timing.closes, timing.ends)
        return any(earliest <= limit < latest for limit in limits)

    def _ms(self, at: float) -> int:
        return ms_between(self.beat, at)

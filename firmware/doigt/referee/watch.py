"""Looks at the fingers' record of one call, and decides whether it can be trusted."""

from collections.abc import Collection

from doigt.referee.fingers import Fingers, moves
from doigt.referee.pads import Pad, pads_of, seat_of
from doigt.referee.reading import Layout, Reading, pads_in, read
from doigt.referee.signals import Doubt, Edge
from doigt.referee.timing import BOUNCE_MS, COMMITTED_MS, Timing, ms_between


class Watch:
    def __init__(
        self,
        fingers: Fingers,
        layout: Layout,
        beat: float,
        timing: Timing,
        remote: Collection[int] = (),
        since: float | None = None,
        tapping: Collection[Pad] = (),
    ) -> None:
        """Moves count from `since`. The `tapping` pads of a caller are taken to have stayed."""
        self._remote = remote  # the seats whose edges come over a network
        self._fingers = fingers
        self.layout = layout
        self.pads = tuple(pad for pad in pads_in(layout) if pad not in tapping)
        self.beat = beat
        self.timing = timing
        # Half a millisecond sooner, since times are rounded.
        self._since = (self._at(COMMITTED_MS) if since is None else since) - 0.0005
        self.taps_from = self._since if tapping else None  # everyone stayed, and a claim began

    def stops_count_in(self, edge: Edge) -> bool:
        surely_before = edge.at + edge.slack < self._since
        return edge.pad in self.pads and not (edge.down or edge.doubtful) and surely_before

    @property
    def complete_at(self) -> float:
        """The time of the count, or a little later if a last move may yet prove a bounce."""
        return self._at(max(map(self._settled_ms, self.pads), default=self.timing.ends))

    @property
    def unseen(self) -> Doubt | None:
        """Why a pad went unwatched during the call, if one did."""
        span = self._since + (0.5 - BOUNCE_MS) / 1000, self._at(self.timing.ends + BOUNCE_MS)
        return self._fingers.unwatched(self.pads, *span, BOUNCE_MS)

    @property
    def doubt(self) -> Doubt | None:
        if cause := self.unseen:
            return cause
        touches = [self._fingers.touches(pad, self._since) for pad in self.pads]
        # A finger that eased earlier, and was not seen back in time, may have left.
        resting = all(each and each[0].began < self._since for each in touches)
        edges = (edge for pad in self.pads for edge in self._fingers.edges(pad, self._since))
        if edge := next(filter(self._doubtful, edges), None):
            return "network" if seat_of(edge.pad) in self._remote else "pads"
        return None if resting else "pads"

    def reading(self) -> Reading | None:
        """None if the sensor left any doubt. A pad on both cards stands for both of its seat's."""
        if self.doubt:
            return None
        seen: dict[Pad, list[int]] = {}
        for side, card in enumerate(self.layout):
            for pad in card:
                name = pads_of(seat_of(pad))[side] if len(self.layout) == 2 else pad
                touches = self._fingers.touches(pad, self._since) if pad in self.pads else []
                seen[name] = moves(touches, self.beat)
        names, size = tuple(seen), len(self.layout[0])
        layout = tuple(names[start : start + size] for start in range(0, len(names), size))
        return read(layout, seen, self.timing)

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
        # The boundaries that change a verdict, each as the last millisecond before it.
        limits = (COMMITTED_MS - 1, own.opens - 1, own.closes, timing.ends)
        straddles_a_limit = any(earliest <= limit < latest for limit in limits)
        return straddles_a_limit or (edge.doubtful and self._ms(edge.at) <= timing.ends)

    def _ms(self, at: float) -> int:
        return ms_between(self.beat, at)

    def _at(self, ms: float) -> float:
        return self.beat + ms / 1000

"""What a referee would make of the moves that a replay found. Times are in ms."""

from bisect import bisect_left
from collections import defaultdict

from doigt.referee.fingers import debounced
from doigt.referee.reading import read
from doigt.referee.timing import BOUNCE_MS, COMMITTED_MS, COUNT_IN_BEATS


class Judge:
    def __init__(self, *replays):
        self._moves, self._blind = defaultdict(list), defaultdict(list)
        for seen in replays:
            for pad, down, ms, doubtful in seen.moves:
                self._moves[pad].append((ms, down, doubtful))
            for pad, since, until in seen.blind:
                self._blind[pad].append((since, until))

    def moves(self, pad, since, until):
        """Each is a time, whether down, and whether doubtful."""
        moves = self._moves[pad]
        return moves[bisect_left(moves, (since,)) : bisect_left(moves, (until,))]

    def down(self, pad, at):
        before = bisect_left(self._moves[pad], (at,))
        return before > 0 and self._moves[pad][before - 1][1]

    def doubts(self, pad, since, until):
        blind = any(start <= until and since <= end for start, end in self._blind[pad])
        return blind or any(doubtful for *_move, doubtful in self.moves(pad, since, until))

    def landings(self, pad, since, until):
        """Those that are neither a bounce nor too brief for a finger."""
        was_down = self.down(pad, since)
        times = [round(ms - since) for ms, *_kind in self.moves(pad, since, until)]
        return len(debounced(times if was_down else [-1000, *times])) // 2

    def call(self, played):
        """The outcome ("right", "wrong", "not sure" or "held up"), its details and the reading."""
        beat, timing = played.beat * 1000, played.timing
        since, until = beat + COMMITTED_MS, beat + timing.ends
        count_in = beat - COUNT_IN_BEATS * timing.tempo
        seats = {pad[0] for pad in played.moves}
        for pad in sorted({*played.moves, *(pad for pad in self._moves if pad[0] in seats)}):
            if self.down(pad, since) != (pad in played.moves):
                return "held up", f"{pad} is {'not ' * (pad in played.moves)}felt", None
        for pad in played.moves:
            if any(
                not (down or doubtful) for _ms, down, doubtful in self.moves(pad, count_in, since)
            ):
                return "held up", f"{pad} stopped the count-in", None
            if self.doubts(pad, since, until):
                return "not sure", f"{pad}, which did {played.moves[pad]}", None
        moves = {
            pad: debounced(
                [round(ms - beat) for ms, *_kind in self.moves(pad, since, until + BOUNCE_MS)]
            )
            for pad in played.moves
        }
        reading = read(played.layout, moves, timing)
        complaint = played.misjudged(reading)
        return "wrong" if complaint else "right", complaint, reading

"""Records a trace for a builder who has only a phone, and sums it up."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import median
from threading import Event

from doigt.app.boards import Board
from doigt.app.recording import News, record_into
from doigt.checks.bench import Bench, Interrupted
from doigt.language import _
from doigt.referee.pads import Pad
from doigt.referee.signals import Edge, Frames

_LONGEST_SECONDS = 600


def record_trace(
    board: Board, path: Path, bench: Bench, show: Callable[[set[Pad]], None]
) -> list[str]:
    """Records until the bench is interrupted, and returns a summary. Raises DoigtError."""
    stop, edges, periods, down = Event(), list[Edge](), list[float](), dict[Pad, bool]()

    def take(batch: News) -> None:
        for news in batch:
            if isinstance(news, Edge):
                edges.append(news)
                down[news.pad] = news.down
            elif isinstance(news, Frames) and len(news.times) > 1:
                periods.append(median(b - a for a, b in pairwise(news.times)))
        show({pad for pad in down if down[pad]})
        try:
            bench.allow_interruption()
        except Interrupted:
            stop.set()

    now = board.hardware.clock.now
    seconds = record_into(path, board.sensor, now, _LONGEST_SECONDS, stop, "", take)
    landings = Counter(edge.pad for edge in edges if edge.down)
    touches = ", ".join(f"{pad} × {count}" for pad, count in sorted(landings.items()))
    length = _("The trace lasts {seconds} s, with a reading every {ms} ms.")
    doubts = _("Landings or lifts marked “not sure”: {count}.")
    return [
        length.format(seconds=round(seconds), ms=round(1000 * median(periods or [0]))),
        _("Touches: {touches}.").format(touches=touches or 0),
        doubts.format(count=sum(edge.doubtful for edge in edges)),
    ]

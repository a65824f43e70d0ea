"""Records a trace for a builder who has only a phone, and sums it up."""

from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import median
from threading import Event

from doigt.app.boards import Board
from doigt.app.recording import News, record_into
from doigt.checks.bench import Interrupted
from doigt.language import _
from doigt.referee.pads import Pad
from doigt.referee.signals import Edge
from doigt.touch.frames import Frames

_LONGEST_SECONDS = 600


class TraceRecorder:
    def __init__(self, between: Callable[[], None], show: Callable[[set[Pad]], None]) -> None:
        """`between` raises Interrupted to end the recording. `show` gets the pads that are down."""
        self._between, self._show = between, show
        self._stop = Event()
        self._down: set[Pad] = set()
        self._touches: Counter[Pad] = Counter()
        self._doubts = 0
        self._periods: list[float] = []

    def record(self, board: Board, path: Path) -> list[str]:
        """Returns what it held, in sentences. Raises DoigtError."""
        now = board.hardware.clock.now
        seconds = record_into(path, board.sensor, now, _LONGEST_SECONDS, self._stop, "", self._take)
        touches = ", ".join(f"{pad} × {count}" for pad, count in sorted(self._touches.items()))
        length = _("The trace lasts {seconds} s, with a reading every {ms} ms.")
        return [
            length.format(seconds=round(seconds), ms=round(1000 * median(self._periods or [0]))),
            _("Touches: {touches}.").format(touches=touches or 0),
            _("Landings or lifts marked “not sure”: {count}.").format(count=self._doubts),
        ]

    def _take(self, batch: News) -> None:
        for news in batch:
            if isinstance(news, Edge):
                (self._down.add if news.down else self._down.discard)(news.pad)
                self._touches.update([news.pad] if news.down else [])
                self._doubts += news.doubtful
            elif isinstance(news, Frames) and len(news.times) > 1:
                self._periods.append(median(b - a for a, b in pairwise(news.times)))
        self._show(self._down)
        try:
            self._between()
        except Interrupted:
            self._stop.set()

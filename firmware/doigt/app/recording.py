"""Records a sensor's levels into a trace, for `doigt record` and the set-up page."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from threading import Event

from doigt.app.boards import Board, simulated_board
from doigt.app.flags import BoardName
from doigt.board.hardware import Pi
from doigt.board.sensors.link import SensorLink
from doigt.board.wiring import Wiring
from doigt.errors import DeviceError
from doigt.files.atomic import sync_file, sync_folder
from doigt.files.refusals import writing_where_asked
from doigt.language import _, terminal_language
from doigt.referee.pads import Pad
from doigt.referee.signals import Frames, Gap, PadsBack, PadsOut, Signal
from doigt.runtime.ports import Sensor
from doigt.show.trouble import pad_trouble
from doigt.store.trace_recorder import TraceRecorder
from doigt.table.events import PadTrouble

_TURN_SECONDS = 0.1
_LAST_BATCH_SECONDS = 0.35
_CHIP_FAILURES = ("lost", "reset", "overcurrent")


News = Sequence[Signal | Frames]


@contextmanager
def live_board(name: BoardName, table: str, wiring: Wiring) -> Iterator[Board]:
    """The caller must hold `lock_board`. On the simulator, fingers touch each pad in turn."""
    if name == "pi":
        with closing(SensorLink(wiring)) as link:
            link.wait_until_live()
            yield Board(Pi(), link)
        return
    from doigt_sim.tapping import tap_in_turn

    board = simulated_board(wiring, table)
    assert board.rig
    with closing(board.sensor):
        tap_in_turn(board.rig)
        yield board


def record_into(
    path: Path,
    sensor: Sensor,
    now: Callable[[], float],
    seconds: float,
    stop: Event,
    advice: str,
    on_news: Callable[[News], None] = lambda news: None,
) -> float:
    """Records until `stop` or for `seconds`, and returns the trace's length in seconds."""
    with writing_where_asked(path):
        file = path.open("w", encoding="utf-8", newline="")
    print(advice, file=sys.stderr, flush=True)
    until = now() + seconds
    recorder = TraceRecorder(file, now(), until)
    try:
        with file:
            try:
                _follow(sensor, now, recorder, until, stop, on_news)
            finally:
                recorder.finish()
                sync_file(file)
                sync_folder(path.parent)
    except OSError as error:
        message = _("{path} stops short ({error}). What it holds can be replayed. Free some space.")
        raise DeviceError(message.format(path=path, error=error.strerror)) from error
    if not recorder.seconds:
        raise DeviceError(_("The touch chips sent no levels. Check their wires."))
    return recorder.seconds


def _follow(
    sensor: Sensor,
    now: Callable[[], float],
    recorder: TraceRecorder,
    until: float,
    stop: Event,
    on_news: Callable[[News], None],
) -> None:
    lost: set[Pad] = set()
    sensor.watch(now(), until)
    while now() < until + _LAST_BATCH_SECONDS:
        if stop.is_set():
            until = min(until, now())
        on_news(batch := sensor.wait(now() + _TURN_SECONDS))
        for news in batch:
            if isinstance(news, Frames):
                recorder.add(news)
            elif isinstance(news, PadsOut) and news.cause != "absent":
                recorder.note(now(), news.cause, news.pads)
                trouble = PadTrouble(news.pads, news.cause, news.sensor)
                print(*pad_trouble(trouble, terminal_language()), file=sys.stderr)
                if news.cause in _CHIP_FAILURES:
                    lost.update(news.pads)
                    sensor.watch(until, until)  # a chip is set up again only between fast reads
            elif isinstance(news, PadsBack):
                recorder.note(now(), "back", news.pads)
                lost.difference_update(news.pads)
                sensor.watch(until if lost else now(), until)
            elif isinstance(news, Gap):
                lasted = news.until - news.since
                recorder.note(news.since, f"not followed for {lasted:.3f} s", news.pads)
        if recorder.full:
            print(_("The trace has reached its greatest size."), file=sys.stderr)
            return

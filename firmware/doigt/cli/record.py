"""`doigt record`."""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Option

from doigt.app.boards import Board, real_board, simulated_board
from doigt.app.flags import BoardName, settings_in_force
from doigt.board.sensors.link import SensorLink
from doigt.board.system import signal_handler
from doigt.board.wiring import Wiring
from doigt.cli.flags import (
    BoardOption,
    LangOption,
    TableOption,
    chosen_board,
    chosen_language,
    within,
)
from doigt.errors import BadInput, DeviceError
from doigt.files.atomic import sync_file, sync_folder
from doigt.language import _, terminal_language
from doigt.referee.pads import Pad
from doigt.referee.signals import Gap, PadsBack, PadsOut
from doigt.runtime.ports import Sensor
from doigt.show.trouble import pad_trouble
from doigt.store.recording import Recording
from doigt.table.events import PadTrouble
from doigt.touch.frames import Frames

_LONGEST_SECONDS = 86_400
_TURN_SECONDS = 0.1
_LAST_BATCH_SECONDS = 0.35
_CHIP_FAILURES = ("lost", "reset", "overcurrent")


def record(
    file: Annotated[Path, Argument(readable=False, help=_("A new file, in CSV."))],
    seconds: Annotated[
        float | None, Option(metavar="N", help=_("Stop after this long. By default, at Ctrl-C."))
    ] = None,
    board: BoardOption = None,
    table: TableOption = None,
    lang: LangOption = None,
) -> None:
    language = chosen_language(lang)
    within("--seconds", seconds, 0.1, _LONGEST_SECONDS)
    chosen, fingers = chosen_board(board, table)
    settings = settings_in_force(language)
    if settings.wiring().sensor == "buttons":
        raise BadInput(
            _("Buttons have no levels to record. Check them with `doigt doctor --pads`.")
        )
    with suppress(OSError):  # opening it will say what is wrong
        if file.is_file() and file.stat().st_size:
            message = _("{path} exists already. Choose another name, or delete it.")
            raise BadInput(message.format(path=file))
    with ExitStack() as closing:
        hardware, sensor, _rig = _open_board(chosen, fingers, settings.wiring(), closing)
        stop = Event()
        for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
            number = getattr(signal, name)
            closing.callback(signal.signal, number, signal.signal(number, signal_handler(stop.set)))
        advice, now = _advice(chosen), hardware.clock.now
        length = record_into(file, sensor, now, seconds or _LONGEST_SECONDS, stop, advice)
    done = _("{seconds} s are in {path}. To see them: `doigt sim replay {path} --plot trace.png`.")
    print(done.format(seconds=f"{length:.1f}", path=file), file=sys.stderr)


def _open_board(name: BoardName, table: str, wiring: Wiring, closing: ExitStack) -> Board:
    board = real_board(wiring, closing) if name == "pi" else simulated_board(wiring, table)
    closing.callback(board.sensor.close)
    if isinstance(board.sensor, SensorLink):
        board.sensor.wait_until_live()
    elif board.rig:
        from doigt.app.simulator import tap_in_turn

        tap_in_turn(board.rig)
    return board


def _advice(board: BoardName) -> str:
    if board == "sim":
        return _("Recording the simulator, whose fingers touch each pad in turn. Ctrl-C ends it.")
    return _(
        "Recording. Keep your hands off for two seconds. Then rest a finger on each pad in turn, "
        "and lift it. Then play a few calls with several people. Ctrl-C ends it."
    )


def record_into(
    path: Path, sensor: Sensor, now: Callable[[], float], seconds: float, stop: Event, advice: str
) -> float:
    """Returns the length of the trace, in seconds."""
    try:
        file = path.open("w", encoding="utf-8", newline="")
    except OSError as error:
        message = _("{path} cannot be written ({error}). Choose another place.")
        raise BadInput(message.format(path=path, error=error.strerror)) from error
    print(advice, file=sys.stderr, flush=True)
    until = now() + seconds
    recording = Recording(file, now(), until)
    try:
        with file:
            try:
                _follow(sensor, now, recording, until, stop)
            finally:
                recording.finish()
                sync_file(file)
                sync_folder(path.parent)
    except OSError as error:
        message = _("{path} stops short ({error}). What it holds can be replayed. Free some space.")
        raise DeviceError(message.format(path=path, error=error.strerror)) from error
    if not recording.seconds:
        raise DeviceError(_("The touch chips sent no levels. Run `doigt doctor`."))
    return recording.seconds


def _follow(
    sensor: Sensor, now: Callable[[], float], recording: Recording, until: float, stop: Event
) -> None:
    lost: set[Pad] = set()
    sensor.watch(now(), until)
    while now() < until + _LAST_BATCH_SECONDS:
        if stop.is_set():
            until = min(until, now())
        for news in sensor.wait(now() + _TURN_SECONDS):
            if isinstance(news, Frames):
                recording.add(news)
            elif isinstance(news, PadsOut) and news.cause != "absent":
                recording.note(now(), news.cause, news.pads)
                trouble = PadTrouble(news.pads, news.cause, news.sensor)
                print(*pad_trouble(trouble, terminal_language()), file=sys.stderr)
                if news.cause in _CHIP_FAILURES:
                    lost.update(news.pads)
                    sensor.watch(until, until)  # at full pace, no chip is set up again
            elif isinstance(news, PadsBack):
                recording.note(now(), "back", news.pads)
                lost.difference_update(news.pads)
                sensor.watch(until if lost else now(), until)
            elif isinstance(news, Gap):
                lasted = news.until - news.since
                recording.note(news.since, f"not followed for {lasted:.3f} s", news.pads)
        if recording.full:
            print(_("The trace has reached its greatest size."), file=sys.stderr)
            return

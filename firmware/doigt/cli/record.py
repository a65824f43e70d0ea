"""`doigt record`."""

import signal
import sys
from contextlib import ExitStack, suppress
from pathlib import Path
from threading import Event
from typing import Annotated

from typer import Argument, Option

from doigt.app.boards import lock_board
from doigt.app.flags import BoardName, settings_in_force
from doigt.app.recording import live_board, record_into
from doigt.board.system import signal_handler
from doigt.cli.flags import BoardOption, LangOption, TableOption, chosen_board, within
from doigt.errors import BadInput
from doigt.language import _

_LONGEST_SECONDS = 86_400


def record(
    file: Annotated[Path, Argument(readable=False, help=_("A new file, in CSV."))],
    seconds: Annotated[
        float | None, Option(metavar="N", help=_("Stop after this long. By default, at Ctrl-C."))
    ] = None,
    board: BoardOption = None,
    table: TableOption = None,
    lang: LangOption = None,
) -> None:
    within("--seconds", seconds, 0.1, _LONGEST_SECONDS)
    chosen, fingers = chosen_board(board, table)
    settings = settings_in_force(lang)
    if settings.wiring.sensor == "buttons":
        raise BadInput(
            _("Buttons have no levels to record. Check them with `doigt doctor --pads`.")
        )
    with suppress(OSError):  # opening it will say what is wrong
        if file.is_file() and file.stat().st_size:
            message = _("{path} exists already. Choose another name, or delete it.")
            raise BadInput(message.format(path=file))
    with ExitStack() as closing:
        if chosen == "pi":
            closing.enter_context(lock_board(settings.wiring))
        live = live_board(chosen, fingers, settings.wiring)
        hardware, sensor, _rig = closing.enter_context(live)
        stop = Event()
        for name in {"SIGINT", "SIGTERM", "SIGHUP"} & set(dir(signal)):
            number = getattr(signal, name)
            closing.callback(signal.signal, number, signal.signal(number, signal_handler(stop.set)))
        advice, now = _advice(chosen), hardware.clock.now
        length = record_into(file, sensor, now, seconds or _LONGEST_SECONDS, stop, advice)
    done = _("{seconds} s are in {path}. To see them: `doigt sim replay {path} --plot trace.png`.")
    print(done.format(seconds=f"{length:.1f}", path=file), file=sys.stderr)


def _advice(board: BoardName) -> str:
    if board == "sim":
        return _("Recording the simulator, whose fingers touch each pad in turn. Ctrl-C ends it.")
    return _(
        "Recording. Keep your hands off for two seconds. Then rest a finger on each pad in turn, "
        "and lift it. Then play a few calls with several people. Ctrl-C ends it."
    )

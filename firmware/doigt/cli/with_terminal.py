"""Shows `doigt play` in the terminal, and takes its keys."""

import os
import sys
from functools import partial

from doigt.cli.session import Session
from doigt.runtime.loop import PlayLoop
from doigt.runtime.on_demand import OnDemand
from doigt.runtime.ports import Output
from doigt.runtime.threaded import Threaded
from doigt.show.terminal import NAME, PlainLines
from doigt.show.terminal_keys import QUIT, command_for, has_keyboard, reading_keys


def attach(session: Session) -> None:
    loop = session.loop
    keys = has_keyboard()
    if keys:
        session.closing.enter_context(reading_keys(partial(_pressed, loop)))
    output: Output
    if sys.stdout.isatty() and os.environ.get("TERM") != "dumb":
        output = OnDemand(NAME, partial(_live_view, session, keys))
    else:
        output = PlainLines(lambda: session.url, reader_gone=loop.stop)
    loop.attach(Threaded(output))


def _pressed(loop: PlayLoop, key: str) -> None:
    if key.lower() == QUIT:
        loop.stop()
    elif command := command_for(key, loop.view):
        loop.post(command)


def _live_view(session: Session, keys: bool) -> Output:
    from doigt.show.terminal_live import LiveView

    return LiveView(lambda: session.url, keys)

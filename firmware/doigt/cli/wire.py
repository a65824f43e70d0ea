"""Puts a table together and runs it.

The pads come first. Whatever is slow to load joins from another thread, once they are live.
"""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack
from random import Random
from threading import Thread

from msgspec.structs import replace

from doigt.board.hardware import Pi
from doigt.board.sensors.link import SensorLink
from doigt.board.system import Watchdog, power_off
from doigt.cli import with_bots, with_parts, with_store, with_terminal, with_web
from doigt.cli.board_choice import lock_board
from doigt.cli.json_lines import JsonLines
from doigt.cli.seating import check_pads, seating
from doigt.cli.session import PlayFlags, Session
from doigt.errors import DeviceError
from doigt.files.lock import Locked
from doigt.files.settings import Settings
from doigt.files.settings_loader import load_settings
from doigt.game import MIN_PLAYERS, Cards, default_deck, shuffled
from doigt.home import home
from doigt.language import N_, set_terminal_language, terminal_language
from doigt.referee.timing import DEFAULT_TIMING, TIMINGS
from doigt.runtime.failures import part_failed
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Sensor
from doigt.runtime.threaded import Threaded
from doigt.table.events import Ready
from doigt.table.machine import Table
from doigt.table.options import Options
from doigt.table.view import Phase

_LOADING_SECONDS = 5.0  # how long an exit waits for the parts that are still loading


def run(flags: PlayFlags) -> None:
    settings = load_settings(home())
    set_terminal_language(flags.lang or settings.language)
    deck = _read_deck(flags)
    with ExitStack() as closing:
        try:
            session = _open(flags, settings, deck, closing)
        except DeviceError as error:
            if flags.board == "pi" and not isinstance(error, Locked) and not flags.json:
                _announce(error, settings, closing)
            raise
        _play(session)
    if flags.board == "pi" and session.loop.view.phase is Phase.OFF:
        power_off()


def _announce(error: DeviceError, settings: Settings, opened: ExitStack) -> None:
    """Players see no terminal: a table that cannot start must say so by itself."""
    if not sys.stderr.isatty():
        from doigt.board.parts.ports import RealPorts
        from doigt.board.parts.speech import Speech
        from doigt.checks.announce import announce_failure

        opened.close()
        with lock_board(home(), settings.wiring()):
            announce_failure(Pi(), RealPorts(), settings, Speech(home()), error)


def _read_deck(flags: PlayFlags) -> Cards | None:
    if flags.deck is None:
        return None
    from doigt.files.deck import read_deck

    return read_deck(flags.deck, flags.players or max(MIN_PLAYERS, flags.bots + 1))


def _open(flags: PlayFlags, settings: Settings, deck: Cards | None, closing: ExitStack) -> Session:
    wiring = settings.wiring()
    sensor: Sensor
    link = rig = None
    if flags.board == "pi":
        closing.enter_context(lock_board(home(), wiring))
        sensor = link = SensorLink(wiring)
        levels = link.levels
    else:
        from doigt.board.sensors.sensing import Sensing
        from doigt_sim.clock import PacedClock
        from doigt_sim.rig import Rig

        rig = Rig(
            wiring,
            clock=PacedClock(),
            seed=flags.seed or 0,
            chips=len(wiring.addresses),
            table=flags.table,
        )
        sensor = sensing = Sensing(rig, wiring)
        levels = sensing.levels
    hardware = rig or Pi()
    random = Random(flags.seed)
    table = Table(
        _options(flags, settings),
        lambda players: shuffled(deck or default_deck(players), random),
        hardware.clock.now(),
    )
    loop = PlayLoop(table, sensor, hardware.clock.now, bots_use_pads=rig is not None)
    closing.callback(loop.close)
    session = Session(
        flags=flags,
        settings=settings,
        home=home(),
        hardware=hardware,
        rig=rig,
        loop=loop,
        levels=levels,
        closing=closing,
    )
    resumed = _attach_first(session)
    if link:
        first_signals = link.wait_until_live()
        if not resumed:
            check_pads(flags, wiring, first_signals)
    if not resumed:
        loop.post(seating(flags))
    return session


def _options(flags: PlayFlags, settings: Settings) -> Options:
    timing = settings.timing or DEFAULT_TIMING
    return Options(
        lang=terminal_language(),
        timing=replace(TIMINGS[flags.timing], tempo=timing.tempo) if flags.timing else timing,
        calls=flags.calls or settings.calls or ("claim" if flags.board == "pi" else "key"),
        cards=flags.cards or settings.cards or "device",
        volume=Options().volume if settings.volume is None else settings.volume,
    )


def _attach_first(session: Session) -> bool:
    """Runs while the chips are starting. Says whether a stored game was resumed."""
    resumed = with_store.attach(session)
    with_web.reserve(session)
    with_parts.attach_piezo(session)
    with_bots.attach(session)
    if session.flags.json:
        session.loop.attach(Threaded(JsonLines(reader_gone=session.loop.stop)))
    else:
        with_terminal.attach(session)
    return resumed


def _attach_later(session: Session) -> None:
    from doigt.cli import with_voice

    parts: list[tuple[str, Callable[[Session], None]]] = [
        (N_("the page"), with_web.attach),
        (N_("the lights, display and speaker"), with_parts.attach),
        (N_("hearing"), with_voice.attach),
    ]
    for name, attach in parts:
        try:
            if session.loop.running:
                attach(session)
        except Exception as error:  # no optional part may stop the game
            session.loop.post(part_failed(name, error))


def _play(session: Session) -> None:
    loop = session.loop
    for signum in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signum, lambda *_: loop.stop())
    loop.announce(Ready(session.url))
    watchdog = Watchdog()
    watchdog.ready()
    loader = Thread(target=_attach_later, args=(session,), daemon=True)
    loader.start()
    try:
        while loop.running and not (session.flags.once and _game_done(loop)):
            loop.turn()
            watchdog.feed(loop.now())
    finally:
        loop.stop()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # a second Ctrl-C does not wait
        loader.join(_LOADING_SECONDS)


def _game_done(loop: PlayLoop) -> bool:
    return loop.view.phase is Phase.OVER and not loop.view.practice

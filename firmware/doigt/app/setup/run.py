"""Runs set-up until it is time to play. A table that nobody attends never stays in it for long."""

import signal
import sys
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from functools import partial
from math import inf
from pathlib import Path
from threading import Event

from doigt.app.boards import lock_board
from doigt.app.flags import PlayFlags
from doigt.app.page import Door
from doigt.app.recording import live_board
from doigt.app.session import SetUpCause
from doigt.app.setup.wizard import Wizard
from doigt.app.workbench import bench_for
from doigt.board.parts.speech import Speech
from doigt.board.system import Watchdog, is_installed, power_off, signal_handler
from doigt.checks.announce import announce_failure
from doigt.checks.bench import Bench, Interrupted, Interruptible
from doigt.checks.steps import has_chip
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.home import home
from doigt.language import N_, Language, _
from doigt.web import setup_page
from doigt.web.server import Server
from doigt.web.setup_messages import Enter, Order, Shown

_LOOK_EVERY, _WATCHED_FOR = 1.0, 5.0
_READ_FOR = 2.0  # a page asks four times a second
_FIRST_PATIENCE = 180.0  # for a phone to find the table's Wi-Fi again
_PATIENCE = 900.0  # a phone sleeps while its owner lays the tape
_ANNOUNCE_EVERY = 30.0
_MOST_ORDERS = 16
_UNFINISHED = N_("Set-up goes on in the table's page. To play, wait three minutes.")


def set_up(flags: PlayFlags, settings: Settings, door: Door, cause: SetUpCause) -> bool:
    """False if the program was told to stop. Raises DoigtError."""
    with ExitStack() as opened:
        if flags.board == "pi":
            opened.enter_context(lock_board(settings.wiring()))
        runner = Runner(flags, cause)
        for mistake in runner.shown.mistakes:
            print(mistake, file=sys.stderr)
        for signum in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(signum, signal_handler(runner.stop))
            opened.callback(signal.signal, signum, before)
        site = door.site(flags, settings)
        setup_page.install(site, runner)
        opened.enter_context(closing(Server(site, door.listener())))
        door.invite(flags)
        runner.run()
    return not runner.stopped


class Runner:
    def __init__(self, flags: PlayFlags, cause: SetUpCause) -> None:
        self.stopped = False
        self._flags, self._cause = flags, cause
        self._orders: deque[Order] = deque(maxlen=_MOST_ORDERS)
        self._roused = Event()
        self._watchdog = Watchdog()
        self._read_at: dict[Language, float] = {}  # when a page in each language last looked
        board = partial(live_board, flags.board, flags.table)
        switch_off = power_off if flags.board == "pi" and is_installed() else None
        self._wizard = Wizard(home(), flags.board, self._bench, board, switch_off)
        self._error = cause if isinstance(cause, DeviceError) else None
        if self._error:
            self._wizard.show_the_chip()
        self._watched_until = self._announce_at = 0.0
        self._attended_until = time.monotonic() + (0 if self._error else _FIRST_PATIENCE)

    @property
    def shown(self) -> Shown:
        return self._wizard.shown

    @property
    def report(self) -> bytes | None:
        return self._wizard.report

    @property
    def trace(self) -> Path | None:
        return None if self.shown.trace is None else self._wizard.trace

    def attend(self, language: Language) -> None:
        now = time.monotonic()
        self._read_at = self._read_at | {language: now}
        unattended = now > self._attended_until
        self._watched_until, self._attended_until = now + _WATCHED_FOR, now + _PATIENCE
        if unattended:
            self._roused.set()

    def post(self, order: Order) -> None:
        if not isinstance(order, Enter):  # from a second phone, which must not end a test
            self._orders.append(order)
            self._roused.set()

    def stop(self) -> None:
        """For a signal handler, which must take no lock."""
        self.stopped = True

    def run(self) -> None:
        self._watchdog.ready()
        if self._cause == "touch":
            with suppress(Interrupted):
                self._wizard.try_by_touch()
            return
        if self._cause == "unfinished":
            with suppress(Interrupted), self._bench().announcer(safe_settings(home())) as announcer:
                announcer.tell([_(_UNFINISHED)])
        while not (self.stopped or self._wizard.finished):
            self._roused.clear()
            self._watchdog.feed(time.monotonic())
            with suppress(Interrupted):
                if self._orders:
                    self._wizard.obey(self._orders.popleft())
                    continue
                if time.monotonic() < self._watched_until:
                    self._follow_the_readers()
                    self._wizard.look()
                elif time.monotonic() > self._attended_until and self._can_play():
                    self._wizard.put_aside()
                    return
                self._roused.wait(_LOOK_EVERY)

    def _follow_the_readers(self) -> None:
        """The language stays for as long as a page reads it."""
        read_at = self._read_at
        if read_at.get(self.shown.language, -inf) < time.monotonic() - _READ_FOR:
            self._wizard.speak(max(read_at, key=read_at.__getitem__))

    def _can_play(self) -> bool:
        """If not, it says why from time to time, as there may be no phone at all."""
        if self._error is None:
            return True
        if time.monotonic() < self._announce_at:
            return False
        bench, settings = self._bench(), safe_settings(home())
        if self._announce_at and has_chip(bench, settings):
            return True
        announce_failure(bench.hardware, bench.ports, settings, Speech(home()), self._error)
        self._announce_at = time.monotonic() + _ANNOUNCE_EVERY
        return False

    def _bench(self) -> Bench:
        bench = bench_for(self._flags.board, self._flags.table)
        return bench._replace(hardware=Interruptible(bench.hardware, self._between))

    def _between(self) -> None:
        self._watchdog.feed(time.monotonic())
        if self.stopped or self._orders or self._roused.is_set():
            raise Interrupted

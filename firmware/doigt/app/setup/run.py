"""Runs set-up until the builder chooses to play, or until no phone has been on it for a while."""

import signal
import sys
import time
from collections import deque
from contextlib import ExitStack, closing, suppress
from functools import partial
from math import inf
from threading import Event

from doigt.app.boards import lock_board
from doigt.app.flags import PlayFlags
from doigt.app.page_address import PageAddress
from doigt.app.recording import live_board
from doigt.app.session import SetUpCause
from doigt.app.setup.wizard import Wizard
from doigt.app.workbench import bench_for
from doigt.board.parts.speech import Speech
from doigt.board.system import Watchdog, is_installed, power_off, signal_handler
from doigt.checks.announce import announce_failure
from doigt.checks.bench import Bench, Interrupted, Interruptible
from doigt.checks.setup_checks import can_play
from doigt.errors import DeviceError
from doigt.files.settings import Settings
from doigt.files.settings_loader import safe_settings
from doigt.home import home
from doigt.language import N_, Language, _
from doigt.web import setup_page
from doigt.web.server import Server
from doigt.web.setup_messages import Command, Enter

# In seconds.
_CHECK_EVERY = 1.0
_CHECK_FOR = 5.0  # after a page last asked for the state, which it does four times a second
_KEEP_LANGUAGE_FOR = 2.0  # after a page in that language last asked
_WAIT_FOR_FIRST_VISIT = 180.0  # for a phone to find the table's Wi-Fi again
_WAIT_FOR_NEXT_VISIT = 900.0  # a phone sleeps while its owner lays the tape
_ANNOUNCE_EVERY = 30.0

_MOST_COMMANDS = 16
_UNFINISHED = N_("Set-up goes on in the table's page. To play, wait three minutes.")


def set_up(flags: PlayFlags, settings: Settings, address: PageAddress, cause: SetUpCause) -> bool:
    """Runs set-up. Returns False if the program was told to stop. Raises DoigtError."""
    with ExitStack() as opened:
        if flags.board == "pi":
            opened.enter_context(lock_board(settings.wiring))
        runner = Runner(flags, cause)
        for mistake in runner.wizard.shown.mistakes:
            print(mistake, file=sys.stderr)
        for signum in (signal.SIGINT, signal.SIGTERM):
            before = signal.signal(signum, signal_handler(runner.stop))
            opened.callback(signal.signal, signum, before)
        site = address.site(flags, settings)
        setup_page.install(site, runner.wizard, runner.note_visit, runner.post)
        opened.enter_context(closing(Server(site, address.listener())))
        address.invite(flags)
        runner.run()
    return not runner.stopped


class Runner:
    """Hands the page's commands to the wizard, and repeats its checks while a page is open."""

    def __init__(self, flags: PlayFlags, cause: SetUpCause) -> None:
        self.stopped = False
        self._flags, self._cause = flags, cause
        self._commands: deque[Command] = deque(maxlen=_MOST_COMMANDS)
        self._wake = Event()
        self._watchdog = Watchdog()
        self._visited_at: dict[Language, float] = {}
        board = partial(live_board, flags.board, flags.table)
        switch_off = power_off if flags.board == "pi" and is_installed() else None
        self.wizard = Wizard(home(), flags.board, self._bench, board, switch_off)
        self._error = cause if isinstance(cause, DeviceError) else None
        if self._error:
            self.wizard.open_on_lost_chip()
        self._check_until = self._announce_at = 0.0
        self._wait_until = time.monotonic() + (0 if self._error else _WAIT_FOR_FIRST_VISIT)

    def note_visit(self, language: Language) -> None:
        """A page has asked for the state. Like `post`, this runs on the server's thread."""
        now = time.monotonic()
        self._visited_at = self._visited_at | {language: now}
        was_alone = now > self._wait_until
        self._check_until, self._wait_until = now + _CHECK_FOR, now + _WAIT_FOR_NEXT_VISIT
        if was_alone:
            self._wake.set()

    def post(self, command: Command) -> None:
        if not isinstance(command, Enter):  # from a second phone, which must not end a test
            self._commands.append(command)
            self._wake.set()

    def stop(self) -> None:
        """Only sets a flag, since a signal handler calls it."""
        self.stopped = True

    def run(self) -> None:
        self._watchdog.ready()
        if self._cause == "touch":
            with suppress(Interrupted):
                self.wizard.test_pads_without_phone()
            return
        if self._cause == "unfinished":
            with suppress(Interrupted), self._bench().announcer(safe_settings(home())) as announcer:
                announcer.tell([_(_UNFINISHED)])
        while not (self.stopped or self.wizard.finished):
            self._wake.clear()
            self._watchdog.feed(time.monotonic())
            with suppress(Interrupted):
                if self._commands:
                    self.wizard.obey(self._commands.popleft())
                    continue
                if time.monotonic() < self._check_until:
                    self._follow_language()
                    self.wizard.check_step()
                elif time.monotonic() > self._wait_until and self._may_leave():
                    self.wizard.postpone()
                    return
                self._wake.wait(_CHECK_EVERY)

    def _follow_language(self) -> None:
        """With phones in two languages, the current one stays for as long as a page uses it."""
        visited_at = self._visited_at
        if visited_at.get(self.wizard.shown.language, -inf) < time.monotonic() - _KEEP_LANGUAGE_FOR:
            self.wizard.speak(max(visited_at, key=visited_at.__getitem__))

    def _may_leave(self) -> bool:
        """Whether play can start. If not, the table beeps why, since there may be no phone."""
        if self._error is None:
            return True
        if time.monotonic() < self._announce_at:
            return False
        bench, settings = self._bench(), safe_settings(home())
        if self._announce_at and can_play(bench, settings):
            return True
        announce_failure(bench.hardware, bench.ports, settings, Speech(home()), self._error)
        self._announce_at = time.monotonic() + _ANNOUNCE_EVERY
        return False

    def _bench(self) -> Bench:
        bench = bench_for(self._flags.board, self._flags.table)
        return bench._replace(hardware=Interruptible(bench.hardware, self._feed_or_interrupt))

    def _feed_or_interrupt(self) -> None:
        self._watchdog.feed(time.monotonic())
        if self.stopped or self._commands or self._wake.is_set():
            raise Interrupted

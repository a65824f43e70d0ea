"""A whole table with its server, on a clock that moves only when the test says so.

Commands are obeyed at once, by a thread, so a test can click and wait for the page to change.
The open pages' clocks are moved in step with the table's, so no call depends on the machine's load.
"""

import asyncio
from contextlib import closing, contextmanager
from threading import Event, RLock, Thread
from unittest.mock import patch

from doigt.app.boards import board_on
from doigt.app.flags import PlayFlags
from doigt.app.page import page
from doigt.app.parts import BOTS
from doigt.app.session import Session
from doigt.game import default_deck
from doigt.referee.signals import Edge
from doigt.runtime.ports import Output
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.options import Options, Player
from doigt_sim.rig import Rig

STEADY_BOTS = Player(2, "Bip", "steady"), Player(3, "Bop", "steady")  # they never lift

_STEP, _STEP_IN_A_CALL = 0.5, 0.1  # seconds; in a call, pages must be heard from often


class Recorder(Output):
    def __init__(self):
        self.events = []

    def handle(self, event, view):
        self.events.append(event)


class Running:
    def __init__(self, session, rig):
        self.loop, self.rig, self.code = session.loop, rig, session.code
        self.port = int(session.url.rstrip("/").rpartition(":")[2])
        self.url = f"http://127.0.0.1:{self.port}/"
        self.invitation = f"{self.url}#code={self.code}"  # as in the QR code
        self.screens = []  # each has `advance(ms)`
        self.lock = RLock()  # for the play loop and the rig
        recorder = Recorder()
        self.events, self._screens_time = recorder.events, self.now
        self.loop.attach(recorder)

    @property
    def view(self):
        return self.loop.view

    @property
    def now(self):
        return self.rig.clock.now()

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def names(self):
        return [seat.name for seat in self.view.seats]

    def post(self, *messages):
        self.settle()
        for message in messages:
            self.loop.post(message)
        self.settle()

    def start(self, *players, **start):
        """Each is a name, or a Player."""
        seated = [Player(s, p) if isinstance(p, str) else p for s, p in enumerate(players, 1)]
        self.post(Start(tuple(seated), **start))

    def move(self, down, *pads):
        """Fingers on the board."""
        self.post(*(Edge(pad, down, self.now) for pad in pads))

    def settle(self):
        """Waits until the table and the pages have nothing more to say to each other."""
        self._advance_screens()
        self._run_loop(self.now)
        self._advance_screens()

    def run(self, seconds):
        self.run_to(self.now + seconds)

    def run_to(self, moment):
        self.settle()
        while self.now < moment:
            self._step(moment)

    def until(self, condition, within=30):
        deadline = self.now + within
        self.settle()
        while not (result := condition()):
            assert self.now < deadline, f"timed out; the table shows {self.view}"
            self._step(deadline)
        return result

    def reach(self, phase):
        self.until(lambda: self.view.phase == phase)

    def next(self, kind):
        seen = len(self.seen(kind))
        return self.until(lambda: self.seen(kind)[seen:])[0]

    def run_to_the_beat(self, ms=0):
        self.reach("count_in")
        self.run_to(self.view.stage.beat + ms / 1000)

    def count(self, lift=lambda: None, ms=0):
        """With the fingers at rest: lifts this long after the beat, and gives the count."""
        self.run_to_the_beat(ms)
        lift()
        return self.next(events.Count)

    def _step(self, limit):
        step = _STEP_IN_A_CALL if self.view.phase in ("armed", "hold") else _STEP
        self._run_loop(min(limit, self.now + step))
        self._advance_screens()

    def _run_loop(self, until):
        """Stops early if anything happens."""
        with self.lock:
            seen = len(self.events)
            self.loop.turn(self.now)
            self.loop.run(until, done=lambda: len(self.events) > seen)

    def _advance_screens(self):
        ms, self._screens_time = 1000 * (self.now - self._screens_time), self.now
        for screen in self.screens:
            screen.advance(ms)


@contextmanager
def running(home, cards=None, *, lan=False, real_board=False, lang=None, **options):
    """With `real_board`, the page is told that the pads are not its own."""
    rig, options = Rig(), Options(**{"calls": "key", **options})
    board = board_on(rig, rig.wiring)._replace(rig=None if real_board else rig)
    flags = PlayFlags(port=0, browser=False, lan=lan, lang=lang, seed=1)
    session = Session(
        board, options, flags, decks=lambda n: cards or default_deck(n), home=home, real_time=False
    )
    session.loop.strict = True
    servers_loop = asyncio.SelectorEventLoop()
    real_time, servers_loop.time = servers_loop.time, rig.clock.now
    with closing(session):
        with patch("doigt.web.server.SelectorEventLoop", lambda: servers_loop):
            session.load([page(session), BOTS])
        table = Running(session, rig)
        try:
            with _obeying(table, session.gate):
                table.settle()
                yield table
        finally:
            servers_loop.time = real_time  # so that it can stop waiting for a client


@contextmanager
def _obeying(table, sensor):
    """Turns the play loop whenever it is woken, with no time passing."""
    woken, wake = Event(), sensor.wake
    sensor.wake = lambda: (wake(), woken.set())

    def obey():
        while table.loop.running:
            woken.wait()
            woken.clear()
            with table.lock:
                table.loop.turn(table.now)

    thread = Thread(target=obey, daemon=True)
    thread.start()
    try:
        yield
        assert thread.is_alive() or not table.loop.running, "the play loop died"
    finally:
        table.loop.stop()
        thread.join()

"""A whole table with its page, in real time, dealt from a known deck."""

import time
from contextlib import ExitStack, contextmanager
from threading import Thread

from doigt.board.sensors.sensing import Sensing
from doigt.cli import with_bots, with_web
from doigt.cli.session import PlayFlags, Session
from doigt.files.settings import Settings
from doigt.game import default_deck
from doigt.referee.timing import Timing
from doigt.runtime.loop import PlayLoop
from doigt.runtime.ports import Output
from doigt.table.inputs import Start
from doigt.table.machine import Table
from doigt.table.options import Options, Player
from doigt_sim.clock import PacedClock
from doigt_sim.rig import Rig

# A quick count-in, and a window wide enough for a test on a busy machine.
LENIENT = Timing("custom", opens=-300, closes=700, tempo=250)


class Recorder(Output):
    def __init__(self):
        self.events = []

    def handle(self, event, view):
        self.events.append(event)


class Running:
    def __init__(self, session, rig, recorder):
        self.loop, self.rig, self.events = session.loop, rig, recorder.events
        self.port = int(session.url.rstrip("/").rpartition(":")[2])
        self.url = f"http://127.0.0.1:{self.port}/"
        self.code = with_web.table_code(session)

    @property
    def view(self):
        return self.loop.view

    def start(self, *players, **start):
        """Each is a name, or a Player."""
        seated = [Player(s, p) if isinstance(p, str) else p for s, p in enumerate(players, 1)]
        self.loop.post(Start(tuple(seated), **start))
        self.until(lambda: self.view.phase != "lobby")

    def touch_copper(self, pad):
        """A finger on the emulated pad, which belongs to the play loop's thread."""
        finger = Output()
        finger.tick = lambda now: None if self.rig.pads[pad].down else self.rig.move(pad, True)
        self.loop.attach(finger)

    def seen(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def until(self, condition, within=20):
        deadline = time.monotonic() + within
        while not (result := condition()):
            assert time.monotonic() < deadline, f"timed out; the table shows {self.view}"
            time.sleep(0.004)
        return result


@contextmanager
def running(home, cards=None, *, lan=False, real_board=False, lang=None, **options):
    """With `real_board`, the page is told that the pads are not its own."""
    rig = Rig(clock=PacedClock())
    options = Options(**{"calls": "key", "timing": LENIENT, **options})
    table = Table(options, lambda players: cards or default_deck(players), rig.clock.now())
    sensing = Sensing(rig, rig.wiring)
    loop = PlayLoop(table, sensing, rig.clock.now, bots_use_pads=not real_board)
    recorder = Recorder()
    loop.attach(recorder)
    with ExitStack() as closing:
        closing.callback(loop.close)
        session = Session(
            flags=PlayFlags(board="sim", port=0, browser=False, lan=lan, lang=lang, seed=1),
            settings=Settings(),
            home=home,
            hardware=rig,
            rig=None if real_board else rig,
            loop=loop,
            levels=sensing.levels,
            closing=closing,
        )
        with_web.reserve(session)
        with_web.attach(session)
        with_bots.attach(session)
        thread = Thread(target=loop.run, daemon=True)
        thread.start()
        try:
            yield Running(session, rig, recorder)
            assert thread.is_alive() or not loop.running, "the play loop died"
        finally:
            loop.stop()
            thread.join()

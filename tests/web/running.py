"""A whole table with its page, in real time, dealt from a known deck."""

import time
from contextlib import closing, contextmanager
from threading import Thread

from doigt.app.boards import board_on
from doigt.app.flags import PlayFlags
from doigt.app.page import page
from doigt.app.parts import BOTS
from doigt.app.session import Session
from doigt.game import default_deck
from doigt.referee.timing import Timing
from doigt.runtime.ports import Output
from doigt.table.inputs import Start
from doigt.table.options import Options, Player
from doigt_sim.clock import PacedClock
from doigt_sim.rig import Rig

# A quick count-in, and a window wide enough for a test on a busy machine.
LENIENT = Timing("custom", opens=-300, closes=700, tempo=250)
# For a test that acts during the count-in, or whose page has many fingers to follow.
PATIENT = Timing("custom", opens=-300, closes=2000, tempo=900)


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
        self.code = session.code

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
    board = board_on(rig, rig.wiring)._replace(rig=None if real_board else rig)
    flags = PlayFlags(port=0, browser=False, lan=lan, lang=lang, seed=1)
    session = Session(board, options, flags, decks=lambda n: cards or default_deck(n), home=home)
    loop, recorder = session.loop, Recorder()
    loop.strict = True
    loop.attach(recorder)
    with closing(session):
        session.load([page(session), BOTS])
        thread = Thread(target=loop.run, daemon=True)
        thread.start()
        try:
            yield Running(session, rig, recorder)
            assert thread.is_alive() or not loop.running, "the play loop died"
        finally:
            loop.stop()
            thread.join()

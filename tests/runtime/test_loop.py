from threading import Event

from doigt.referee.signals import Edge, Frames
from doigt.runtime.loop import PlayLoop
from doigt.runtime.on_demand import OnDemand
from doigt.runtime.ports import Output
from doigt.runtime.threaded import Threaded
from doigt.table import events
from doigt.table.inputs import Key, Start
from doigt.table.options import Player
from doigt_sim.simulation import Simulation

THREE = Start((Player(1), Player(2), Player(3, bot="steady")))
FRAMES = Frames(("1L",), (720,), [0.0], [(719,)])


class Broken(Output):
    name = "lights"

    def __init__(self):
        self.closed = Event()

    def handle(self, event, view):
        raise OSError("unplugged")

    def close(self):
        self.closed.set()


def play_a_call(table):
    table.put(*table.next(events.Waiting).pads)
    table.post(Key(table.view.announcer, 0))
    return table.next(events.Verdict)


def notices(table):
    return [event.values for event in table.events if isinstance(event, events.Notice)]


def test_a_broken_output_is_dropped_and_named_once():
    broken = Broken()
    table = Simulation(outputs=[broken])
    table.post(THREE)
    assert play_a_call(table).outcome == "miss"
    assert notices(table) == [{"part": "lights", "error": "unplugged"}]
    assert broken.closed.is_set()


def test_so_is_one_that_breaks_in_its_own_thread():
    broken = Broken()
    table = Simulation(outputs=[Threaded(broken)])
    assert broken.closed.wait(10)
    table.post(THREE)
    play_a_call(table)
    assert notices(table) == [{"part": "lights", "error": "unplugged"}]


def test_a_stuck_output_in_a_thread_delays_nothing():
    release = Event()

    class Stuck(Output):
        def handle(self, event, view):
            release.wait()

    table = Simulation(outputs=[Threaded(Stuck())])
    table.post(THREE)
    assert play_a_call(table).outcome == "miss"
    release.set()


def test_one_that_breaks_on_levels_is_dropped_too(monkeypatch):
    class Choking(Output):
        def levels(self, frames):
            raise ValueError("too many")

    table = Simulation(outputs=[Choking()])
    table.loop.strict = False
    wait = table.sensing.wait
    monkeypatch.setattr(table.sensing, "wait", lambda until: [*wait(until), FRAMES])
    table.post(THREE)
    assert play_a_call(table).outcome == "miss"
    assert notices(table) == [{"part": "output", "error": "ValueError"}]


def test_levels_reach_an_output_that_is_opened_late_in_its_own_thread():
    got = []

    class Tracer(Output):
        def levels(self, frames):
            got.append(frames)

    output = Threaded(OnDemand("tracer", Tracer))
    output.handle(events.Changed(), Simulation().view)
    output.levels(FRAMES)
    output.close()
    assert got == [FRAMES]


def test_a_verdict_is_kept_before_it_is_announced():
    order = []

    class Keeper:
        def keep(self, match):
            order.append(match.length)

    class Listener(Output):
        def handle(self, event, view):
            if isinstance(event, events.Verdict):
                order.append("verdict")

    table = Simulation(outputs=[Listener()], keeper=Keeper())
    table.post(THREE)
    play_a_call(table)
    assert order == [0, 1, "verdict"]


def test_at_a_real_board_a_hand_on_a_bots_pad_is_ignored():
    table = Simulation()
    table.loop = PlayLoop(table.table, table.sensing, table.clock.now, bots_use_pads=False)
    table.post(THREE)
    table.put("1R", "3L")
    table.post(Edge("3R", True, table.clock.now()))
    table.run(0.1)
    assert table.view.down == ("1R", "3R")

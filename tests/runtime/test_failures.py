"""What is left of a failure: in the log, for the players, and for outputs that come later."""

from threading import Event

import pytest

from doigt.referee.signals import Edge, PadsBack, PadsOut, Suspect
from doigt.runtime.ports import Output
from doigt.runtime.threaded import MOST_WAITING, Threaded
from doigt.show.trouble import notice
from doigt.table import events
from doigt.table.inputs import Start, Tell
from doigt.table.options import Options, Player
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation
from tests.runtime.test_loop import THREE, notices, play_a_call
from tests.table.hands import BareHands


class Latecomer(Output):
    def __init__(self, table):
        self.events, self.alerts = [], ()
        table.loop.attach(self)
        table.run(0.01)

    def handle(self, event, view):
        self.events.append(event)

    def standing(self, alerts):
        self.alerts = alerts


class Buggy(Output):
    name = "the speaker"

    def handle(self, event, view):
        if isinstance(event, events.Started):
            raise KeyError("thief")


def test_a_bug_in_a_part_fails_a_simulation(caplog):
    with pytest.raises(KeyError, match="thief"):
        Simulation(outputs=[Buggy()]).post(THREE)


def test_at_a_table_it_leaves_its_traceback_and_a_plain_sentence(caplog):
    table = Simulation(outputs=[Buggy()])
    table.loop.strict = False
    table.post(THREE)
    assert play_a_call(table).outcome == "miss"
    [told] = [notice(event, "en") for event in table.events if isinstance(event, events.Notice)]
    assert told.startswith("Play goes on without the speaker, after a fault in the program")
    assert 'raise KeyError("thief")' in caplog.text


def test_an_output_that_stays_stuck_is_dropped_without_a_wait():
    release, handled, closed = Event(), [], Event()

    class Stuck(Output):
        def handle(self, event, view):
            handled.append(release.wait())

        def close(self):
            closed.set()

    table = Simulation(outputs=[Threaded(Stuck())])
    table.loop.announce(*[events.Changed()] * (MOST_WAITING + 1))
    table.run(0.01)
    assert notices(table) == [{"part": "output", "error": "It has stopped responding."}]
    release.set()
    assert closed.wait(10) and len(handled) <= 1


def test_warnings_of_the_start_reach_an_output_that_joins_later():
    rig = Rig()
    inject(rig, "pad_shorted", pad="2L", seconds=200)
    table = Simulation(rig=rig)
    table.post(Tell("The journal is damaged."))
    table.run(100)
    late = Latecomer(table)
    assert late.events == [events.Changed(), *late.alerts]
    assert len(late.alerts) == 2
    assert events.PadTrouble(("2L",), "dead", "0x5A") in late.alerts
    table.run(120)
    assert late.alerts == Latecomer(table).alerts == (events.Notice("The journal is damaged.", {}),)


def test_a_warning_keeps_only_the_pads_that_are_still_unwell():
    table = Simulation()
    table.post(Start((Player(3), Player(4))))
    table.post(PadsOut(("1L", "1R"), "noisy", "0x5A"), PadsBack(("1L",)))
    table.post(Edge("2L", True, table.clock.now()), Suspect(("2L",), "stuck", "0x5A"))
    assert [alert.pads for alert in Latecomer(table).alerts] == [("1R",), ("2L",)]
    table.post(Edge("2L", False, table.clock.now()))
    table.run(0.2)
    assert [alert.pads for alert in Latecomer(table).alerts] == [("1R",)]


def test_with_no_count_in_too_a_notice_goes_once_play_has_gone_on():
    table = BareHands(Options(start="caller"))
    table.post(Tell("Full."), THREE)
    table.run(61)
    assert len(Latecomer(table).alerts) == 1
    table.post(Start((Player(1), Player(2), Player(3))))
    table.strike({"2R": 0})
    table.next(events.Count)
    assert Latecomer(table).alerts == ()


def test_a_notice_stands_once_and_until_play_has_gone_on():
    table = Simulation()
    table.post(Tell("Full."), Tell("Full."), THREE)
    play_a_call(table)
    assert len(Latecomer(table).alerts) == 1
    table.run(61)
    table.skip_events()
    table.post(THREE)
    play_a_call(table)
    assert Latecomer(table).alerts == ()

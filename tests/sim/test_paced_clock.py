"""The simulator in real time, which here is itself a virtual clock."""

import pytest

from doigt.app.parts import BOTS
from doigt.table import events
from doigt.table.inputs import Start
from doigt.table.options import Options, Player
from doigt_sim.clock import PacedClock, VirtualClock
from doigt_sim.rig import Rig
from doigt_sim.simulation import Simulation


def in_a_count_in():
    real = VirtualClock()
    table = Simulation(Options(calls="key"), rig=Rig(clock=PacedClock(real), table="cardboard"))
    table.session.load([BOTS])
    table.post(Start(tuple(Player(seat, bot="mix") for seat in (1, 2, 3))))
    table.next(events.CountIn)
    return real, table


def test_a_long_stop_is_skipped_and_blames_nobody():
    real, table = in_a_count_in()
    real.sleep(3 * 3600)
    table.loop.turn()
    table.loop.turn()
    assert table.clock.now() == pytest.approx(real.now(), abs=0.01)
    assert table.next(events.Verdict).outcome == "replay"
    beat = table.next(events.CountIn).beat
    assert beat > real.now()
    assert not table.next(events.Verdict).doubtful


def test_a_short_one_is_caught_up_unnoticed():
    real, table = in_a_count_in()
    real.sleep(1.9)
    assert not table.next(events.Verdict).doubtful
    assert table.clock.now() == pytest.approx(real.now(), abs=0.01)

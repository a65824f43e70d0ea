"""Fair players on tables where no one threshold suits every finger, never calibrated."""

from random import Random

import pytest

from doigt.referee.pads import ALL_PADS
from doigt.table import events
from doigt_sim.rig import Rig
from doigt_sim.scripted_table import ScriptedTable
from doigt_sim.tables import TABLES, Flaws
from tests.table.hands import Hands

_PLAIN = Flaws(depth=(230, 230), noise=(1, 1))
_TAPE = _PLAIN._replace(depth=(528, 528))  # 20 pF
_ALL_AT_ONCE = _PLAIN._replace(
    weights=(0.7, 1),
    peel=(0.055, 0.055),
    hover=(0.2, 0.2),
    wander=0.4,
    leak=(0.17, 0.17),
    loss=(0.2, 0.2),
    hum=(0.05, 0.05),
)
FLAWS = {
    "all at once": _ALL_AT_ONCE,
    "all at once, shallow": _ALL_AT_ONCE._replace(depth=(91, 91)),
    "some leak": _PLAIN._replace(leak=(0.1, 0.1)),
    "much leak": _PLAIN._replace(leak=(0.25, 0.25)),
    "a child": TABLES["ideal"]._replace(weights=(0.5, 1)),
    "a weak supply": TABLES["ideal"]._replace(depth=(45, 45)),
    "noise": TABLES["ideal"]._replace(noise=(6.5, 6.5)),
    "a slow peel on tape": _TAPE._replace(peel=(0.1, 0.1)),
    "tremor on tape": _TAPE._replace(tremor=0.15),
}


@pytest.fixture
def table_with(monkeypatch):
    def build(flaws, card="red 8"):
        monkeypatch.setitem(TABLES, "this", flaws)
        table = Hands(rig=Rig(table="this", seed=3, chips=1))
        table.start(4, [card] * 60)
        return table

    return build


def plays_right(table, lifts):
    stay = len(table.view.pads) - len(lifts)
    beat = table.count_in().beat
    for pad, ms in lifts.items():
        table.lift(pad, at=beat + ms / 1000)
    count = table.next(events.Count, events.Verdict, events.Stopped)
    assert isinstance(count, events.Count)
    assert (sum(count.counts), count.faults) == (stay, ())
    assert count.lifts == pytest.approx(lifts, abs=15)
    table.tap(f"{table.view.announcer}R", 2)
    return table.next(events.Verdict).outcome == "hit"


@pytest.mark.parametrize("calls", [2, pytest.param(20, marks=pytest.mark.slow)])
@pytest.mark.parametrize("card", ["red 8", "double 1"])
@pytest.mark.parametrize("flaws", FLAWS)
def test_fair_calls_are_counted_and_claimed(table_with, flaws, card, calls):
    table, random = table_with(FLAWS[flaws], card), Random(calls)
    if card.startswith("double"):
        # Until a pad has been bare beside a finger, its leak is unknown, and may cost a replay.
        for pad in ALL_PADS[:8]:
            table.put(pad)
            table.run(0.3)
            table.lift(pad)
            table.run(0.6)
    for _call in range(calls):
        pads = [pad for pad in table.view.pads if random.random() < 0.5]
        assert plays_right(table, {pad: random.uniform(-120, 80) for pad in pads})


def test_a_finger_that_eases_deeply_is_not_blamed_in_the_calls_that_follow(table_with):
    table = table_with(_TAPE._replace(depth=(484, 484), feint=1 / 3, tremor=0.01))  # 15 pF to 5
    table.rig.feint("2R", table.count_in().beat)
    table.next(events.Verdict)
    for _call in range(3):
        assert plays_right(table, {"1R": -40})


@pytest.mark.parametrize("calls", [6, pytest.param(300, marks=pytest.mark.slow)])
def test_a_finger_that_returns_is_a_fault_and_never_a_replay(calls):
    table, random = ScriptedTable(3, deck=["red 8"] * 30, timing="strict"), Random(calls)
    moves = [(-136, 111)]
    while len(moves) < calls:
        off = random.randint(-190, 140)
        moves.append((off, random.randint(off + 40, 340)))
    for off, back in moves:
        played = table.call(0, lift={"2R": off}, back={"2R": back})
        assert [(fault.pad, fault.kind) for fault in played.faults] == [("2R", "returned")]
        assert played.lifts == pytest.approx({"2R": off}, abs=6)


@pytest.mark.parametrize("first", range(-40, -36))
@pytest.mark.parametrize("chatter", [(11, 22), (12, 24, 36, 48), (20, 35), (12, 20, 40, 50)])
def test_a_lift_that_chatters_is_dated_by_its_first_edge(first, chatter):
    """A gap of under 10 ms is a single frame, which cannot be told from a wrong read."""
    moves = [first, *(first + ms for ms in chatter)]
    played = ScriptedTable(3, deck=["red 8"] * 9).call(2, moves={"2R": moves})
    assert (played.counts, played.faults) == ([2], [])
    assert played.lifts == pytest.approx({"2R": first}, abs=6)


@pytest.mark.parametrize("ms", [4, 10, 17, 24])
def test_a_bounce_is_no_lift(ms):
    played = ScriptedTable(3, deck=["red 8"] * 9).call(3, moves={"2R": [-40, ms - 40]})
    assert (played.counts, played.lifts, played.faults) == ([3], {}, [])

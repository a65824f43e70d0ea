"""Patterns that no hands make are never believed, and those that hands do make are play."""

from random import Random

import pytest

from doigt.referee.pads import ALL_PADS, seat_of
from doigt.table import events
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from tests.table.hands import Hands

EVERY_TABLE = pytest.mark.parametrize("kind", ["ideal", "overlay", "cardboard"])
WHOLE_CHIP = pytest.mark.parametrize(
    ("fault", "seconds"), [("chip_jolt", 0.15), ("chip_stuck_on", 4)]
)
ONE_PAD = pytest.mark.parametrize("fault", ["pad_shorted", "pad_dies"])


def playing(kind, players=3, card="red 8", rig=None):
    table = Hands(rig=rig or Rig(table=kind, seed=1, chips=1 + (players > 6)))
    table.start(players, [card] * 30)
    return table


def seen(table, kind):
    return [event for event in table.events if isinstance(event, kind)]


def troubles(table):
    return [(each.pads, each.cause) for each in seen(table, events.PadTrouble) if each.sensor]


def plays_right(table, seat=2):
    """That seat lifts, on whichever pad it is asked to use."""
    pad = next(pad for pad in table.view.pads if pad[0] == str(seat))
    table.call({pad: -40})
    reading = table.view.last.reading
    return (reading.counts, list(reading.lifts), reading.faults) == ((2,), [pad], ())


def only_the_chip_is_named(table):
    named = [each for each in seen(table, events.PadTrouble) if each.cause != "absent"]
    return {(each.cause, each.sensor) for each in named} == {("jolted", "0x5A")}


@pytest.mark.parametrize("kind", ["overlay", "cardboard"])
@pytest.mark.parametrize("seed", [1, 6, 7, 9, 13])
def test_noise_alone_seats_nobody_and_names_no_pad(kind, seed):
    table = Hands(rig=Rig(table=kind, seed=seed))
    table.run(10)
    assert seen(table, events.Joined) == [] and troubles(table) == []


@EVERY_TABLE
@WHOLE_CHIP
def test_a_whole_chip_moving_seats_nobody(kind, fault, seconds):
    table = Hands(rig=Rig(table=kind, seed=1))
    table.run(1)
    inject(table.rig, fault, seconds=seconds)
    table.run(seconds + 1)
    assert seen(table, events.Joined) == [] and table.view.down == ()
    assert only_the_chip_is_named(table)
    table.tap("2R")
    assert table.next(events.Joined, within=1).seat == 2


@EVERY_TABLE
@WHOLE_CHIP
def test_a_whole_chip_moving_enters_no_count(kind, fault, seconds):
    table = playing(kind)
    beat = table.count_in().beat
    table.lift("2R", at=beat - 0.1)
    table.clock.at(beat + 0.15, lambda: inject(table.rig, fault, seconds=seconds))
    verdict = table.next(events.Verdict, events.Count)
    assert (verdict.outcome, verdict.doubtful) == ("replay", True)
    table.run(seconds + 0.5)
    table.put("2R")
    table.next(events.Waiting)
    assert only_the_chip_is_named(table) and plays_right(table)


@EVERY_TABLE
def test_a_full_chip_landing_and_lifting_in_one_millisecond_is_play(kind):
    table, pads = playing(kind, players=6, card="double 1"), ALL_PADS[:12]
    table.run(1)
    for step, pad in enumerate(pads):
        table.rig.move(pad, True, table.now + 0.1 + step / 12_000, seconds=0.02)
    beat = table.next(events.CountIn, within=5).beat
    for step, pad in enumerate(pads):
        table.rig.move(pad, False, beat + step / 12_000, seconds=0.02)
    count = table.next(events.Count, events.Verdict, events.Stopped)
    assert (count.counts, count.faults, len(count.lifts)) == ((0, 0), (), 12)
    assert not any(cause != "absent" for _pads, cause in troubles(table))


@EVERY_TABLE
@ONE_PAD
def test_a_bare_pad_that_fails_is_named_and_holds_nobody_up(kind, fault):
    table = playing(kind)
    table.tap("2L")
    table.run(1)
    inject(table.rig, fault, pad="2L")
    table.run(0.3)
    assert (("2L",), "dead") in troubles(table)
    assert plays_right(table) and seen(table, events.BothDown) == []


@EVERY_TABLE
@ONE_PAD
@pytest.mark.parametrize("ms", [-1200, -450, 0, 350])
def test_a_pad_that_fails_under_a_finger_blames_nobody_and_comes_back(kind, fault, ms):
    table = playing(kind)
    at = table.count_in().beat + ms / 1000
    table.clock.at(at, lambda: inject(table.rig, fault, pad="2R", seconds=5))
    table.loop.run(until=at + 0.3)
    assert (("2R",), "dead") in troubles(table)
    table.run(0.8)
    assert seen(table, events.Count) == []
    assert {each.seat for each in seen(table, events.Stopped)} <= {None}
    assert "2L" in table.view.pads and plays_right(table)
    table.hands_off()
    table.next(events.Waiting)
    assert "2R" in table.view.pads and plays_right(table)


@EVERY_TABLE
def test_a_finger_resting_at_power_on_plays_right_once_it_has_lifted(kind):
    rig = Rig(table=kind, seed=1, chips=1)
    inject(rig, "finger_at_start", pad="2R", seconds=2)
    table = playing(kind, rig=rig)
    table.run(3.5)
    assert table.view.down == () and "2R" in table.view.pads
    assert plays_right(table)


@pytest.mark.parametrize("kind", ["overlay", "cardboard"])
def test_a_finger_resting_at_power_on_is_felt_by_its_restlessness(kind):
    rig = Rig(table=kind, seed=1, chips=1)
    inject(rig, "finger_at_start", pad="2R", seconds=60)
    table = playing(kind, rig=rig)
    table.run(2)
    assert table.view.down == ("2R",)


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 8))]
)
def test_fingers_that_rest_through_a_power_cut_are_never_misjudged_and_soon_play(seed):
    pads, random = ("1R", "2L", "3R", "4R"), Random(seed)
    rig = Rig(table="cardboard", seed=seed, chips=1)
    for pad in pads[1:]:
        rig.move(pad, True)
    rig.clock.run_to(1)
    table = Hands(rig=rig)
    table.start(4, ["red 8"] * 12)
    table.put("1R", at=2.5)
    counted = 0
    for _call in range(6):
        event = table.next(events.CountIn, events.Awaited)
        if isinstance(event, events.Awaited):
            lifted, at = [pad for pad in pads if seat_of(pad) in event.seats], table.now + 0.5
        else:
            lifted, at = random.sample(pads, 3), event.beat
        for pad in lifted:
            table.lift(pad, at=at)
            table.put(pad, at=at + random.uniform(1.2, 1.6))
        if isinstance(event, events.CountIn):
            count = table.next(events.Count, events.Verdict, events.Stopped)
            if isinstance(count, events.Count):
                assert set(count.lifts) == set(lifted) and not count.faults
                counted += 1
    assert counted >= 3 and not seen(table, events.PadTrouble)

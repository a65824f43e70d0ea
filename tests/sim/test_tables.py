"""Imperfect fingers, as the registers of an emulated chip show them."""

from itertools import pairwise
from statistics import correlation, mean, stdev
from struct import unpack

import pytest

from doigt.errors import BadInput
from doigt_sim.faults import inject
from doigt_sim.rig import Rig
from doigt_sim.script_player import ScriptPlayer
from doigt_sim.scripted_table import ScriptedTable
from doigt_sim.stand_in.control import StandIn
from doigt_sim.tables import TABLES
from tests.files.scripts import script_in

ADDRESS = 0x5A
SCRIPT = 'players = 2\ndeck = ["red 1", "red 1", "red 1", "red 1"]\ntable = " Overlay"\n'


def running(table="ideal", **build):
    rig = Rig(chips=1, table=table, **build)
    for transfer in ([0x41, *[20, 10] * 12], [0x5C, 0x90, 0x20], [0x7B, 0x8D, 0, 201, 131, 181]):
        rig.chips[ADDRESS].write(bytes(transfer))
    rig.chips[ADDRESS].write(bytes([0x5E, 0xCC]))
    rig.clock.sleep(0.1)
    return rig


def columns(rig, seconds, step=0.004):
    rows = []
    for _ in range(round(seconds / step)):
        rig.clock.sleep(step)
        rows.append(unpack("<12H", rig.chips[ADDRESS].read(4, 24)))
    return list(zip(*rows, strict=True))


def shares(rig, pad, since, seconds):
    return [rig.pads[pad].finger.share(since + ms / 1000) for ms in range(round(seconds * 1000))]


def test_an_ideal_finger_is_91_counts_deep_and_leaves_nothing_behind():
    depths = []
    for seed in range(8):
        rig = running(seed=seed)
        bare = columns(rig, 0.1)
        rig.move("1R", True)
        rig.clock.sleep(0.02)
        down = columns(rig, 0.1)
        rig.move("1R", False)
        rig.clock.sleep(0.012)
        depths.append(mean(bare[1]) - mean(down[1]))
        assert mean(down[0]) == pytest.approx(mean(bare[0]), abs=1)
        assert columns(rig, 0.004)[1][0] == pytest.approx(mean(bare[1]), abs=4)
    assert mean(depths) == pytest.approx(91, abs=5)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(("filter", "shared"), [("blocks", 0), ("moving", 0.5)])
def test_noise_has_its_deviation_and_a_moving_mean_carries_it_over(table, filter, shared):
    rig = running(table, filter=filter)
    levels = columns(rig, 1.6, 0.002 if filter == "moving" else 0.004)[0]
    assert stdev(levels) == pytest.approx(rig.tabletop.noise, rel=0.15)
    assert correlation(levels[1:], levels[:-1]) == pytest.approx(shared, abs=0.15)


def test_blocks_hold_a_level_for_four_samples():
    levels = columns(running("hard"), 0.4, 0.001)[0]
    assert 80 < sum(a != b for a, b in pairwise(levels)) <= 100


@pytest.mark.parametrize("table", ["overlay", "cardboard", "hard"])
def test_any_three_players_have_a_light_finger_and_a_heavy_one(table):
    for seed in range(10):
        weights = Rig(table=table, seed=seed, seats=(2, 5, 8)).tabletop.weights
        assert set(TABLES[table].weights) <= {weights[2], weights[5], weights[8]}


def test_a_finger_leaks_into_its_two_neighbours_only():
    rig = running("hard", seed=3)
    bare = [mean(column) for column in columns(rig, 2)]
    rig.move("2L", True)
    rig.clock.sleep(0.2)
    added = [b / mean(column) - 1 for b, column in zip(bare, columns(rig, 2), strict=True)]
    assert [each / added[2] for each in added[:5]] == pytest.approx([0, 0.25, 1, 0.25, 0], abs=0.07)


def test_a_lift_is_halfway_at_its_time_then_hovers_for_seconds():
    rig, peels, hovers = Rig(table="cardboard"), [], []
    contact = rig.pads["1R"].finger.contact
    for at in range(1, 400, 10):
        rig.move("1R", True)
        rig.move("1R", False, at)
        rig.clock.run_to(at + 8)
        assert contact.at(at) == pytest.approx(0.5)
        peels.append(0.001 / (0.5 - contact.at(at + 0.001)))
        hovers.append(shares(rig, "1R", at + 2, 0.001)[0])
        assert shares(rig, "1R", at + 7, 0.001) == [0]
    assert 0.02 < min(peels) < 0.03 and 0.09 < max(peels) < 0.1
    assert 0 < min(hovers) < 0.03 and 0.22 < max(hovers) < 0.25


def test_a_quick_return_never_overtakes_its_lift():
    rig = Rig(table="hard")
    rig.move("1R", True)
    for at in range(1, 30):
        rig.move("1R", False, at)
        rig.move("1R", True, at + 0.01)
        rig.clock.run_to(at + 0.5)
        assert rig.pads["1R"].down


def test_a_resting_finger_wanders_trembles_and_hums():
    rig = Rig(table="overlay")
    rig.move("1R", True)
    felt = shares(rig, "1R", 1, 20)
    assert (min(felt), max(felt)) == pytest.approx((0.8 * 0.97 * 0.95, 1.03 * 1.05), abs=0.01)


@pytest.mark.parametrize(
    ("lifted", "feint", "left"), [(1, False, 0.85), (2, False, 0.7), (0, True, 0.45)]
)
def test_a_finger_weakens_when_others_lift_and_when_it_feints(lifted, feint, left):
    calm, rig = Rig(table="hard"), Rig(table="hard")
    for pad in ("1R", "2R", "3R"):
        calm.move(pad, True)
        rig.move(pad, True)
    for pad in ("2R", "3R")[:lifted]:
        rig.move(pad, False, 1)
    if feint:
        rig.feint("1R", 1)
    rig.clock.run_to(2)
    assert shares(rig, "1R", 1.1, 0.1) == pytest.approx(
        [left * share for share in shares(calm, "1R", 1.1, 0.1)]
    )
    assert (shares(rig, "1R", 1.4, 0.1) == shares(calm, "1R", 1.4, 0.1)) == feint


@pytest.mark.parametrize(("kind", "lasts"), [("chip_jolt", False), ("chip_stuck_on", True)])
def test_a_disturbed_chip_drops_on_every_input(kind, lasts):
    rig = running()
    inject(rig, kind)
    assert all(590 < mean(column) < 660 for column in columns(rig, 0.1))
    rig.clock.sleep(1)
    assert all((mean(column) < 660) == lasts for column in columns(rig, 0.1))


def test_a_dead_pad_rises_and_feels_no_finger():
    rig = running()
    inject(rig, "pad_dies", pad="1R")
    rig.move("1R", True)
    levels = columns(rig, 0.2)[1]
    assert min(levels) > 820 and max(levels) - min(levels) < 10


def test_a_script_chooses_its_table_and_a_wrong_one_is_refused():
    assert ScriptPlayer(script_in(SCRIPT)).simulation.rig.tabletop.flaws == TABLES["overlay"]
    with pytest.raises(BadInput, match="measured"):
        script_in(SCRIPT + "measured = true")
    for build in (Rig, ScriptedTable, StandIn):
        with pytest.raises(BadInput, match="cardboard"):
            build(table="marble")

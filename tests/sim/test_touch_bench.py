"""The touch benchmark's short cuts against the emulated chip, and its judge against mistakes."""

from struct import unpack

import numpy as np
import pytest

from doigt.referee.reading import read
from doigt.referee.timing import TIMINGS
from doigt_sim.rig import Rig
from doigt_sim.tables import TABLES
from tests.bench.touch.evening import Evening
from tests.bench.touch.frames import SET_UP, Frames, Reading
from tests.bench.touch.truth import Played


@pytest.mark.parametrize("filter", ["blocks", "moving"])
@pytest.mark.parametrize("table", TABLES)
def test_frames_made_in_bulk_are_those_of_the_emulated_chips(table, filter):
    rig = Rig(table=table, filter=filter, seed=5, oscillators=(1.1, 1.1))
    rig.tabletop.noise = 0
    frames = Frames(rig, 0, Reading())
    for chip in rig.chips.values():
        for lead in chip.leads:
            lead.usual_noise = 0
        for transfer in SET_UP:
            chip.write(transfer)
    for number, pad in enumerate(("1R", "2L", "2R", "6R", "7L")):
        rig.move(pad, True, 0.1 + number * 0.03)
    rig.move("2L", False, 0.5)
    rig.move("7L", False, 0.53)
    rig.move("7L", True, 0.7)
    rig.feint("1R", 0.45)
    updates, rows = np.arange(1, 260) * frames.period, []
    for at in updates:
        rig.clock.run_to(at + 1e-4)
        rows.append(unpack("<24H", b"".join(chip.read(4, 24) for chip in rig.chips.values())))
    differences = np.abs(frames.levels(updates - frames.period * 3 / 8) - np.array(rows))
    assert np.ptp(rows, axis=0).max() > 25
    assert differences.max() <= 4 and differences.mean() < 0.02


def test_bulk_frames_have_the_noise_of_the_table():
    rig = Rig(table="hard")
    levels = Frames(rig, 0, Reading()).levels(np.arange(2000) * 0.004)
    assert levels.std(axis=0).mean() == pytest.approx(rig.tabletop.noise, rel=0.03)


@pytest.mark.parametrize(
    ("off", "seen", "wrong"),
    [
        (-40, {"1R": [-20]}, False),
        (240, {"1R": [260]}, False),
        (230, {"1R": [260]}, True),
        (-40, {}, True),
        (-40, {"1R": [-40, 300]}, True),
        (240, {"1R": [260], "2R": [0]}, True),
    ],
)
def test_only_a_lift_near_an_end_of_the_window_is_tolerated_either_way(off, seen, wrong):
    layout, timing = (("1R", "2R"),), TIMINGS["family"]
    played = Played(layout, timing, 0.0, {"1R": (off, None), "2R": (None, None)}, [])
    assert bool(played.misjudged(read(layout, seen, timing))) == wrong


def test_a_light_finger_that_lands_with_its_neighbour_is_not_learnt_as_a_leak():
    # At this table it does so on the first double, between two pads that were never touched.
    counts = Evening("cardboard", seed=7003, calls=13).play()[0].counts
    assert counts["doubles"] > 0
    assert counts["replayed"] == counts["stalls"] == counts["wrong"] == 0


@pytest.mark.slow
def test_fingers_that_land_beside_two_faintly_loaded_pads_are_no_jolt():
    assert Evening("cardboard", seed=78, calls=84).play()[0].complaints == []

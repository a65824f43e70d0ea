"""The touch benchmark's short cuts against the emulated chip, and its judge against mistakes."""

from struct import unpack

import numpy as np
import pytest

from doigt.referee.reading import read
from doigt.referee.timing import TIMINGS
from doigt_sim.rig import Rig
from doigt_sim.tables import TABLES
from tests.bench.touch.calls import judged
from tests.bench.touch.evening import Evening
from tests.bench.touch.frames import SET_UP, Frames
from tests.bench.touch.judge import Judge
from tests.bench.touch.replayer import Seen
from tests.bench.touch.truth import Played


@pytest.mark.parametrize("filter", ["blocks", "moving"])
@pytest.mark.parametrize("table", TABLES)
def test_frames_made_in_bulk_are_those_of_the_emulated_chips(table, filter):
    rig = Rig(table=table, filter=filter, seed=5, oscillators=(1.1, 1.1))
    rig.tabletop.noise = 0
    frames = Frames(rig, 0)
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
    levels = Frames(rig, 0).levels(np.arange(2000) * 0.004)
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
    played = Played(layout, timing, 0.0, {"1R": (off, None), "2R": (None, None)}, {})
    assert bool(played.misjudged(read(layout, seen, timing))) == wrong


@pytest.mark.parametrize(
    ("moves", "blind", "outcome"),
    [
        ([("1R", False, 4960, False)], [], "right"),
        ([], [], "wrong"),
        ([("1R", False, 4960, False), ("2R", False, 5100, False)], [], "wrong"),
        ([("1R", False, 4960, True)], [], "not sure"),
        ([("1R", False, 4960, False)], [("2R", 5000, 5100)], "not sure"),
        ([("2L", True, 2000, False), ("1R", False, 4960, False)], [], "held up"),
        ([("2R", False, 3500, False), ("2R", True, 3700, False)], [], "held up"),
    ],
)
def test_a_replayed_call_is_judged_against_the_real_fingers(moves, blind, outcome):
    landings = [("1R", True, 1000, False), ("2R", True, 1000, False)]
    real = {"1R": (-40, None), "2R": (None, None)}
    played = Played((("1R", "2R"),), TIMINGS["family"], 5.0, real, {})
    assert Judge(Seen(landings + moves, blind, 0)).call(played)[0] == outcome


def test_another_checkout_is_measured_with_its_own_code(tmp_path):
    (package := tmp_path / "sim/doigt_sim").mkdir(parents=True)
    (package / "__init__.py").touch()
    (package / "replay.py").write_text("def happenings(heading, rows):\n    return []\n")
    evening = Evening("ideal", seed=5, calls=4)
    assert judged(evening).complaints == []
    assert judged(evening, tmp_path).counts["held up"] == 4

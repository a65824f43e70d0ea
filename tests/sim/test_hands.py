"""Fingers from the physics and from recordings, and the mishaps that change how they are felt."""

from statistics import mean, median

import pytest

from doigt.errors import BadInput
from doigt.referee.timing import DEFAULT_TIMING
from doigt_sim.faults import inject
from doigt_sim.hands.physics import in_series, ways_back
from doigt_sim.hands.recorded import play_back
from doigt_sim.pads import FINGER_PF
from doigt_sim.rig import Rig
from doigt_sim.stand_in.control import StandIn
from tests.sim.test_tables import columns, running

# Milliseconds and depths: a landing of 40 ms, a hold that sags, and a lift in two steps.
PRESS = [(0, 0), (1000, 0), (1040, 80), (1500, 60), (2000, 80), (2020, 30), (2100, 30), (2120, 0)]


@pytest.fixture
def recording(tmp_path):
    rest = [(ms, 0) for ms in range(2200, 4000, 100)]
    path = tmp_path / "press.csv"
    path.write_text("ms,1R\n" + "".join(f"{ms},{724 - depth}\n" for ms, depth in PRESS + rest))
    return path


def felt(rig, pad, at):
    """In picofarads, over one cycle of the mains."""
    copper = rig.pads[pad]
    return copper.finger_pf * mean(copper.finger.share(at + ms / 1000) for ms in range(-9, 10))


def touched(table, seed, pads=("1R",)):
    rig = Rig(table=table, seed=seed, seats=(1, 2, 3, 4))
    for pad in pads:
        rig.move(pad, True)
    return rig


@pytest.mark.parametrize(("table", "least", "most"), [("plastic", 0.7, 1.4), ("tape", 9, 30)])
def test_a_physical_finger_has_the_capacitance_of_its_cover(table, least, most):
    assert least < median(felt(touched(table, seed), "1R", 2) for seed in range(20)) < most


def test_a_physical_lift_is_halfway_at_its_time_and_leaves_what_recorded_ones_do():
    halves, left = [], []
    for seed in range(40):
        rig = touched("plastic", seed)
        rig.move("1R", False, 2)
        rig.clock.run_to(2)
        own = rig.pads["1R"].finger.own_pf
        halves.append((own(2) - own(2.7)) / (own(1.88) - own(2.7)))
        left.append(own(2.7) / own(1.88))
        assert own(10) == 0
    assert median(halves) == pytest.approx(0.5, abs=0.02)
    assert 0.01 < median(left) < 0.07


@pytest.mark.parametrize(
    ("table", "least", "most"), [("tape", 0.95, 1), ("tape-battery", 0.4, 0.7)]
)
def test_on_a_battery_the_last_finger_weakens_when_the_others_lift(table, least, most):
    def kept(seed):
        together, alone = (touched(table, seed, ("1R", "2R", "3R", "4R")) for _ in range(2))
        for pad in ("2R", "3R", "4R"):
            alone.move(pad, False)
        return felt(alone, "1R", 2) / felt(together, "1R", 2)

    assert least < median(map(kept, range(10))) < most


def test_elbows_that_touch_make_one_body_of_two():
    held = {1: 20.0, 2: 30.0, 3: 0.0}
    apart, joined = (ways_back(held, {(1, 2): touching}, earth=5) for touching in (0, 1))
    others = in_series(100, 1.5)
    assert apart[1] == pytest.approx(1.5 + in_series(100, 5 + in_series(100, 31.5) + others))
    assert joined[1] == pytest.approx(1.5 + 31.5 + in_series(200, 5 + others))


def test_people_ease_towards_the_beat_and_some_roll_onto_a_fingertip():
    def kept(seed):
        calm, tense = touched("plastic", seed), touched("plastic", seed)
        tense.tabletop.count_in(1, DEFAULT_TIMING.ticks(3), 3)
        assert felt(tense, "1R", 6) == pytest.approx(felt(calm, "1R", 6))
        return felt(tense, "1R", 3.3) / felt(calm, "1R", 3.3)

    shares = [kept(seed) for seed in range(60)]
    assert 0.8 < median(shares) < 0.95 and min(shares) < 0.6


def test_the_chip_plays_a_recording_as_it_was(recording):
    rig = running()
    bare = mean(columns(rig, 0.1)[1])
    assert play_back(recording, rig.pads, rig.clock.now()) == pytest.approx(4.1)
    levels = columns(rig, 3, step=0.02)[1]
    for ms, depth in [(500, 0), (1500, 60), (1960, 78), (2060, 30), (2500, 0)]:
        assert bare - levels[ms // 20 - 1] == pytest.approx(depth, abs=5)


def test_a_recorded_finger_holds_for_as_long_as_it_is_asked_and_lifts_as_recorded(recording):
    rig = touched(str(recording), seed=0)
    held = [felt(rig, "1R", tenths / 10) for tenths in range(5, 300)]
    assert min(held) / max(held) == pytest.approx(0.74, abs=0.03)
    rig.move("1R", False, 31)
    rig.clock.run_to(31)
    share = rig.pads["1R"].finger.share
    assert share(31) / share(30.98) == pytest.approx(0.5, abs=0.02)
    assert share(31.05) / share(30.98) == pytest.approx(0.35, abs=0.02)
    assert share(31.2) == 0


@pytest.mark.parametrize("build", [Rig, StandIn])
def test_a_recording_that_is_missing_or_has_no_touch_is_refused(tmp_path, build):
    (flat := tmp_path / "flat.csv").write_text("ms,1R\n0,724\n4,724\n")
    with pytest.raises(BadInput, match="Record a few presses"):
        build(table=str(flat))
    with pytest.raises(BadInput, match="gone"):
        build(table=str(tmp_path / "gone.csv"))


@pytest.mark.parametrize(
    ("kind", "down", "lead", "fingers"),
    [
        ("deep_touch", ["1R"], 1, 8),
        ("earthed_hand", ["1R"], 1, 3),
        ("floating_board", ["1L", "1R"], 1, 0.25),
        ("leaky_pads", ["1R"], 2, 0.17),
        ("damp_film", [], 1, 0.4),
    ],
)
def test_a_mishap_changes_what_a_lead_feels_until_it_ends(kind, down, lead, fingers):
    rig, sound = touched("ideal", 0), touched("ideal", 0)
    inject(rig, kind, pad="1R", seconds=2)
    for each in (rig, sound):
        for pad in ("1L", "1R"):
            each.move(pad, pad in down, 0.5)
    leads, usual = rig.chips[0x5A].leads, sound.chips[0x5A].leads
    rig.clock.run_to(1)
    assert leads[lead].touch_pf(1) == pytest.approx(fingers * sound.pads["1R"].finger_pf)
    for each in (rig, sound):
        each.clock.run_to(3)
    assert leads[lead].touch_pf(3) == pytest.approx(usual[lead].touch_pf(3))


@pytest.mark.parametrize(
    ("kind", "moved", "lasts"), [("levels_jump", 5, 5), ("phone_put_down", 3, 0)]
)
def test_bare_levels_move_on_several_pads(kind, moved, lasts):
    rig = Rig()
    before = {name: pad.rest_pf for name, pad in rig.pads.items()}

    def changed():
        return sum(abs(pad.rest_pf - before[n]) > FINGER_PF / 1e6 for n, pad in rig.pads.items())

    inject(rig, kind)
    assert changed() == moved
    rig.clock.sleep(60)
    assert changed() == lasts

"""Whatever the pad test passes must play, and what cannot is refused with its remedy."""

from random import Random

import pytest

from doigt.checks.examination import Examination
from doigt.checks.system import Platform
from doigt.referee.pads import ALL_PADS, other_pad, seat_of
from doigt.table import events
from doigt_sim.builder import Builder
from doigt_sim.faults.poor_signal import weaken
from doigt_sim.faults.target import Target
from doigt_sim.rig import Rig
from doigt_sim.tables import TABLES
from tests.table.hands import Hands

SEATS = 3
PADS = ALL_PADS[: 2 * SEATS]
slow = pytest.mark.slow


def build(monkeypatch, table, seed, both=1.0, many=1.0, **flaws):
    """`both` and `many` are what a finger keeps beside its other hand, and beside two players."""
    ranges = {
        name: (value, value) if isinstance(getattr(TABLES[table], name), tuple) else value
        for name, value in flaws.items()
    }
    monkeypatch.setitem(TABLES, "tried", TABLES[table]._replace(**ranges))
    rig = Rig(table="tried", seed=seed, chips=1)
    for pad in PADS:
        target = Target(rig, pad, 0x5A, float("inf"))
        if both < 1:
            weaken(target, pad, [other_pad(pad)], 1 / both - 1)
        if many < 1:
            weaken(target, pad, [p for p in PADS if seat_of(p) != seat_of(pad)], (1 / many - 1) / 2)
    return rig


def problems(rig, builder=None, seats=SEATS):
    examination = Examination(rig, rig.wiring, Platform())
    builder = builder or Builder(rig)
    findings = [*examination.find_chips(), *examination.with_fingers(builder, seats)]
    return [finding for finding in findings if finding.code]


def play(rig, calls=8):
    """Fair players, one of them light-fingered. Returns the calls misjudged, and those replayed."""
    table, random = Hands(rig=rig), Random(1)
    table.run(1)
    table.start(SEATS, ["red 8", "double 8"] * 20)
    wrong = replayed = 0
    for _call in range(calls):
        pads = table.view.pads
        table.skip_events()
        table.lift(*(pad for pad in PADS if pad not in pads and table.is_down(pad)))
        for pad in pads:
            if not table.is_down(pad):
                table.put(pad, at=table.now + random.uniform(0.1, 0.6))
        beat = table.next(events.CountIn).beat
        lifted = {pad for pad in pads if random.random() < 0.5}
        for pad in sorted(lifted):
            table.lift(pad, at=beat + random.uniform(-0.1, 0.1))
        count = table.next(events.Count, events.Verdict, events.Stopped)
        if isinstance(count, events.Count):
            wrong += bool(count.faults) or set(count.lifts) != lifted
            table.next(events.Verdict)
        else:
            replayed += 1
        table.next(events.Waiting)
    return wrong, replayed


def plays(rig):
    wrong, replayed = play(rig)
    return wrong == 0 and replayed <= 1


@slow
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("table", "flaws"),
    [("ideal", {}), ("overlay", {}), ("cardboard", {}), ("cardboard", {"leak": 0.25})],
)
def test_ordinary_tables_pass_and_play(monkeypatch, table, flaws, seed):
    assert problems(build(monkeypatch, table, seed, **flaws)) == []
    assert plays(build(monkeypatch, table, seed, **flaws))


# From sound to hopeless: somewhere between, the test must begin to refuse.
DECLINES = [
    ("overlay", "depth", (60, 45, 36, 30, 22), {"noise": 1.5}, {52, 65}),
    ("overlay", "noise", (2, 4, 5.5, 7, 8), {"depth": 70}, {52, 61, 62, 63, 65}),
    ("cardboard", "leak", (0.2, 0.26, 0.29, 0.35, 0.5), {}, {58, 65}),
    ("overlay", "both", (0.95, 0.8, 0.7, 0.55, 0.3), {"depth": 100}, {59, 65}),
    ("overlay", "many", (0.95, 0.8, 0.7, 0.55, 0.3), {"depth": 100}, {64, 65}),
]


@slow
@pytest.mark.parametrize(("table", "flaw", "values", "others", "codes"), DECLINES)
def test_as_a_table_worsens_it_is_refused_before_it_misplays(
    monkeypatch, table, flaw, values, others, codes
):
    passed = []
    for seed, value in enumerate(values):
        found = problems(build(monkeypatch, table, seed, **others, **{flaw: value}))
        assert all(not each.ok and each.code in codes and each.remedy for each in found), found
        passed.append(not found)
        assert found or plays(build(monkeypatch, table, seed, **others, **{flaw: value})), value
    assert passed[0] and not passed[-1]


def test_a_builder_with_one_finger_is_told_what_was_not_tried_and_keeps_the_map():
    rig = Rig(chips=1)
    examination = Examination(rig, rig.wiring, Platform())
    calibration, findings = examination.calibrate(Builder(rig, fingers=1), 2)
    assert [(f.code, f.status, f.pads) for f in findings] == [
        (66, "warning", PADS[:4]),
        (66, "warning", ("1R", "2R")),
    ]
    assert list(calibration.pads) == list(PADS[:4])


@slow
def test_a_builder_who_reaches_only_two_pads_is_told_which_were_tried():
    rig = Rig(chips=1)
    examination = Examination(rig, rig.wiring, Platform())
    list(examination.find_chips())
    *_others, many = examination.with_fingers(Builder(rig, fingers=2), 3)
    assert many.status == "good" and many.detail.endswith(": 1R, 2R.")


class Swapping(Builder):
    """Lifts the first finger on adding the others."""

    def __call__(self, prompt):
        adding = prompt.kind == "next" and len(prompt.pads) > 1
        super().__call__(prompt._replace(pads=prompt.pads[1:]) if adding else prompt)


class Clinging(Builder):
    """Lifts nothing when asked to keep one finger down."""

    def __call__(self, prompt):
        if (prompt.kind, len(prompt.pads)) != ("next", 1):
            super().__call__(prompt)


class Quitting(Builder):
    """Lifts everything when asked to keep one finger down."""

    def __call__(self, prompt):
        keeping = (prompt.kind, len(prompt.pads)) == ("next", 1)
        super().__call__(prompt._replace(pads=()) if keeping else prompt)


@slow
@pytest.mark.parametrize("table", ["ideal", "cardboard"])
@pytest.mark.parametrize("builder", [Swapping, Clinging, Quitting])
def test_a_builder_who_does_something_else_is_told_so_and_the_table_is_not_blamed(builder, table):
    rig = Rig(chips=1, table=table)
    assert {finding.code for finding in problems(rig, builder(rig), seats=2)} == {66}

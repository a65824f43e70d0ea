"""From timed edges to the count and the faults. The beat is at 100 s, the timing `strict`."""

import pytest
from msgspec.structs import replace

from doigt.referee.fingers import Fingers, debounced
from doigt.referee.readiness import Stance, one_finger_double, readiness
from doigt.referee.reading import read
from doigt.referee.signals import Edge, Gap
from doigt.referee.timing import TIMINGS, Timing
from doigt.referee.watch import Watch

ONE_CARD = (("1R", "2R"),)


def at(ms):
    return 100 + ms / 1000


def watching(layout, *signals, timing="strict"):
    fingers = Fingers()
    for signal in (*(Edge(pad, True, at(-3000)) for card in layout for pad in card), *signals):
        (fingers.feed_gap if isinstance(signal, Gap) else fingers.feed)(signal)
    return Watch(fingers, layout, at(0), TIMINGS[timing])


def watched(*moves, timing="strict", slack_ms=0, doubtful=False):
    edges = (
        Edge("1R", n % 2 == 1, at(ms), slack_ms / 1000, doubtful) for n, ms in enumerate(moves)
    )
    return watching(ONE_CARD, *edges, timing=timing)


@pytest.mark.parametrize(
    ("moves", "count", "fault"),
    [
        ([], 2, None),
        ([-600], 1, ("early", -600)),
        ([-201], 1, ("early", -201)),
        ([-200], 1, None),
        ([150], 1, None),
        ([151], 2, ("late", 151)),
        ([350], 2, ("late", 350)),
        ([351], 2, None),
        ([-10, 100], 2, ("returned", -10)),
        ([-10, 349], 1, ("returned", -10)),
        ([-10, 350], 1, None),
        ([-400, -300], 2, ("early", -400)),
        ([200, 300], 2, ("late", 200)),
        ([0, 100, 125], 1, ("returned", 0)),
        ([0, 29], 2, None),
        ([0, 30], 2, ("returned", 0)),
        ([-400, -390, 0], 1, None),
        ([140, 150, 160], 1, None),  # chatter is dated by its first edge
        ([0, 100, 124], 1, None),  # a blip of noise is no return
    ],
)
def test_what_a_finger_did(moves, count, fault):
    reading = watched(*moves).reading()
    assert reading.counts == (count,)
    assert [(f.kind, f.ms) for f in reading.faults] == ([fault] if fault else [])


@pytest.mark.parametrize(
    ("timing", "opens", "closes"),
    [("family", -300, 250), ("strict", -200, 150), ("expert", -150, 80)],
)
def test_both_ends_of_each_window_are_inside(timing, opens, closes):
    lifts = (opens - 1, opens, closes, closes + 1)
    faults = [watched(ms, timing=timing).reading().faults for ms in lifts]
    assert [[fault.kind for fault in found] for found in faults] == [["early"], [], [], ["late"]]


def test_the_two_cards_of_a_double_are_counted_apart_and_other_pads_are_ignored():
    moves = [("1R", True, -90), ("1R", False, -40), ("1R", False, 0), ("3L", False, 0)]
    edges = (Edge(pad, down, at(ms)) for pad, down, ms in moves)
    watch = watching((("1L", "2L"), ("1R", "2R")), *edges)
    assert (watch.reading().counts, watch.reading().lifts) == ((2, 1), {"1R": -40})


def test_only_a_lift_surely_before_600_ms_stops_the_count_in():
    stops = watched().stops_count_in
    assert stops(Edge("1R", False, at(-601)))
    assert not stops(Edge("1R", False, at(-600)))
    assert not stops(Edge("1R", False, at(-610), slack=0.02))
    assert not stops(Edge("1L", False, at(-900)))


def test_the_count_waits_for_a_last_move_that_may_be_a_bounce():
    assert watched(0).complete_at == pytest.approx(at(350))
    assert watched(340).complete_at == pytest.approx(at(370))
    assert watched(340, 345, 360, 500).complete_at == pytest.approx(at(390))


@pytest.mark.parametrize(("ms", "trusted"), [(0, True), (140, False), (-195, False), (250, True)])
def test_a_loosely_dated_lift_matters_only_across_a_limit(ms, trusted):
    assert (watched(ms, slack_ms=20).reading() is not None) == trusted


@pytest.mark.parametrize(
    ("pad", "since", "until", "trusted"),
    [("1R", 0, 30, False), ("1R", 0, 29, True), ("5R", 0, 99, True), ("1R", -999, -700, True)],
)
def test_a_gap_that_could_hide_a_lift_spoils_the_call(pad, since, until, trusted):
    watch = watching(ONE_CARD, Gap((pad,), at(since), at(until)))
    assert (watch.reading() is not None) == trusted


@pytest.mark.parametrize(
    ("moves", "counts"),
    [
        ([-900, -700], (2,)),
        ([-900], None),
        ([-900, -500], None),
        ([-600, -590], None),
        ([0, 100], None),
        ([350], None),
        ([351], (2,)),
    ],
)
def test_a_finger_that_may_only_have_eased_spoils_a_call_that_it_reaches(moves, counts):
    watch = watched(*moves, doubtful=True)
    reading = watch.reading()
    assert (reading and reading.counts) == counts
    assert not watch.stops_count_in(Edge("1R", False, at(-900), doubtful=True))


def test_a_lift_told_again_may_bring_a_doubt():
    lifts = Edge("1R", False, at(0)), Edge("1R", False, at(5), doubtful=True)
    assert watching(ONE_CARD, *lifts).reading() is None


def test_a_scripts_moves_are_cleared_of_bounces_as_a_fingers_are():
    assert debounced([-400, -390, 140, 150, 160, 200, 210, 300]) == [140, 300]


def test_three_ticks_lead_to_the_beat():
    assert TIMINGS["strict"].ticks(100) == pytest.approx((98.2, 98.8, 99.4))


def test_either_pad_will_do_for_one_card_but_not_both():
    ready = readiness([1, 3], Stance.ONE_FINGER, {"1L", "3R", "5L"})
    assert (ready.ready, ready.pads) == (True, ("1L", "3R"))
    unready = readiness([1, 3], Stance.ONE_FINGER, {"1L", "1R"}, unusable={"3R"})
    assert (unready.ready, unready.crowded, unready.missing) == (False, (1,), (3,))
    assert unready.pads == ("1R", "3L")


@pytest.mark.parametrize(
    ("stance", "layout"),
    [
        (Stance.TWO_CARDS, (("1L", "2L"), ("1R", "2R"))),
        (Stance.TWO_FINGERS, (("1L", "1R", "2L", "2R"),)),
    ],
)
def test_rounds_of_two_fingers(stance, layout):
    ready = readiness([1, 2], stance, {"1L", "1R", "2R"})
    assert (ready.layout, ready.missing, ready.crowded) == (layout, (2,), ())


@pytest.mark.parametrize(
    ("ms", "down", "faults"),
    [(-451, 0, "12"), (-450, 0, "1"), (400, 1, "1"), (401, 2, "12"), (601, 2, "")],
)
def test_one_seat_may_have_a_wider_window(ms, down, faults):
    timing = replace(TIMINGS["family"], wide=(2,))
    reading = read((("1R", "2R"),), {"1R": [ms], "2R": [ms]}, timing)
    assert (reading.counts, "".join(fault.pad[0] for fault in reading.faults)) == ((down,), faults)


def test_one_finger_may_stand_for_both_in_a_double():
    ready = one_finger_double((1, 2, 3), (1, 2), ["1L", "2R", "3L", "3R"], ())
    assert ready.ready and ready.pads == ("1L", "2R", "3L", "3R")
    reading = watching(ready.layout, Edge("1L", False, at(0)), Edge("3R", False, at(0))).reading()
    assert (reading.counts, sorted(reading.lifts)) == ((2, 1), ["1L", "1R", "3R"])


@pytest.mark.parametrize(
    ("signal", "remote", "doubt"),
    [
        (Gap(("1R",), at(0), at(90), "stall"), (), "stall"),
        (Edge("1R", False, at(160), slack=0.1), (), "pads"),
        (Edge("1R", False, at(160), slack=0.1), (1,), "network"),
        (Edge("1R", False, at(0), doubtful=True), (), "pads"),
    ],
)
def test_a_doubt_has_its_cause(signal, remote, doubt):
    fingers = Fingers()
    fingers.feed(Edge("1R", True, at(-3000)))
    (fingers.feed_gap if isinstance(signal, Gap) else fingers.feed)(signal)
    assert Watch(fingers, (("1R",),), at(0), TIMINGS["strict"], remote).doubt == doubt


@pytest.mark.parametrize(("name", "closes"), [("family", 400), ("strict", 280), ("expert", 180)])
def test_with_no_count_in_a_window_closes_later_and_can_be_changed_back(name, closes):
    on_a_beat = replace(TIMINGS[name], tempo=500, wide=(2,))
    on_a_call = on_a_beat.started_by("caller")
    assert (on_a_call.closes, on_a_call.of(2).closes) == (closes, closes + 250)
    assert on_a_call.started_by("caller") == on_a_call
    assert on_a_call.started_by("beat") == on_a_beat


def test_a_window_of_ones_own_closes_150_ms_later_with_no_count_in():
    assert Timing("custom", -100, 120).started_by("caller").closes == 270

import pytest

from doigt.referee.claim import ClaimWatch
from doigt.referee.fingers import Fingers
from doigt.referee.gestures import double_tap, knocks, menu_call, tap
from doigt.referee.pads import pads_of, seat_of
from doigt.referee.signals import Edge, Gap

FIVE_TAPS = [1 + step / 10 for step in range(10)]


def test_a_lift_is_certain_only_once_it_cannot_be_a_bounce():
    fingers, landing, lift = Fingers(), Edge("1R", True, 1.0), Edge("1R", False, 3.0)
    assert fingers.feed(Edge("1R", False, 0.5)) == []
    assert fingers.feed(landing) == [landing]
    assert fingers.feed(Edge("1R", False, 2.0)) == fingers.feed(Edge("1R", True, 2.02)) == []
    assert fingers.due is None and fingers.down == {"1R": 1.0}
    assert fingers.feed(lift) == fingers.confirm(3.02) == []
    assert fingers.confirm(fingers.due) == [lift] and not fingers.down


def test_a_new_landing_confirms_the_lift_before_it():
    fingers = Fingers()
    edges = [Edge("1R", True, 1.0), Edge("1R", False, 2.0), Edge("1R", True, 2.035)]
    assert [certain for edge in edges for certain in fingers.feed(edge)] == edges


def test_a_bounce_whose_end_comes_late_is_still_a_bounce():
    fingers, back = Fingers(), Edge("1R", True, 2.02)
    tapped(fingers, "1R", 1.0, 2.0)
    assert fingers.confirm(2.9) and fingers.feed(back) == [back]
    assert [touch.began for touch in fingers.touches("1R", 0)] == [1.0]


def tapped(fingers, pad, *times, doubtful=()):
    for number, at in enumerate(times):
        fingers.feed(edge := Edge(pad, number % 2 == 0, at, doubtful=at in doubtful))
    return edge


@pytest.mark.parametrize(
    ("times", "claims"),
    [
        ((10.1, 10.2, 10.3, 10.4), True),
        ((11.9, 12.2, 12.6, 12.9), True),
        ((10.1, 10.2), False),
        ((10.1, 10.104, 10.3, 10.4), False),  # the first is noise
        ((10.1, 10.2, 10.3, 10.304), False),
        ((10.1, 10.2, 11.3, 11.4), False),  # too slow
        ((5.0, 10.2, 10.3, 10.4), False),  # the first is the resting finger leaving
        ((12.1, 12.2, 12.3, 12.4), False),  # begun too late
    ],
)
def test_a_double_tap(times, claims):
    fingers = Fingers()
    edge = tapped(fingers, "1R", *times)
    assert ClaimWatch(fingers, pads_of(1), since=10, until=12).claimed == claims
    assert double_tap(fingers, edge, since=10) == (claims or times[0] > 12)


@pytest.mark.parametrize(
    ("times", "doubtful", "found"),
    [
        ((10.1, 10.2, 10.3, 10.4), slice(None), "claim"),
        ((5, 10.1, 10.2, 10.3, 10.4, 10.5), slice(2, None), "claim"),  # it surely left first
        ((5, 10.1, 10.2, 10.3, 10.4, 10.5, 10.6), slice(1, None), "doubt"),
        ((5, 10.1, 10.2, 10.3, 10.4, 10.5), slice(1, 5), "claim"),  # a hovering finger's taps
        ((10.1, 10.4, 10.5), slice(1, None), "doubt"),  # put down for the next call, it eases
        ((10.1, 10.3, 10.4, 10.6, 10.7), slice(1, None), "doubt"),
        ((5, 10.1, 10.2, 10.3), slice(1, None), "doubt"),
        ((5, 10.1, 10.2, 10.3, 10.4), slice(3, None), "claim"),  # it bounces, surely once
        ((5, 10.1, 10.2, 10.3, 10.4), slice(1, 3), "claim"),
        ((5, 10.1, 10.7, 10.8, 10.9), slice(3, None), "doubt"),  # it fidgets, then eases
        ((5, 10.1, 10.2), slice(1, None), "nothing"),
        ((10.1,), slice(None), "nothing"),
        ((10.1, 10.2, 11.5), slice(0), "nothing"),
        ((5, 13.1, 13.2, 13.3, 13.4), slice(1, None), "nothing"),  # all after the claim's time
    ],
)
def test_a_resting_fingers_dips_are_no_claim_but_could_hide_one(times, doubtful, found):
    fingers = Fingers()
    tapped(fingers, "1R", *times, doubtful=times[doubtful])
    watch = ClaimWatch(fingers, pads_of(1), since=10, until=12)
    assert ("claim" if watch.claimed else "doubt" if watch.doubt else "nothing") == found


@pytest.mark.parametrize(("until", "doubt"), [(10.1, "stall"), (10.099, None)])
def test_a_gap_could_hide_a_claim(until, doubt):
    fingers = Fingers()
    fingers.feed_gap(Gap(("1L",), 9, until, "stall"))
    assert ClaimWatch(fingers, pads_of(1), since=10, until=12).doubt == doubt


def both_hands(left, right):
    fingers = Fingers()
    edges = [
        Edge(pad, number % 2 == 0, at)
        for pad, times in zip(pads_of(1), (left, right), strict=True)
        for number, at in enumerate(times)
    ]
    for edge in sorted(edges, key=lambda edge: edge.at):
        fingers.feed(edge)
    return fingers, max((edge for edge in edges if edge.down), key=lambda edge: edge.at)


@pytest.mark.parametrize(
    ("left", "right", "settled_at"),
    [
        ((), (5, 10.1, 10.2, 10.3, 10.4), 10.8),  # up, down, up, down
        ((), (10.1, 10.2, 10.3), 10.7),  # the finger stays
        ((10.1, 10.2), (10.4, 10.5), 10.5),
        ((10.1, 10.3), (10.25, 10.4), 10.4),  # rolled from one hand to the other
        ((), (10.1, 10.4, 10.9, 11.2), 11.2),
        ((10.1,), (10.4,), None),  # ready for a double
        ((10.1, 10.9), (10.4,), None),  # told that one finger is enough
        ((10.1, 10.2), (10.13,), None),  # a palm
    ],
)
def test_two_landings_in_turn_claim_on_either_pad(left, right, settled_at):
    watch = ClaimWatch(both_hands(left, right)[0], pads_of(1), since=10, until=12)
    assert (watch.settled_at if watch.felt else None) == pytest.approx(settled_at)
    assert watch.claimed == watch.felt and (watch.felt or not watch.doubt)


@pytest.mark.parametrize(
    ("after_one_tap", "claims"),
    [((), False), ((10.9,), False), ((10.45,), True), ((10.8, 11.1), True)],
)
def test_where_one_tap_means_a_miss_going_back_to_rest_is_no_second(after_one_tap, claims):
    fingers = both_hands((), (5, 10, 10.15, 10.3, *after_one_tap))[0]
    assert ClaimWatch(fingers, pads_of(1), 10, 12, may_tap_once=True).claimed == claims


def test_a_dip_beside_a_finger_put_down_is_no_claim():
    fingers = Fingers()
    tapped(fingers, "1L", 10.1, 10.2, 10.3, doubtful=(10.2, 10.3))
    tapped(fingers, "1R", 10.25)
    assert not ClaimWatch(fingers, pads_of(1), since=10, until=12).claimed


@pytest.mark.parametrize(
    ("left", "right", "found"),
    [
        ((), (1, 1.1, 1.2, 1.3, 1.4), (3, 1, 1.85)),
        ((1, 1.1, 1.8, 1.9), (1.02, 1.1, 1.81), (2, 1, 3.0)),  # slowly, with both hands
        ((), (1, 1.1, 2.5, 2.6, 2.7), (2, 2.5, 3.15)),
        ((1,), (1.3,), None),
        ((), (1,), None),
    ],
)
def test_knocks_are_counted_and_end_by_their_rhythm(left, right, found):
    run = knocks(*both_hands(left, right))
    assert (run and (len(run.landings), run.landings[0], run.over_at)) == pytest.approx(found)


def test_dips_are_no_knocks():
    fingers, times = Fingers(), (1, 1.1, 1.2, 1.3, 1.4)
    assert knocks(fingers, tapped(fingers, "1R", *times, doubtful=times[1:])) is None


def test_a_resting_finger_is_no_tap():
    fingers = Fingers()
    assert tap(fingers, tapped(fingers, "1L", 1.0, 1.2), since=0)
    assert not tap(fingers, tapped(fingers, "1L", 2.0, 3.5), since=0)
    assert [touch.began for touch in fingers.touches("1L", 0)] == [1.0, 2.0]


@pytest.mark.parametrize("held", [pads_of(1)[0], *pads_of(2)])
def test_the_menu_takes_five_taps_with_the_seats_other_pad_held(held):
    fingers = Fingers()
    tapped(fingers, held, 0.5)
    assert not menu_call(fingers, tapped(fingers, "1R", *FIVE_TAPS[:8]), since=0)
    assert menu_call(fingers, tapped(fingers, "1R", *FIVE_TAPS[8:]), since=0) == (
        seat_of(held) == 1
    )


def test_a_claim_and_then_knocks_do_not_add_up_to_the_menu():
    fingers = Fingers()
    tapped(fingers, "1L", 0.5)
    taps = (*FIVE_TAPS[:4], *(at + 1.5 for at in FIVE_TAPS[4:]))
    assert not menu_call(fingers, tapped(fingers, "1R", *taps), since=0)


def test_a_pad_held_before_an_outage_is_not_held_after_it():
    fingers = Fingers()
    tapped(fingers, "1L", 0.5)
    fingers.forget(pads_of(1))
    assert not menu_call(fingers, tapped(fingers, "1R", *FIVE_TAPS), since=0)


def test_a_finger_that_trembles_beside_a_held_one_calls_no_menu():
    fingers = Fingers()
    tapped(fingers, "1L", 0.5)
    assert not menu_call(fingers, tapped(fingers, "1R", *FIVE_TAPS, doubtful=FIVE_TAPS), since=0)

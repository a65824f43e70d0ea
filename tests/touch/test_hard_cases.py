"""Falls that could be lifts or eases, and bare levels that were taken wrongly."""

from random import Random

import pytest

from doigt.referee.pads import ALL_PADS
from doigt.referee.signals import Edge, PadsOut
from doigt.touch.bank import Bank
from tests.touch.frames import BARE, finger, moves, nothing, path, signals, wavering

PLAIN_LIFTS = [0.5 + 1.5 * number for number in range(13)]  # six, and a landing at 18.5 s


def lifts(told, since=0.0):
    """Whether each was sure."""
    edges = (each for each in told if isinstance(each, Edge))
    return [not edge.doubtful for edge in edges if not edge.down and edge.at > since]


def dips(depth, kept, *times):
    """What is taken off a finger of this depth from one time to the next."""
    return finger(depth * (1 - kept), *times, peel=0.06)


def test_a_deep_ease_in_the_first_call_is_no_sure_lift_while_the_finger_trembles():
    stays, eases = finger(100, 0.5), dips(100, 0.28, 3, 4)
    told = signals({"1L": wavering(lambda at: stays(at) - eases(at), 0.1, 10)}, 5, noise=0.5)
    assert not any(lifts(told))


def test_an_ease_is_sure_once_a_second_fall_has_shown_one_as_deep():
    stays = finger(100, *PLAIN_LIFTS, 22, 23)
    eases = dips(100, 0.42, 20, 21, 25, 26)
    told = signals({"1L": lambda at: stays(at) - eases(at)}, 27, step=0.008)
    assert lifts(told, since=19) == [False, True]
    assert moves(told, "1L")[-1] == (True, pytest.approx(23_000, abs=10))


def test_two_early_eases_do_not_teach_that_lifts_leave_a_third():
    stays = finger(100, 0.5, *(6.5 + 1.5 * number for number in range(16)))
    eases = dips(100, 0.29, 2, 3, 4, 5, 31, 32)
    told = signals({"1L": lambda at: stays(at) - eases(at)}, 33, step=0.008)
    assert not any(lifts(told, since=30))


def test_a_damp_film_costs_two_doubts_and_hides_no_lift():
    stays = finger(100, *PLAIN_LIFTS)
    leaves = dips(100, 0.42, *(20 + 1.5 * number for number in range(8)))
    told = signals({"1L": lambda at: stays(at) - leaves(at)}, 31, step=0.008)
    assert lifts(told, since=19) == [False, False, True, True]


def test_a_finger_on_an_object_deeper_than_itself_soon_lifts_surely():
    stays = finger(0.16, *PLAIN_LIFTS, *(20 + 1.5 * number for number in range(8)))
    told = signals({"1L": under(stays, finger(0.22, 19.2))}, 31, step=0.008)
    assert lifts(told, since=19) == [False, False, True, True]


@pytest.mark.parametrize("kept", [0.35, 0.45, 0.55])
def test_a_very_rough_finger_s_deep_ease_is_no_sure_lift(kept):
    stays, eases = finger(100, *PLAIN_LIFTS, hover=0.25), dips(100, kept, 21, 21.3)
    told = signals({"1L": wavering(lambda at: stays(at) - eases(at), 0.5, 50)}, 22)
    assert not any(lifts(told, since=20))


@pytest.mark.parametrize(("kept", "in_doubt"), [(0.22, True), (0.03, False)])
def test_a_quick_return_puts_a_lift_in_doubt_if_it_was_barely_sure(kept, in_doubt):
    stays, eases = finger(100, 0.5), dips(100, kept, 3, 3.5)
    *_before, back = signals({"1L": lambda at: stays(at) - eases(at)}, 4)
    assert (back.down, back.doubtful) == (True, in_doubt)


def test_a_lift_under_a_hovering_hand_that_was_taken_for_bare_is_sure():
    drop = path((1, 0), (1.02, 100), (3, 100), (3.02, -40))
    assert lifts(signals({"1L": drop, "1R": nothing}, 4, bare=[BARE, BARE])) == [True]


@pytest.mark.parametrize("noise", [0.5, 6])
def test_a_finger_at_power_on_is_felt_and_its_first_lift_doubted_however_noisy_its_pad(noise):
    random, rests = Random(0), wavering(path((3, 200), (3.04, 0)), 0.1, 10)
    drops = dict.fromkeys(ALL_PADS[:8], nothing) | {
        "2L": lambda at: rests(at) + random.gauss(0, noise),
        "2R": lambda at: rests(at) / 4,
    }
    told = signals(drops, 3.6)
    assert [(edge.pad, edge.down, edge.doubtful) for edge in told] == [
        ("2L", True, False),
        ("2L", False, True),
    ]


def test_a_finger_that_lands_soon_after_a_hand_drew_away_lifts_surely():
    hand, stays = path((0.3, 15), (0.35, 0)), wavering(finger(200, 0.9, 3, peel=0.03), 0.1, 10)
    told = signals({"1L": lambda at: hand(at) + stays(at), "1R": nothing}, 4)
    assert lifts(told) == [True]


def test_a_disturbance_that_ends_while_the_chip_is_out_leaves_no_mark():
    bank, stays, told = Bank(ALL_PADS[:12]), finger(91, 0.5, 5, 6, 7), []
    for frame in range(2000):
        at = frame * 0.004
        bare = BARE - 150 * (1 < at < 3)
        level = bare / (1 + stays(at) / (BARE - stays(at)) * bare / BARE)
        if frame == 875:
            told += bank.resume()
        if not 625 <= frame < 875:
            told += bank.feed(at, [round(level), *[bare] * 11])
    assert [each for each in moves(told, "1L") if each[1] > 4500] == [
        (down, pytest.approx(ms, abs=5))
        for down, ms in ((False, 5000), (True, 6000), (False, 7000))
    ]
    assert lifts(told, since=4.5) == [True, True]


def under(*loads):
    """The drop in counts that these loads give together."""
    return lambda at: BARE - BARE / (1 + sum(load(at) for load in loads))


def test_a_disturbance_is_seen_and_undone_alike_under_deep_fingers_and_bare_pads():
    jolt = finger(0.8, 2, 4)
    drops = dict.fromkeys(ALL_PADS[:12], under(jolt))
    drops |= dict.fromkeys(ALL_PADS[:12:2], under(jolt, finger(1.5, 1, 6)))
    told = signals(drops, 7, seated=ALL_PADS[:12])
    assert [each.cause for each in told if isinstance(each, PadsOut)] == ["jolted"] * 2
    assert lifts(told) == [True] * 6 and moves(told, "1R") == []


def test_a_lead_that_falls_off_under_a_deep_finger_after_a_disturbance_is_no_sure_lift():
    jolt = finger(0.8, 1, 2)
    drops = dict.fromkeys(ALL_PADS[:12], under(jolt))
    drops["1L"] = under(jolt, path((3, 0), (3.02, 1.5), (5, 1.5), (5.001, -0.2)))
    assert lifts(signals(drops, 6)) == [False]


def test_a_disturbance_that_ends_as_hands_draw_away_leaves_the_bare_levels_as_they_were():
    bank, jolt, hands = Bank(ALL_PADS[:12]), finger(0.12, 1, 3), finger(0.012, 2, 3)
    for frame in range(1000):
        bank.feed(frame * 0.004, [round(BARE - under(jolt, hands)(frame * 0.004))] * 12)
    assert [pad.bare for pad in bank.model.pads.values()] == [pytest.approx(BARE, abs=2)] * 12


def test_a_finger_that_lands_just_after_a_bare_level_was_corrected_lifts_surely():
    wandering = wavering(finger(90, *PLAIN_LIFTS[:4], 6.6, 9, peel=0.05), 0.1, 0.7)
    gone = path((6, 0), (6.1, -80))
    told = signals({"1L": lambda at: wandering(at) + gone(at), "1R": nothing}, 10)
    assert moves(told, "1L")[4:] == [
        (True, pytest.approx(6600, abs=30)),
        (False, pytest.approx(9000, abs=10)),
    ]
    assert lifts(told, since=6) == [True]
    assert not any(isinstance(each, PadsOut) for each in told)  # no lead falls off so slowly


def test_a_finger_that_lands_while_bare_levels_jump_is_felt():
    jumps = dict(zip(ALL_PADS[:6], (70, -150, 0, 100, -40, 0), strict=True))
    stays = finger(91, 0.5, 1, 1.5, 2, 3.2, 6)
    drops = {
        pad: lambda at, pad=pad: jumps[pad] * (at > 3) + stays(at) * (pad == "1R") for pad in jumps
    }
    told = signals(drops, 7, seated=ALL_PADS[:6])
    (landed, landing), lift = moves(told, "1R")[-2:]
    assert landed and landing < 3500 and lift == (False, pytest.approx(6000, abs=5))


@pytest.mark.parametrize(("wander", "lets_go"), [(0.05, True), (0.0, False)])
def test_a_still_load_is_an_object_only_where_fingers_wander(wander, lets_go):
    stays = wavering(finger(100, *(0.5 + 2 * number for number in range(10))), wander, 0.6)
    told = signals({"1L": stays, "2R": finger(120, 20)}, 30, step=0.008)
    assert [down for down, _ms in moves(told, "2R")] == [True] + [False] * lets_go


def test_a_light_finger_is_felt_beside_the_same_player_s_heavy_one():
    drops = {"1L": finger(126, 0.5, 5), "1R": finger(30, 2, 4, peel=0.04)}
    assert moves(signals(drops, 6), "1R") == [
        (True, pytest.approx(2000, abs=10)),
        (False, pytest.approx(4000, abs=10)),
    ]
